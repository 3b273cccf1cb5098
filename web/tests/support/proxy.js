// A reverse proxy that serves the page under a sub-path, and can go wrong as real ones do.

import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';

const PREFIX = '/games/questline';

export async function startProxy(test, server) {
  const { hostname: host, port } = new URL(server.url);
  const realVersion = await (await fetch(`${server.url}static/version`)).text();
  const tunnels = new Set();
  /** The browsers' ends of the sockets that still close together with the server's. */
  const browsers = new Set();
  let losesAnswers = false;
  let upgrades = 0;

  const controls = {
    isDown: false,
    dropsUpgrade: false,
    hidesHost: false,
    garblesAddress: false,
    /** The version of the page that the server seems to have. */
    version: realVersion,
    upgrade() {
      controls.version = String(++upgrades).padStart(12, '0');
    },
    cut() {
      losesAnswers = false;
      tunnels.forEach((socket) => socket.destroy());
      tunnels.clear();
    },
    /** The browser loses its socket, and the server goes on believing in it. */
    cutUnnoticed() {
      const dropped = [...browsers];
      browsers.clear();
      dropped.forEach((socket) => socket.unpipe().destroy());
    },
    /** The next line reaches the server, and the socket drops before its answer gets back. */
    loseNextAnswer: () => (losesAnswers = true),
  };
  const passed = (headers) => ({
    ...headers,
    ...(controls.hidesHost && { host: `${host}:${port}` }),
    ...(controls.garblesAddress && { 'x-forwarded-for': 'junk' }),
  });

  const proxy = createServer((asked, answer) => {
    if (controls.isDown) return asked.destroy();
    if (!asked.url.startsWith(`${PREFIX}/`)) return answer.writeHead(404).end();
    const path = asked.url.slice(PREFIX.length).replace(controls.version, realVersion);
    const isFile = path.startsWith(`/static/${realVersion}/`);
    const headers = { ...passed(asked.headers), ...(!isFile && { 'accept-encoding': 'identity' }) };
    const passOn = async (got) => {
      if (isFile) return got.pipe(answer.writeHead(got.statusCode, got.headers));
      // Both versions have the same length.
      answer
        .writeHead(got.statusCode, got.headers)
        .end((await text(got)).replaceAll(realVersion, controls.version));
    };
    const upstream = request(
      { host, port, headers, path, method: asked.method, agent: false },
      passOn,
    );
    asked.pipe(upstream.on('error', () => answer.writeHead(502).end()));
  });

  proxy.on('upgrade', ({ headers, url }, browser) => {
    if (controls.isDown || controls.dropsUpgrade) return browser.destroy();
    const upstream = connect(port, host);
    const lines = Object.entries(passed(headers)).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${url.slice(PREFIX.length)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    browser.pipe(upstream);
    browsers.add(browser);
    upstream.on('data', (bytes) => (losesAnswers ? controls.cut() : browser.write(bytes)));
    for (const socket of [browser, upstream]) {
      tunnels.add(socket);
      socket
        .on('error', () => {})
        .on(
          'close',
          () => browsers.has(browser) && [browser, upstream].forEach((end) => end.destroy()),
        );
    }
  });

  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  test.after(() => {
    controls.cut();
    proxy.close().closeAllConnections();
  });
  return Object.assign(controls, { url: `http://127.0.0.1:${proxy.address().port}${PREFIX}/` });
}
