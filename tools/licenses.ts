// Gathers the licence texts of the works in NOTICES.md into dist/, from those works' own files.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dist, emscripten, root } from './paths.js';

const modules = join(root, 'node_modules');
const TEXTS = {
  'The networks, FlatBuffers, Comlink and wasm-feature-detect': join(modules, 'comlink/LICENSE'),
  idb: join(modules, 'idb/LICENSE'),
  'image-dimensions': join(modules, 'image-dimensions/license'),
  Emscripten: join(emscripten, 'LICENSE'),
  musl: join(emscripten, 'system/lib/libc/musl/COPYRIGHT'),
  "LLVM's libraries": join(emscripten, 'system/lib/libcxx/LICENSE.TXT'),
};

export function writeLicenses(): void {
  const sections = Object.entries(TEXTS).map(([work, path]) => `==== ${work} ====\n\n${readFileSync(path, 'utf8')}`);
  writeFileSync(join(dist, 'licenses.txt'), sections.join('\n\n'));
}
