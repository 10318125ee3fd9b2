// Runs the club protocol through the public API, and fails if a figure falls short of its target.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readClub } from '../support/club.js';
import { writeClubTable } from './layout.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { cache: { type: 'string' }, peers: { type: 'boolean' }, binary: { type: 'string' } },
});
const [folder] = positionals;
if (!folder || !existsSync(join(folder, 'lfw'))) {
  console.error('Usage: npm run bench:accuracy -- <folder with lfw/> [--binary plain] [--peers] [--cache <folder>]');
  process.exit(2);
}
if (!existsSync(join(folder, 'club.tsv'))) writeClubTable(folder);

await import('../../tools/build.ts');
const { measureAccuracy } = await import('./sections.js');
await measureAccuracy(readClub(folder), { folder, ...values });
