// A reverse proxy that serves the page under a sub-path, and can cut its sockets.

import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';

const PREFIX = '/games/questline';

export async function startProxy(test, server) {
  const { hostname: host, port } = new URL(server.url);
  const tunnels = new Set();
  /** The browsers' ends of the sockets that still close together with the server's. */
  const browsers = new Set();
  let losesAnswers = false;

  const proxy = createServer((asked, answer) => {
    if (!asked.url.startsWith(`${PREFIX}/`)) return answer.writeHead(404).end();
    const { headers, url } = asked;
    const passOn = (got) => got.pipe(answer.writeHead(got.statusCode, got.headers));
    request({ host, port, headers, path: url.slice(PREFIX.length), agent: false }, passOn).end();
  });

  proxy.on('upgrade', ({ headers, url }, browser) => {
    const upstream = connect(port, host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${url.slice(PREFIX.length)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    browser.pipe(upstream);
    browsers.add(browser);
    upstream.on('data', (bytes) => (losesAnswers ? cut() : browser.write(bytes)));
    for (const socket of [browser, upstream]) {
      tunnels.add(socket);
      socket
        .on('error', () => {})
        .on('close', () => browsers.has(browser) && [browser, upstream].forEach((end) => end.destroy()));
    }
  });

  function cut() {
    losesAnswers = false;
    tunnels.forEach((socket) => socket.destroy());
    tunnels.clear();
  }

  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  test.after(() => {
    cut();
    proxy.close().closeAllConnections();
  });
  return {
    url: `http://127.0.0.1:${proxy.address().port}${PREFIX}/`,
    cut,
    /** The browser loses its socket, and the server goes on believing in it. */
    cutUnnoticed() {
      const dropped = [...browsers];
      browsers.clear();
      dropped.forEach((socket) => socket.unpipe().destroy());
    },
    /** The next line reaches the server, and the socket drops before its answer gets back. */
    loseNextAnswer: () => (losesAnswers = true),
  };
}
