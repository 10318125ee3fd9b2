// Installs pinned conda-forge packages into the cache, once.
import { createHash } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cache } from './paths.js';
import { announce, run } from './shell.js';

/**
 * Returns the folder of an environment that holds these packages.
 * @param {string} name
 * @param {readonly string[]} packages Arguments for `micromamba create`.
 */
export function condaEnvironment(name, packages) {
  const prefix = join(cache, `${name}-${createHash('sha256').update(packages.join()).digest('hex').slice(0, 8)}`);
  const stamp = join(prefix, '.complete');
  if (!existsSync(stamp)) {
    announce(`Installing the ${name} from conda-forge into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    run('micromamba', ['create', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', ...packages]);
    writeFileSync(stamp, '');
  }
  return prefix;
}
