// The assets option, and what happens when an asset is missing or wrong.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createRecognizer } from 'familiar-faces';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { orlPhoto } from '../../tools/orl.ts';
import { dist } from '../../tools/paths.js';

const NAMES = ['core.wasm', 'short-range.bin', 'full-range.bin', 'mesh.bin', 'embedder.bin'];
const bytesOf = (name) => readFileSync(join(dist, name));
let folders = 0;

afterEach(() => vi.restoreAllMocks());

/** A server of the assets. A function in `faults`, under an asset's name, answers for it instead. */
async function serveAssets() {
  const [faults, requests] = [{}, []];
  const server = createServer((request, response) => {
    const name = basename(request.url.split('?')[0]);
    requests.push(request.url);
    if (faults[name]) faults[name](response, bytesOf(name));
    else response.end(bytesOf(name));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}/assets-${++folders}`, faults, requests };
}

async function findAFace(assets) {
  const faces = await createRecognizer({ assets, binary: 'plain' });
  onTestFinished(() => faces.dispose());
  expect(await faces.recognize(orlPhoto(5, 1))).toHaveLength(1);
}

test('a folder may end in a slash or not, and keeps its query', async () => {
  const { url, requests } = await serveAssets();
  await findAFace(url);
  await findAFace(new URL(`${url}/?v=2`));
  const path = new URL(url).pathname;
  expect(requests).toEqual(expect.arrayContaining([`${path}/embedder.bin`, `${path}/embedder.bin?v=2`]));
});

test('in Node, a folder may be a path or a file URL', async () => {
  for (const folder of [dist, relative('.', dist), pathToFileURL(dist)]) await findAFace(folder);
  await expect(findAFace('no such folder')).rejects.toMatchObject({
    code: 'asset-failed',
    message: expect.stringContaining('no%20such%20folder/'),
  });
});

test('with all the bytes given, nothing is read', async () => {
  const assets = Object.fromEntries(NAMES.map((name) => [name, bytesOf(name)]));
  assets['mesh.bin'] = new Uint8Array(assets['mesh.bin']).buffer;
  const builtin = vi.spyOn(process, 'getBuiltinModule');
  await findAFace(assets);
  expect(builtin).not.toHaveBeenCalled();
});

test('a binary is fetched and compiled once for all recognizers', async () => {
  const { url, requests } = await serveAssets();
  await Promise.all([findAFace(url), findAFace(url)]);
  expect(requests.filter((path) => path.endsWith('.wasm'))).toHaveLength(1);
});

const FAULTS = [
  { kind: 'missing', fault: (response) => response.writeHead(404).end(), problem: /answered 404/ },
  {
    kind: 'an HTML page',
    fault: (response) => response.end('\ufeff\n<!doctype html><title>App</title>'),
    problem: /HTML page/,
  },
  {
    kind: 'truncated',
    fault: (response, bytes) => response.end(bytes.subarray(0, bytes.length / 2)),
    problem: /cut short/,
  },
  { kind: 'empty', fault: (response) => response.end(), problem: /cut short/ },
  { kind: 'cut off in transit', fault: (response) => response.destroy(), problem: /fetch failed/ },
];

test.each(['core.wasm', 'mesh.bin', 'embedder.bin'].flatMap((name) => FAULTS.map((fault) => ({ name, ...fault }))))(
  'if $name is $kind, the error has its URL and the cure, and a retry works',
  async ({ name, fault, problem }) => {
    const { url, faults } = await serveAssets();
    faults[name] = fault;
    const error = await findAFace(url).catch((thrown) => thrown);
    expect(error).toMatchObject({
      name: 'FamiliarError',
      code: 'asset-failed',
      message: expect.stringMatching(problem),
    });
    expect(error.message).toContain(`${url}/${name}`);
    expect(error.message).toContain(`Serve node_modules/familiar-faces/dist/${name}`);
    delete faults[name];
    await findAFace(url);
  },
);

test('bytes of the wrong file are refused', async () => {
  await expect(findAFace({ 'core.wasm': bytesOf('classifiers.wasm') })).rejects.toMatchObject({ code: 'asset-failed' });
  await expect(findAFace({ 'core.wasm': bytesOf('core.wasm').fill(0, 8, 64) })).rejects.toThrow('it is damaged');
  await expect(findAFace({ 'embedder.bin': bytesOf('core.wasm') })).rejects.toMatchObject({ code: 'invalid-model' });
  await expect(findAFace({ 'mesh.bin': bytesOf('embedder.bin') })).rejects.toMatchObject({ code: 'invalid-model' });
});

test.each([[7], [null], [[]], [new Uint8Array(1)], [{ 'mesh.bin': 7 }], [{ 'mesh.tflite': 'x' }], ['http://']])(
  'assets of %o is an invalid argument',
  async (assets) => {
    await expect(findAFace(assets)).rejects.toMatchObject({ code: 'invalid-argument' });
  },
);

test('an engine without SIMD is told which engines have it', async () => {
  vi.spyOn(WebAssembly, 'validate').mockReturnValue(false);
  await expect(findAFace()).rejects.toMatchObject({ code: 'unsupported', message: expect.stringContaining('Safari') });
});

test('an engine with no room for an instance says so, and a retry works', async () => {
  vi.spyOn(WebAssembly, 'instantiate').mockRejectedValueOnce(new RangeError('Out of memory'));
  await expect(findAFace()).rejects.toMatchObject({ code: 'out-of-memory' });
  await findAFace();
});
