// Keeps the slow part of a run, the faces of thousands of photos, for the next run.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';

/** What `compute` gave the last time that `folder` was asked for `name`. Without a folder it always computes. */
export async function cached(folder, name, compute) {
  if (folder === undefined) return compute();
  const file = join(folder, `${name}.v8`);
  if (!existsSync(file)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, serialize(await compute()));
  }
  return deserialize(readFileSync(file));
}
