// Tests the command that packs a user's own embedder.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { dist, root } from '../../tools/paths.js';
import { weightsFolder } from '../../tools/weights.ts';

const folder = mkdtempSync(join(tmpdir(), 'familiar-faces-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const embedder = join(weightsFolder, 'embedder.tflite');
const packEmbedder = (args) =>
  spawnSync(process.execPath, [join(dist, 'cli.js'), 'pack-embedder', ...args], { cwd: folder, encoding: 'utf8' });

test('packs our own embedder to the very bytes that ship', () => {
  const { status, stdout } = packEmbedder([embedder, 'own.bin']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/192 numbers a face.*at least 0\.99/);
  expect(readFileSync(join(folder, 'own.bin')).equals(readFileSync(join(dist, 'embedder.bin')))).toBe(true);
});

test.for([
  ['a network of another size', [join(weightsFolder, 'short-range.tflite'), 'out.bin'], /128x128 pixels, not 112x112/],
  ['a file that is not TFLite', [join(root, 'LICENSE'), 'out.bin'], /not a TFLite file/],
  ['a missing file', ['absent.tflite', 'out.bin'], /absent\.tflite/],
  ['a range that is not a number', [embedder, 'out.bin', '--range', 'wide'], /range is NaN/],
  ['a missing argument', [embedder], /^Usage/],
])('names the cause, and writes nothing, for %s', ([, args, message]) => {
  const { status, stderr } = packEmbedder(args);
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
  expect(existsSync(join(folder, 'out.bin'))).toBe(false);
});
