// Fits a gallery to an embedder that is nothing like the built-in one.
import { calibrate, createGallery } from 'familiar-faces';
import { expect, test } from 'vitest';
import { emptyGallery } from '../support/galleries.js';
import { seededRandom } from '../support/random.js';

/** 50 values, all positive, so that even strangers have a cosine near 0.9. */
function foreignFace(person, photo) {
  const [identity, variation] = [seededRandom(7919 * person + 1), seededRandom(104_729 * (100 * person + photo) + 2)];
  return Array.from({ length: 50 }, () => 0.2 + identity() + 0.4 * variation());
}

const range = (length) => Array.from({ length }, (_, i) => i);
const sampleOf = (count) => range(count).map((person) => range(3).map((photo) => foreignFace(person, photo)));

test('a calibration makes the rate hold for that embedder, before and after self-training', async () => {
  const calibration = JSON.parse(JSON.stringify(await calibrate(sampleOf(200))));
  const gallery = await emptyGallery({ calibration, falseAcceptRate: 0.01 });
  const members = range(100).map((i) => 1000 + i);
  for (const person of members) {
    await gallery.enroll(`${person}`, foreignFace(person, 0), { force: true });
    await gallery.addUnlabeled(foreignFace(person, 1));
  }
  const countNamed = async (people, isCounted) => {
    const decisions = await Promise.all(people.map((person) => gallery.recognize(foreignFace(person, 2))));
    return decisions.filter(({ name }, i) => isCounted(name, people[i])).length;
  };
  const strangers = range(2000).map((i) => 2000 + i);
  const check = async () => {
    expect(await countNamed(members, (name, person) => name === `${person}`)).toBeGreaterThanOrEqual(98);
    expect(await countNamed(strangers, (name) => name !== null)).toBeLessThanOrEqual(30);
  };
  await check();
  expect((await gallery.selfTrain()).learned.length).toBeGreaterThanOrEqual(90);
  await check();
});

test.each([
  ['too few people', sampleOf(9), /at least 10 people, not 9/],
  ['one vector each', sampleOf(20).map(([first]) => [first]), /two or more vectors/],
  ['mixed lengths', [...sampleOf(20), [[1, 2, 3]]], /3 values, but must have 50/],
  [
    'labels that mean nothing',
    range(30).map((i) => [foreignFace(i, 0), foreignFace(i + 50, 0)]),
    /do not tell people apart/,
  ],
])('calibrate refuses %s', async (_, people, message) => {
  await expect(calibrate(people)).rejects.toThrow(message);
});

test('a gallery refuses a calibration that is out of range', async () => {
  const calibration = { ...(await calibrate(sampleOf(20))), deviation: 0 };
  await expect(createGallery({ calibration })).rejects.toThrow(/deviation is 0/);
});
