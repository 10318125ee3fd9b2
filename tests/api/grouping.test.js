// How suggestPeople groups the unlabelled faces.
import { expect, test } from 'vitest';
import { axis, mix, near } from '../support/directions.js';
import { emptyGallery, galleryOf } from '../support/galleries.js';
import { syntheticFace } from '../support/synthetic-faces.js';

async function tagsOf(gallery, options) {
  return (await gallery.suggestPeople(options)).map(({ faces }) => faces.map(({ tag }) => tag).sort((a, b) => a - b));
}

test('strangers are grouped, the largest group first, and members and single faces are left out', async () => {
  const gallery = await galleryOf(['Ada']);
  for (const [tag, person] of [1, 2, 0, 2, 1, 0, 2, 3].entries()) {
    await gallery.addUnlabeled(syntheticFace(person, tag + 1), { tag });
  }
  expect(await tagsOf(gallery)).toEqual([
    [1, 3, 6],
    [0, 4],
  ]);
  expect((await tagsOf(gallery, { minFaces: 1 })).at(-1)).toEqual([7]);
});

test('naming the first, most typical face of a group enrols the person', async () => {
  const gallery = await emptyGallery();
  const ids = [];
  for (const face of [near(0, 0.8, 1), axis(0), near(0, 0.8, 2)]) ids.push(...(await gallery.addUnlabeled(face)));
  const [{ faces }] = await gallery.suggestPeople();
  expect(await gallery.enroll('Ada', faces[0])).toBe(ids[1]);
  expect(await gallery.suggestPeople()).toEqual([]);
  expect((await gallery.selfTrain()).learned).toHaveLength(2);
});

test('two faces of one picture never share a group', async () => {
  const gallery = await emptyGallery();
  await gallery.addUnlabeled([near(0, 0.95, 1), near(0, 0.9, 2)], { tag: 0 });
  await gallery.addUnlabeled(axis(0), { tag: 1 });
  expect(await tagsOf(gallery, { minFaces: 1 })).toEqual([[0, 1], [0]]);
});

test('one face that resembles two people does not join them', async () => {
  const gallery = await emptyGallery();
  for (const tag of [0, 1]) {
    for (const own of [10, 11, 12]) await gallery.addUnlabeled(near(tag, 0.95, own + 3 * tag), { tag });
  }
  await gallery.addUnlabeled(near(0, 0.72, 1), { tag: 0 });
  expect(await tagsOf(gallery)).toEqual([
    [0, 0, 0, 0],
    [1, 1, 1],
  ]);
});

test('two bursts of near-identical frames make one group, and so does a track', async () => {
  const gallery = await emptyGallery();
  for (let frame = 0; frame < 60; frame++) {
    const terms = [
      [1, 0],
      [0.5, 1 + (frame % 2)],
      [0.05, 10 + frame],
    ];
    await gallery.addUnlabeled(mix(terms));
  }
  for (const view of [3, 4]) await gallery.addUnlabeled({ embedding: near(5, 0.6, view), track: 1 });
  expect((await gallery.suggestPeople()).map(({ faces }) => faces.length)).toEqual([60, 2]);
});
