// Lists the C++ files that the formatter and the linter cover.
import { globSync } from 'node:fs';
import { root } from './paths.js';

export function cppFiles(): string[] {
  return globSync('{src,bindings,tests}/**/*.{h,cpp}', { cwd: root });
}
