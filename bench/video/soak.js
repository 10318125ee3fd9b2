// Checks that memory, the pool and the gallery level off over a long run, and over many short ones.
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { figure, heading } from '../support/report.js';
import { enrollOnly } from './playback.js';

const FRAMES = 100_000;
const FRAMES_PER_TRAINING = 5000;
const CYCLES = 100;

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/** The JavaScript heap and what it holds outside, which includes WebAssembly's memory. */
async function megabytes() {
  for (let round = 0; round < 3; round++) {
    await setTimeout(10);
    collect();
  }
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

export async function soak({ recognizer, clips, faces }) {
  heading(`${FRAMES} frames of the GRID clips in a loop, learning, with every other person enrolled`);
  await enrollOnly(
    recognizer,
    [...faces].filter((_, index) => index % 2 === 0),
  );
  const frames = clips.filter(({ name }) => name.startsWith('grid/')).flatMap((clip) => clip.frames);
  const states = [];
  let mostTracks = 0;
  for (let frame = 1; frame <= FRAMES; frame++) {
    const seen = await recognizer.track(frames[frame % frames.length], { timeMs: frame * 40, learn: true });
    mostTracks = Math.max(mostTracks, seen.length);
    if (frame % FRAMES_PER_TRAINING !== 0) continue;
    await recognizer.selfTrain();
    const learned = (await recognizer.people()).reduce((sum, person) => sum + person.learned, 0);
    const state = { pool: (await recognizer.unlabeled()).length, learned, megabytes: await megabytes() };
    console.log(`  frame ${frame}: ${state.pool} pooled, ${learned} learned, ${state.megabytes.toFixed(1)} MB`);
    states.push(state);
  }
  const growth = (key) => states.at(-1)[key] - states[states.length / 2 - 1][key];
  figure('Most tracks in one frame', mostTracks, { digits: 0, atMost: 1 });
  figure('Growth over the second half: memory', growth('megabytes'), { unit: 'MB', atMost: 2 });
  figure('Growth over the second half: pool', growth('pool'), { digits: 0, atMost: 20 });
  figure('Growth over the second half: learned samples', growth('learned'), { digits: 0, atMost: 5 });
}

export async function cycles({ createRecognizer, clips }) {
  heading(`${CYCLES} cycles of create, track and dispose`);
  // Disposed objects are kept, as a careless caller would keep them.
  const disposed = [];
  let early;
  for (let cycle = 1; cycle <= CYCLES; cycle++) {
    const recognizer = await createRecognizer();
    await recognizer.track(clips[0].frames[0], { learn: true });
    await recognizer.dispose();
    disposed.push(recognizer);
    if (cycle === 10) early = await megabytes();
  }
  figure(`Growth from cycle 10 to ${CYCLES}`, (await megabytes()) - early, { unit: 'MB', atMost: 2 });
  disposed.length = 0;
}
