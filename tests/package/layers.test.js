// Holds the one-way dependencies between the folders of src/.
import { globSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../tools/paths.js';

const MAY_INCLUDE = {
  base: [],
  image: ['base'],
  nn: ['base'],
  convert: ['base', 'nn'],
  face: ['base', 'image', 'nn'],
  classify: ['base', 'image'],
  gallery: ['base', 'classify'],
};

function includesOf(folder) {
  return globSync(join(root, 'src', folder, '**/*.{h,cpp}')).flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#include (.+)$/gm)].map(([, header]) => ({ file, header })),
  );
}

test('every folder has its place in the order', () => {
  expect(readdirSync(join(root, 'src')).toSorted()).toEqual(Object.keys(MAY_INCLUDE).toSorted());
});

test.for(Object.entries(MAY_INCLUDE))(
  '%s includes only what is below it, and nothing of Emscripten',
  ([folder, below]) => {
    const isAllowed = (header) =>
      header.startsWith('<')
        ? !header.startsWith('<emscripten')
        : [folder, ...below].some((name) => header.startsWith(`"${name}/`)) && !header.includes('..');
    const includes = includesOf(folder);
    expect(includes).not.toEqual([]);
    expect(includes.filter(({ header }) => !isAllowed(header))).toEqual([]);
  },
);
