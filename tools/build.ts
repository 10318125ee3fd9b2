// Builds the package into dist/: the WebAssembly binaries, the packed networks and the JavaScript.
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from './bundle.ts';
import { compile } from './cmake.ts';
import { writeLicenses } from './licenses.ts';
import { dist } from './paths.js';
import { announce } from './shell.js';

announce('Compiling the C++ to WebAssembly');
const wasm = compile('wasm');
if (!readFileSync(join(wasm, 'core.js')).equals(readFileSync(join(wasm, 'relaxed/core.js')))) {
  throw new Error('The plain and relaxed binaries ship with one copy of their glue code, but theirs differ.');
}
mkdirSync(dist, { recursive: true });
for (const name of ['core.wasm', 'classifiers.wasm', 'packer.wasm']) copyFileSync(join(wasm, name), join(dist, name));
copyFileSync(join(wasm, 'relaxed/core.wasm'), join(dist, 'core-relaxed.wasm'));

// Imported only now, because it needs the packer that was just built.
await import('./packs.ts');

announce('Bundling the package');
await bundle();
writeLicenses();
