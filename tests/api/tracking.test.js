// Tests that `track` keeps ids and names steady, and never carries one over to someone else.
import { createRecognizer } from 'familiar-faces';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { ORL_PEOPLE } from '../../tools/orl.ts';
import { scene } from '../support/scenes.js';

const SIZE = { width: 480, height: 270 };
const shot = (...faces) =>
  scene(
    faces.map((face) => ({ width: 130, ...face })),
    SIZE,
  );
const steps = (count, make) => Promise.all(Array.from({ length: count }, (_, step) => make(step)));

let faces;
let stream = 0;
beforeAll(async () => (faces = await createRecognizer()));
afterAll(() => faces.dispose());
beforeEach(async () => {
  await faces.forgetAll();
  await faces.enroll('Ada', await shot({ person: 5 }));
  await faces.enroll('Bo', await shot({ person: 11 }));
});

/** Each frame's faces, from a new stream at 25 frames a second. */
async function play(frames, options) {
  stream++;
  const seen = [];
  for (const frame of frames) seen.push(await faces.track(frame, { stream, timeMs: seen.length * 40, ...options }));
  return seen;
}

const distinct = (seen, key) => [...new Set(seen.flat().map((face) => face[key]))];

test('a moving, leaning face keeps its id and name, and its box follows', async () => {
  const seen = await play(await steps(20, (step) => shot({ person: 5, x: 100 + 12 * step, roll: 2 * step })));
  expect(seen.map((found) => found.length)).toEqual(Array(20).fill(1));
  expect(distinct(seen, 'name')).toEqual(['Ada']);
  expect(distinct(seen, 'trackId')).toHaveLength(1);
  expect(Math.abs(seen[19][0].box.x - seen[0][0].box.x - 228)).toBeLessThan(25);
});

test('a cut to anyone else in the same place ends the name and the id at once', async () => {
  const ada = await shot({ person: 5 });
  for (const person of ORL_PEOPLE.filter((other) => other !== 5)) {
    const [, [before], [after]] = await play([ada, ada, await shot({ person })]);
    expect([before.name, after.name]).toEqual(['Ada', person === 11 ? 'Bo' : null]);
    expect(after.trackId).not.toBe(before.trackId);
  }
});

test('a slow dissolve into a stranger ends the name and the id, and teaches nothing of them', async () => {
  const [from, to] = [await shot({ person: 5 }), await shot({ person: 12 })];
  const blend = (step) => ({ ...SIZE, data: from.data.map((value, i) => value + ((to.data[i] - value) * step) / 39) });
  const seen = await play(await steps(40, blend), { learn: true });
  expect(seen[0]).toMatchObject([{ name: 'Ada' }]);
  expect(distinct(seen.slice(-5), 'name')).toEqual([null]);
  expect(seen.at(-1)[0].trackId).not.toBe(seen[0][0].trackId);
  await faces.selfTrain();
  expect(await faces.recognize(to)).toMatchObject([{ name: null }]);
});

test('two people who cross keep their own names and ids', async () => {
  const at = (step) => ({ Ada: 90 + 10 * step, Bo: 390 - 10 * step });
  const seen = await play(
    await steps(31, (step) => shot({ person: 5, x: at(step).Ada }, { person: 11, x: at(step).Bo })),
  );
  const misplaced = seen.flatMap((found, step) =>
    found.filter(({ name, landmarks }) => name && Math.abs(landmarks[2].x - at(step)[name]) > 30),
  );
  expect(misplaced).toEqual([]);
  expect(seen[15]).toMatchObject([{ name: 'Bo' }]);
  const ids = (found) => Object.fromEntries(found.map(({ name, trackId }) => [name, trackId]));
  expect(Object.keys(ids(seen[0])).sort()).toEqual(['Ada', 'Bo']);
  expect(ids(seen[30])).toEqual(ids(seen[0]));
});

test('a newcomer is found within eight frames, and who leaves is gone at once', async () => {
  const one = await shot({ person: 5, x: 120 });
  const two = await shot({ person: 5, x: 120 }, { person: 11, x: 360 });
  const seen = await play([one, ...Array(8).fill(two), one]);
  expect([seen[8].length, seen[9].length]).toEqual([2, 1]);
});

test('an id survives a short absence but not a long one', async () => {
  const [ada, nobody] = [await shot({ person: 5 }), await shot()];
  const idAt = async (frame, timeMs) => (await faces.track(frame, { timeMs }))[0]?.trackId;
  const first = await idAt(ada, 0);
  expect([await idAt(nobody, 100), await idAt(ada, 500)]).toEqual([undefined, first]);
  expect(await idAt(ada, 60_000)).toBeGreaterThan(first);
});

test('streams do not disturb each other', async () => {
  const frames = { left: await shot({ person: 5 }), right: await shot({ person: 11 }) };
  const seen = [];
  for (const name of ['left', 'right', 'left', 'right'])
    seen.push(await faces.track(frames[name], { stream: name, timeMs: 0 }));
  expect(seen.flat().map(({ name }) => name)).toEqual(['Ada', 'Bo', 'Ada', 'Bo']);
  expect(distinct(seen, 'trackId')).toHaveLength(2);
});

test('a change to the gallery shows in the next frame', async () => {
  const frame = await shot({ person: 5 });
  const name = async () => (await faces.track(frame, { timeMs: 0 }))[0].name;
  expect(await name()).toBe('Ada');
  await faces.rename('Ada', 'Cy');
  expect(await name()).toBe('Cy');
  await faces.forget('Cy');
  expect(await name()).toBeNull();
});

test('learning keeps varied frames only, and only when asked', async () => {
  const views = await steps(10, (step) => shot({ person: 11, photo: step + 1 }));
  const frames = [...views, ...views].flatMap((view) => [view, view]);
  await play(frames);
  expect(await faces.unlabeled()).toEqual([]);

  const kept = distinct(await play(frames, { learn: true }), 'sampleId').filter(Boolean);
  expect(kept.length).toBeGreaterThan(1);
  expect(kept.length).toBeLessThanOrEqual(views.length);
  expect(new Set(await faces.unlabeled())).toEqual(new Set(kept));
  const { learned } = await faces.selfTrain();
  expect([...new Set(learned.map(({ name }) => name))]).toEqual(['Bo']);
});

test.for([{ timeMs: NaN }, { timeMs: '1' }, { learn: 1 }, { stream: {} }])(
  'the options %j are refused',
  async (options) => {
    await expect(faces.track(await shot(), options)).rejects.toMatchObject({ code: 'invalid-argument' });
  },
);
