import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

test('the page’s modules import each other in no circle', () => {
  const done = new Set();
  const follow = (module, importers) => {
    assert.ok(!importers.includes(module), [...importers, module].join('\n'));
    // The server makes `rules.js`.
    if (done.has(module) || !existsSync(new URL(module))) return;
    for (const [, path] of readFileSync(new URL(module), 'utf8').matchAll(
      /^(?:import|\}) .*from '(.+)';$/gm,
    )) {
      follow(new URL(path, module).href, [...importers, module]);
    }
    done.add(module);
  };
  follow(new URL('../page/main.js', import.meta.url).href, []);
  assert.ok(done.size > 50);
});
