// Installs the peers, and says where a page finds them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../tools/paths.js';
import { announce, run } from '../../tools/shell.js';

/** Folders for `serve`: a page then imports `/bench/support/pages/face-api.js` or `human.js`. */
export function peerFolders() {
  const bench = join(root, 'bench');
  if (!existsSync(join(bench, 'peers/node_modules/.package-lock.json'))) {
    announce('Installing the peers');
    run('npm', ['ci', '--ignore-scripts'], { cwd: join(bench, 'peers') });
  }
  return { '/bench': bench };
}
