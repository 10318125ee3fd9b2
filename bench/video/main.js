// Measures tracking through the public API: npm run bench:video -- DATA_FOLDER [PART...]. It needs FFmpeg.
import { readClips } from './clips.js';
import { cuts, names, speed, turns } from './names.js';
import { firstGoodFaces, seat } from './playback.js';
import { cycles, soak } from './soak.js';

const PARTS = { names, turns, cuts, speed, cycles, soak };
const [folder, ...chosen] = process.argv.slice(2);
if (!folder || chosen.some((part) => !Object.hasOwn(PARTS, part))) {
  throw new Error(`Pass the data folder, and optionally some of: ${Object.keys(PARTS).join(', ')}.`);
}

await import('../../tools/build.ts');
const { createRecognizer } = await import('familiar-faces');
const recognizer = await createRecognizer();
const clips = readClips(folder);
await seat(recognizer, clips);
const faces = await firstGoodFaces(recognizer, clips);
for (const part of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
  await PARTS[part]({ createRecognizer, recognizer, clips, faces });
}
await recognizer.dispose();
