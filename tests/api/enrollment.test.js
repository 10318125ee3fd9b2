// Tests that enrolling from a photo says what is wrong with it, and then enrols nothing.
import { createRecognizer } from 'familiar-faces';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { orlPhoto } from '../../tools/orl.ts';
import { groupPhoto, scene } from '../support/scenes.js';

let faces;
beforeAll(async () => (faces = await createRecognizer()));
afterAll(() => faces.dispose());
beforeEach(async () => {
  await faces.forgetAll();
  await faces.enroll('Ada', orlPhoto(5, 1));
});

const counts = async () => Object.fromEntries((await faces.people()).map(({ name, enrolled }) => [name, enrolled]));
const nameOf = async (person) => (await faces.recognize(orlPhoto(person, 1)))[0].name;

const REFUSALS = {
  'several-faces': ['Bo', () => groupPhoto([{ person: 11 }, { person: 12 }])],
  'low-quality': ['Bo', () => scene([{ person: 11, width: 34 }], { width: 80, height: 60 })],
  'already-enrolled': ['Bo', () => orlPhoto(5, 2)],
  'different-person': ['Ada', () => orlPhoto(11, 1)],
};

test.for(Object.keys(REFUSALS))('%s enrols nothing, unless the caller insists', async (code) => {
  const [name, picture] = REFUSALS[code];
  await expect(faces.enroll(name, await picture())).rejects.toMatchObject({ code });
  expect(await counts()).toEqual({ Ada: 1 });
  await faces.enroll(name, await picture(), { force: true });
  expect(await counts()).toEqual(name === 'Ada' ? { Ada: 2 } : { Ada: 1, Bo: 1 });
});

test('no face cannot be forced', async () => {
  await expect(faces.enroll('Bo', await scene([]), { force: true })).rejects.toMatchObject({ code: 'no-face' });
});

test('a small face in the background is ignored', async () => {
  await faces.enroll(
    'Bo',
    await scene([
      { person: 12, width: 90, x: 80 },
      { person: 11, width: 240 },
    ]),
  );
  expect([await nameOf(11), await nameOf(12)]).toEqual(['Bo', null]);
});

test('one face of several can be enrolled and named again, also from a copy', async () => {
  const found = await faces.recognize(await groupPhoto([{ person: 11 }, { person: 12 }]));
  const left = structuredClone(found.find(({ box }) => box.x < 200));
  await faces.enroll('Bo', left);
  expect(await nameOf(11)).toBe('Bo');
  expect(await faces.recognize(left)).toMatchObject([{ box: left.box, status: 'match', name: 'Bo' }]);
});

test("a picture's faces can be named again together, in the order given", async () => {
  const found = (await faces.recognize(await groupPhoto([{ person: 5 }, { person: 12 }]))).reverse();
  expect(await faces.recognize(found)).toEqual(found);
  expect(await faces.addUnlabeled(found)).toHaveLength(2);
  await expect(faces.recognize([null])).rejects.toMatchObject({ code: 'invalid-argument' });
});

test('writes keep the order of their calls', async () => {
  await Promise.all([faces.enroll('Bo', orlPhoto(11, 1)), faces.rename('Bo', 'Cy')]);
  expect(await counts()).toEqual({ Ada: 1, Cy: 1 });
});

test('a suggested group carries its tags, and naming it enrols a person', async () => {
  for (const photo of [1, 2, 3, 4]) await faces.addUnlabeled(orlPhoto(11, photo), { tag: `${photo}.jpg` });
  const [group] = await faces.suggestPeople();
  expect(group.faces.map(({ tag }) => tag).sort()).toEqual(['1.jpg', '2.jpg', '3.jpg', '4.jpg']);
  expect(await faces.enroll('Bo', group.faces[0])).toBe(group.faces[0].sampleId);
  expect(await nameOf(11)).toBe('Bo');
});
