// Reproduces the published figures in WebAssembly, then compares self-training on PCA, LDA and SDA.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { readOrl, readYale } from './faces.js';
import { compareSettings } from './settings.js';
import { compareSpeed, reproduceTable } from './table.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { splits: { type: 'string', default: '10' }, reference: { type: 'string' } },
});
const [folder] = positionals;
const splits = Number(values.splits);
if (!folder || !(Number.isInteger(splits) && splits >= 0)) {
  console.error(
    'Usage: npm run bench:papers -- <folder with orl/ and yaleb/> [--splits 10] [--reference <its output>]',
  );
  process.exit(2);
}
const faces = { orl: readOrl(folder), yale: await readYale(folder) };
const referenceOutput = values.reference && readFileSync(values.reference, 'utf8');

await import('../../tools/build.ts');
const { createClassifiers } = await import('familiar-faces/classifiers');
const toolkit = await createClassifiers();

const rows = await reproduceTable(toolkit, faces);
if (referenceOutput !== undefined) compareSpeed(rows, referenceOutput);
if (splits > 0) await compareSettings(toolkit, faces, splits);
