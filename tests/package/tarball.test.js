// The packed tarball, installed outside the checkout.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { root } from '../../tools/paths.js';
import { Consumer } from '../support/consumer.js';
import { JOB_DONE } from '../support/job.js';

const consumer = new Consumer();
const bin = (name) => join(root, 'node_modules/.bin', name);
let tarball;

beforeAll(async () => {
  tarball = await consumer.installTarball();
  consumer.borrow('sharp', '@types/node');
});
afterAll(() => consumer.remove());

test('holds code, binaries, weights, types and notices, and nothing else', () => {
  const expected =
    /^(dist\/[\w-]+\.(js|wasm|bin)|dist\/licenses\.txt|dist\/types\/.+\.d\.ts|package\.json|LICENSE|[A-Z]+\.md)$/;
  const paths = tarball.files.map(({ path }) => path);
  expect(paths.filter((path) => !expected.test(path))).toEqual([]);
  expect(paths).toEqual(
    expect.arrayContaining(['LICENSE', 'NOTICES.md', 'dist/licenses.txt', 'dist/core.wasm', 'dist/embedder.bin']),
  );
  expect(tarball.unpackedSize).toBeLessThan(5.5e6);
});

test('brings no other package along, and runs no script when it is installed', () => {
  const { packages } = JSON.parse(readFileSync(consumer.path('package-lock.json')));
  expect(Object.keys(packages)).toEqual(['', 'node_modules/familiar-faces']);
  expect(packages['node_modules/familiar-faces'].hasInstallScript).toBeUndefined();
});

test('passes publint', async () => {
  const { stdout } = await consumer.run(bin('publint'), ['run', '--strict', tarball.path]);
  expect(stdout).toContain('All good');
});

test('passes attw', async () => {
  const { stdout } = await consumer.run(bin('attw'), ['--no-definitely-typed', tarball.path], { cwd: root });
  expect(stdout).toContain('familiar-faces/worker');
});

test('enrols, self-trains and recognises in Node', async () => {
  consumer.addJob();
  expect(await consumer.runJob()).toEqual({ result: JOB_DONE, stderr: '' });
});

test('does nothing when its entries are imported', async () => {
  const script = `
    const before = Reflect.ownKeys(globalThis).map(String);
    fetch = WebAssembly.compile = WebAssembly.instantiate = process.getBuiltinModule = () => process.exit(1);
    for (const entry of ['', '/camera', '/classifiers', '/worker']) await import('familiar-faces' + entry);
    console.log(Object.getOwnPropertyNames(globalThis).filter((key) => !before.includes(key)));`;
  expect(await consumer.run('node', ['--input-type=module', '--eval', script])).toEqual({ stdout: '[]\n', stderr: '' });
});

describe('the code samples of the README and the docs', () => {
  beforeAll(() => {
    for (const page of globSync('{README.md,docs/*.md}', { cwd: root })) {
      const text = readFileSync(join(root, page), 'utf8');
      for (const { 1: code, index } of text.matchAll(/^ *```(?:ts|typescript)\n(.*?)^ *```/gms)) {
        // Blank lines keep the page's line numbers in the compiler's errors.
        const lines = text.slice(0, index).split('\n').length;
        consumer.write(`samples/${page}.${lines}.ts`, `${'\n'.repeat(lines)}${code}export {};\n`);
      }
    }
  });

  test.each([
    ['nodenext', 'nodenext'],
    ['bundler', 'esnext'],
  ])('compile under strict with %s resolution', async (moduleResolution, module) => {
    const compilerOptions = { strict: true, noEmit: true, target: 'es2022', types: ['node'], module, moduleResolution };
    consumer.write('tsconfig.json', JSON.stringify({ compilerOptions, include: ['samples'] }));
    const { stdout } = await consumer.run(bin('tsc'), ['--project', '.', '--listFiles']);
    for (const entry of ['index', 'camera', 'classifiers', 'worker']) expect(stdout).toContain(`types/${entry}.d.ts`);
  });
});
