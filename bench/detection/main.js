// Measures detection through the public API: npm run bench:detection -- DATA_FOLDER [PART...] [--tuning]
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { seededRandom } from '../../tests/support/random.js';
import { centerFace, pixelsOf, readClub, readEmbeddings } from '../support/club.js';
import { figure, heading, median, share } from '../support/report.js';
import * as backgrounds from './backgrounds.js';
import { groups, large, poses, sizes } from './recall.js';

async function empty({ recognizer, random, photos, count }) {
  heading('False faces in 100 face-free 640x480 pictures');
  let total = 0;
  for (const [kind, draw] of Object.entries(backgrounds)) {
    let found = 0;
    for (let picture = 0; picture < count; picture++) {
      found += (await recognizer.recognize(await pixelsOf(await draw(random, 640, 480, photos)))).length;
    }
    figure(`${kind} (${found} in ${count})`, (100 * found) / count);
    total += found;
  }
  figure('All', (100 * total) / count / Object.keys(backgrounds).length, { digits: 2, atMost: 1 });
}

async function club({ recognizer, folder }) {
  heading("The club's photos");
  const references = readEmbeddings(folder, 'clear');
  const cosines = [];
  let flawed = 0;
  for (const [row, { path }] of readClub(folder).entries()) {
    const photo = await pixelsOf(path);
    const face = centerFace(await recognizer.recognize(photo), photo);
    if (!face) continue;
    cosines.push(face.embedding.reduce((sum, value, i) => sum + value * references[row][i], 0));
    if (face.quality.problems.length > 0) flawed++;
  }
  share('Centre face found', cosines.length, references.length, { digits: 2, atLeast: 99.9 });
  share('With a quality problem', flawed, cosines.length);
  figure("Median cosine to the float pipeline's embedding", median(cosines), { digits: 4, atLeast: 0.99 });
}

function scaling() {
  heading("One recognize in a new process: processor time, and memory beyond the caller's pixels");
  const script = join(import.meta.dirname, 'scaling.js');
  let previous;
  for (const [width, height] of [
    [640, 480],
    [2000, 1500],
    [4000, 3000],
    [8000, 6000],
  ]) {
    const run = {
      megapixels: (width * height) / 1e6,
      ...JSON.parse(execFileSync(process.execPath, [script, width, height])),
    };
    const label = `${run.megapixels.toFixed(1)} megapixels`;
    figure(`${label}: faces found`, run.faces, { digits: 0, atLeast: 1 });
    figure(`${label}: time`, run.ms, { unit: 'ms' });
    figure(`${label}: memory`, run.megabytes, { unit: 'MB' });
    if (previous) {
      const growth = (key) => run[key] / previous[key] / (run.megapixels / previous.megapixels);
      // The allowance is for the noise of single runs.
      figure(`${label}: growth of time over growth of pixels`, growth('ms'), { digits: 2, atMost: 1.2 });
      figure(`${label}: memory a pixel`, run.megabytes / run.megapixels, { unit: 'bytes', atMost: 6 });
    }
    previous = run;
  }
}

const PARTS = { sizes, large, poses, groups, empty, club, scaling };
const { values, positionals } = parseArgs({ allowPositionals: true, options: { tuning: { type: 'boolean' } } });
const [folder, ...chosen] = positionals;
if (!folder || chosen.some((part) => !Object.hasOwn(PARTS, part))) {
  throw new Error(`Pass the data folder, and optionally some of: ${Object.keys(PARTS).join(', ')}.`);
}

await import('../../tools/build.ts');
const { createRecognizer } = await import('familiar-faces');
const recognizer = await createRecognizer();

// Constants were chosen on the people of the unlabelled role. The figures come from the strangers, who are others.
const photos = readClub(folder)
  .filter(({ role }) => role === (values.tuning ? 'unlabeled' : 'stranger'))
  .map(({ path }) => path);
for (const part of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
  const random = seededRandom(values.tuning ? 1 : 2);
  const nextPhoto = () => photos[Math.floor(random() * photos.length)];
  await PARTS[part]({ recognizer, folder, photos, random, nextPhoto, count: values.tuning ? 100 : 200 });
}
await recognizer.dispose();
