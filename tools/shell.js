// Runs other programs for the tools, with progress.
import { spawnSync } from 'node:child_process';
import { root } from './paths.js';

/** @param {string} title */
export function announce(title) {
  console.error(`▸ ${title}`);
}

/**
 * Runs a program to its end, by default in the checkout, and exits with it if it fails.
 * @param {string} program
 * @param {readonly string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) console.error(`Could not run ${program}. Is it installed and on the PATH? (${error.message})`);
  if (status !== 0) process.exit(status ?? 1);
}
