// The docs name every export, option, field and error code that the package's type declarations have.
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { dist, root } from '../../tools/paths.js';

const read = (...path) => readFileSync(join(...path), 'utf8');
const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
const declarations = (path) => read(dist, 'types', path.replace(/\.ts$/, '.d.ts')).replaceAll(/\/\*\*.*?\*\//gs, '');

/** The words that these pages set as code. */
function codeWordsOf(...pages) {
  const spans = pages.flatMap((page) => captures(read(root, 'docs', page).replaceAll(/```.*?```/gs, ''), /`([^`]+)`/g));
  return new Set(spans.flatMap((span) => span.match(/[\w-]+/g) ?? []));
}

/** An entry's exports, and the members and string literals of the types that it exports. */
function surfaceOf(entry) {
  const source = declarations(`${entry}.ts`);
  const types = captures(source, /export type \* from '(.+)'/g)
    .map((path) => declarations(join(dirname(entry), path)))
    .join('');
  const listed = captures(source, /export (?:type )?\{(.+)\}/g).flatMap((list) =>
    list.replaceAll('type ', '').match(/\w+/g),
  );
  return {
    exports: [...listed, ...captures(types, /^export (?:type|interface) (\w+)/gm)],
    details: [...captures(types, /^ +(?:readonly )?(\w+)\??[:(<]/gm), ...captures(types, /(?<!from )'([\w-]+)'/g)],
  };
}

test.each([
  ['index', 'api.md'],
  ['worker', 'api.md'],
  ['camera', 'camera.md'],
  ['classifiers', 'classifiers.md'],
])('api.md has the exports of the %s entry, and %s their details', async (entry, page) => {
  const { exports, details } = surfaceOf(entry);
  expect(exports).toEqual(expect.arrayContaining(Object.keys(await import(join(dist, `${entry}.js`)))));
  expect(details.length).toBeGreaterThan(20);
  const [inReference, inEither] = [codeWordsOf('api.md'), codeWordsOf('api.md', page)];
  expect(exports.filter((name) => !inReference.has(name))).toEqual([]);
  expect(details.filter((name) => !inEither.has(name))).toEqual([]);
});

const ERROR_CODES = captures(declarations('runtime/errors.ts').match(/type ErrorCode = .*?;/s)[0], /'([\w-]+)'/g);

test('the table of errors has exactly the codes of ErrorCode', () => {
  expect(captures(read(root, 'docs/api.md').split('## Errors')[1], /^\| `([\w-]+)`/gm)).toEqual(ERROR_CODES);
});

test('the C++ fails with no other code', () => {
  const sources = globSync('{src,bindings}/**/*.{h,cpp}', { cwd: root }).map((path) => read(root, path));
  const used = captures(sources.join(), /fail\(\s*"([\w-]+)"/g);
  expect(used).toContain('unknown-person');
  expect(used.filter((code) => !ERROR_CODES.includes(code))).toEqual([]);
});
