import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first program on the PATH that has one of these names. */
export function findProgram(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = paths.find(existsSync);
  assert.ok(found, `This needs ${names[0]} on the PATH.`);
  return found;
}
