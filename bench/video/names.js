// Measures how often tracks carry the right name, a wrong one or none.
import { figure, heading, processorMs, share } from '../support/report.js';
import { enrollOnly, excerpt, firstGoodFaces, isRight, isWrong, play } from './playback.js';

const NONE = { digits: 0, atMost: 0 };
const SETTLING_FRAMES = 5;

const isGrid = ({ name }) => name.startsWith('grid/');
const appearances = (clips) => clips.reduce((sum, { frames, people }) => sum + frames.length * people.length, 0);

/** How often a person who had a name lost it, or was not seen, in the next frame. */
function flickers(seen) {
  const named = seen.filter(isRight);
  const keys = new Set(named.map(({ person, frame }) => `${person} ${frame}`));
  return named.filter(
    ({ person, frame, clip }) => frame + 1 < clip.frames.length && !keys.has(`${person} ${frame + 1}`),
  ).length;
}

export async function names({ recognizer, clips, faces }) {
  heading(`${faces.size} people enrolled from one frame each`);
  await enrollOnly(recognizer, faces);
  const seen = [];
  for (const clip of clips) {
    const own = await play(recognizer, [clip]);
    seen.push(...own);
    if (isGrid(clip)) continue;
    const detail = `${new Set(own.map(({ trackId }) => trackId)).size} tracks, ${flickers(own)} drops`;
    share(
      `${clip.name.replace(/face-(detection|demographics)-/, '')}, ${detail}`,
      own.filter(isRight).length,
      appearances([clip]),
    );
  }
  const grid = clips.filter(isGrid);
  const settled = seen.filter((face) => isGrid(face.clip) && face.frame >= SETTLING_FRAMES && isRight(face));
  share('GRID frames named after the first five', settled.length, appearances(grid) - SETTLING_FRAMES * grid.length, {
    atLeast: 99,
  });
  figure(`GRID tracks, in ${grid.length} clips`, new Set(settled.map(({ trackId }) => trackId)).size, { digits: 0 });
  figure(`Wrong names, in ${seen.length} faces`, seen.filter(isWrong).length, NONE);

  let [strangers, named] = [0, 0];
  for (const person of faces.keys()) {
    await enrollOnly(
      recognizer,
      [...faces].filter(([name]) => name !== person),
    );
    for (const clip of clips.filter(({ people }) => people.includes(person))) {
      const own = (await play(recognizer, [clip])).filter((face) => face.person === person);
      strangers += own.length;
      named += own.filter(isWrong).length;
    }
  }
  figure(`Named with everyone else enrolled, in ${strangers} faces`, named, NONE);
}

export async function turns({ recognizer, clips, faces }) {
  const turning = clips.filter(({ name }) => name.includes('head-pose'));
  const middle = ({ frames }) => frames.length >> 1;
  const secondHalves = turning.map((clip) => excerpt(clip, middle(clip)));
  const total = appearances(secondHalves);
  // The woman who turns her head also walks through another clip, smaller and in other light.
  const walking = await firstGoodFaces(
    recognizer,
    clips.filter(({ name }) => name.endsWith('walking-and-pause')),
  );
  for (const [source, enrolled] of [
    ['the same scene', faces],
    ['another scene', new Map([...faces, ...walking])],
  ]) {
    heading(`Head turns: the second half, before and after learning from the first; the woman enrolled from ${source}`);
    const score = async (when) => {
      const seen = [];
      for (const half of secondHalves) seen.push(...(await play(recognizer, [half])));
      const scores = seen.map(({ candidates, person }) => candidates.find(({ name }) => name === person)?.score ?? 0);
      share(`${when}: named`, seen.filter(isRight).length, total);
      figure(`${when}: wrong names`, seen.filter(isWrong).length, NONE);
      figure(`${when}: lowest score of the right name`, Math.min(...scores), { digits: 3 });
      return seen.filter(isRight).length;
    };
    await enrollOnly(recognizer, enrolled);
    const before = await score('Before');
    for (const clip of turning) await play(recognizer, [excerpt(clip, 0, middle(clip))], { learn: true });
    figure('Samples learned', (await recognizer.selfTrain()).learned.length, { digits: 0 });
    const gain = (await score('After')) - before;
    figure(`More faces named, of the ${total - before} that were not`, gain, {
      digits: 0,
      atLeast: Math.min(1, total - before),
    });
  }
}

export async function cuts({ recognizer, clips, faces }) {
  const grid = clips.filter(isGrid);
  const everyOther = [...faces].filter((_, index) => index % 2 === 0);
  for (const [label, enrolled] of [
    ['everyone', faces],
    ['every other person', everyOther],
  ]) {
    heading(`All GRID clips joined by hard cuts, learning, with ${label} enrolled`);
    await enrollOnly(recognizer, enrolled);
    const seen = await play(recognizer, grid, { learn: true });
    const truth = new Map(seen.map(({ sampleId, person }) => [sampleId, person]));
    const { learned } = await recognizer.selfTrain();
    figure(`Wrong names, in ${seen.length} faces`, seen.filter(isWrong).length, NONE);
    figure(
      `Learned into someone else, of ${learned.length}`,
      learned.filter(({ id, name }) => truth.get(id) !== name).length,
      NONE,
    );
    figure('Wrong names when played again', (await play(recognizer, grid)).filter(isWrong).length, NONE);
  }

  heading('A cut from each GRID clip to each other one');
  await enrollOnly(recognizer, faces);
  const pairs = grid.flatMap((from) =>
    grid.filter((to) => to !== from).flatMap((to) => [excerpt(from, 40, 42), excerpt(to, 20, 22)]),
  );
  const seen = await play(recognizer, pairs);
  figure(`Wrong names, in ${seen.length} faces`, seen.filter(isWrong).length, NONE);
}

export async function speed({ recognizer, clips, faces }) {
  heading('Processor time in Node');
  await enrollOnly(recognizer, faces);
  const grid = clips.filter(isGrid);
  const time = async (label, work) => {
    figure(label, (await processorMs(work)) / appearances(grid), { unit: 'ms', digits: 2 });
  };
  await time('recognize, mean of a GRID frame', async () => {
    for (const frame of grid.flatMap(({ frames }) => frames)) await recognizer.recognize(frame);
  });
  await time('track, mean of a GRID frame', () => play(recognizer, grid));
}
