// What a gallery keeps of a person, and what it keeps after forgetting them.
import { afterEach, expect, test, vi } from 'vitest';
import { decisionsOf, galleryOf, learnFrom } from '../support/galleries.js';
import { syntheticFace } from '../support/synthetic-faces.js';

afterEach(() => vi.useRealTimers());

/** Whether the file has, at any offset, floats that begin as `vector` does. */
function holds(file, vector) {
  const bytes = Buffer.from(file);
  const startsAt = (offset) =>
    vector.subarray(0, 4).every((value, i) => Math.abs(bytes.readFloatLE(offset + 4 * i) - value) < 1e-5);
  return bytes.subarray(16).some((_, offset) => startsAt(offset));
}
const photosIn = (file, person) => [0, 1, 2, 3].filter((photo) => holds(file, syntheticFace(person, photo)));

test('an export holds no unlabelled face and no tag', async () => {
  const gallery = await galleryOf(['Ada']);
  await gallery.addUnlabeled(syntheticFace(0, 4), { tag: 'holiday.jpg' });
  await learnFrom(gallery, [0, 5]);
  const file = await gallery.export();
  expect(photosIn(file, 0)).toEqual([0, 1, 2, 3]);
  expect(photosIn(file, 5)).toEqual([]);
  expect(Buffer.from(file).includes('holiday')).toBe(false);
});

test('after forget, nothing of the person is in the export or the pool', async () => {
  const gallery = await galleryOf(['Ada', 'Benedict']);
  await gallery.setMetadata('Benedict', 'his address');
  await learnFrom(gallery, [0, 1]);
  await gallery.addUnlabeled(syntheticFace(1, 4));
  const strangers = await gallery.addUnlabeled(syntheticFace(5));
  await gallery.forget('Benedict');
  const file = await gallery.export();
  expect(photosIn(file, 1)).toEqual([]);
  expect(Buffer.from(file).toString('latin1')).not.toMatch(/Benedict|address/);
  expect(await gallery.unlabeled()).toEqual(strangers);
  await gallery.enroll('Benedict', syntheticFace(1));
  expect((await gallery.selfTrain()).learned).toEqual([]);
});

test('after forget, everyone scores as if the person had never been enrolled', async () => {
  const [once, never] = [await galleryOf(['Cy', 'Ben', 'Ada']), await galleryOf(['Cy', 'Ben'])];
  await learnFrom(once, [2]);
  expect(await decisionsOf(once)).not.toEqual(await decisionsOf(never));
  await once.forget('Ada');
  expect(await decisionsOf(once)).toEqual(await decisionsOf(never));
});

test('someone forgotten while self-training runs stays forgotten', async () => {
  const gallery = await galleryOf(['Ada', 'Ben']);
  for (const person of [0, 1]) await gallery.addUnlabeled(syntheticFace(person, 1));
  const { learned } = await gallery.selfTrain({ onProgress: (share) => share === 1 && gallery.forget('Ben') });
  expect(learned).toMatchObject([{ name: 'Ada' }]);
  expect(photosIn(await gallery.export(), 1)).toEqual([]);
});

test('a person has the times of enrolment and of the last learned sample', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 1000 });
  const gallery = await galleryOf(['Ada']);
  expect(await gallery.people()).toMatchObject([{ enrolledAt: 1000, learnedAt: null }]);
  vi.setSystemTime(2000);
  await learnFrom(gallery, [0]);
  vi.setSystemTime(3000);
  await gallery.enroll('Ada', syntheticFace(0, 9));
  expect(await gallery.people()).toMatchObject([{ enrolledAt: 1000, learnedAt: 2000 }]);
});
