import { test } from 'node:test';
import { DESKTOP, SMALL_PHONE, audit, visit } from './support/browser.js';
import { startServer } from './support/server.js';
import { tour } from './support/tour.js';

const FILES = {
  'labyrinths/warren.txt': null,
  'questline.toml': '[limits]\nround_seconds = 600\n',
};

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: SMALL_PHONE })) {
  test(`every screen passes axe-core in both themes, and fits a ${name}`, async (t) => {
    const server = await startServer(t, FILES);
    const page = await visit(t, server.url, device);
    await tour(page, server, (screen) => audit(page, screen));
  });
}
