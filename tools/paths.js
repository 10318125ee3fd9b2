// Where the tools read and write.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const build = join(root, 'build');
export const dist = join(root, 'dist');

/** Downloads live outside the checkout, so that a second clone or a git install reuses them. */
export const cache =
  process.env.FAMILIAR_FACES_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'familiar-faces');

/** In a script that `run.js` started. */
export const emscripten = join(process.env.FAMILIAR_FACES_TOOLCHAIN ?? '', 'lib/emscripten-4.0.9');
