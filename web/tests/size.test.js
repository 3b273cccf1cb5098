// What a first visit costs a phone.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, newProfile, sees } from './support/browser.js';
import { startServer } from './support/server.js';

const MOST_KB = 150;

test(`the first visit loads at most ${MOST_KB} KB, with its headers`, async (t) => {
  const server = await startServer(t);
  const page = await (await newProfile(t, PHONE)).newPage();
  const requests = [];
  page.on('requestfinished', (request) => requests.push(request.sizes()));
  await page.goto(server.url);
  await sees(page, 'spark');
  const sizes = await Promise.all(requests);
  const sum = (part) => Math.round(sizes.reduce((total, size) => total + size[part], 0) / 1000);
  const [bodies, headers] = [sum('responseBodySize'), sum('responseHeadersSize')];
  t.diagnostic(`${sizes.length} requests: ${bodies} KB, and ${headers} KB of headers`);
  assert.ok(bodies + headers <= MOST_KB);
});
