// Firefox and WebKit, each behind the few things that a game needs of a browser.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { findProgram } from '../tests/support/programs.js';

const WINDOW = { width: 1280, height: 800 };

/** Debian's `firefox-esr`, over WebDriver BiDi. Playwright drives only its own build. */
export async function openFirefox(test) {
  const executablePath = findProgram('firefox-esr', 'firefox');
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: WINDOW,
  });
  test.after(() => browser.close());
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    run: (script, argument) => page.evaluate(script, argument),
    clickAt: ({ x, y }) => page.mouse.click(x, y),
    picture: () => page.screenshot(),
  };
}

/** Debian's `webkit2gtk-driver`, over WebDriver. It needs a display. */
export async function openWebKit(test) {
  const port = await freePort();
  const driver = spawn(findProgram('WebKitWebDriver'), [`--port=${port}`], { stdio: 'ignore' });
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.message}`);
    return value;
  };
  // It prints nothing when it is ready.
  while (driver.exitCode === null && !(await call('GET', '/status').catch(() => null))) {
    await sleep(50);
  }
  const { sessionId } = await call('POST', '/session', { capabilities: {} });
  const session = `/session/${sessionId}`;
  test.after(async () => {
    await call('DELETE', session);
    driver.kill();
  });
  await call('POST', `${session}/window/rect`, WINDOW);
  return {
    goto: (url) => call('POST', `${session}/url`, { url }),
    run: (script, argument) =>
      call('POST', `${session}/execute/sync`, {
        script: `return (${script})(arguments[0])`,
        args: [argument],
      }),
    clickAt({ x, y }) {
      const actions = [
        { type: 'pointerMove', x, y },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ];
      return call('POST', `${session}/actions`, {
        actions: [{ type: 'pointer', id: 'mouse', actions }],
      });
    },
    picture: async () => Buffer.from(await call('GET', `${session}/screenshot`), 'base64'),
  };
}

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}
