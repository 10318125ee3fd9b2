// How a gallery names faces, and what it checks before it enrols one.
import { describe, expect, test } from 'vitest';
import { axis, mix, near } from '../support/directions.js';
import { codeOf, emptyGallery } from '../support/galleries.js';
import { syntheticFace } from '../support/synthetic-faces.js';

async function adaAndBea(options) {
  const gallery = await emptyGallery(options);
  await gallery.enroll('Ada', axis(0));
  await gallery.enroll('Bea', axis(1));
  return gallery;
}

const blurry = (embedding, score = 0.4) => ({ embedding, quality: { score, problems: ['blurry'] } });

describe('a decision', () => {
  test('in an empty gallery is unknown', async () => {
    const gallery = await emptyGallery();
    expect(await gallery.recognize(axis(0))).toEqual({ status: 'unknown', name: null, candidates: [] });
  });

  test('scores one photo by its cosine, at any length and in any kind of array', async () => {
    const gallery = await adaAndBea();
    expect(await gallery.recognize(Array.from(near(0, 0.8, 9), (value) => value * 1e20))).toEqual({
      status: 'match',
      name: 'Ada',
      candidates: [
        { name: 'Ada', score: expect.closeTo(0.8, 3) },
        { name: 'Bea', score: expect.closeTo(0, 3) },
      ],
    });
  });

  test('names no stranger, not even the opposite of a member', async () => {
    const gallery = await adaAndBea();
    for (const face of [axis(2), near(0, 0.45, 9), near(0, -1, 9)]) {
      expect(await gallery.recognize(face)).toMatchObject({ status: 'unknown', name: null });
    }
  });

  test('between two close candidates is uncertain', async () => {
    const gallery = await adaAndBea();
    expect(await gallery.recognize(near(0, 0.71, 1))).toMatchObject({ status: 'uncertain', name: null });
    expect(await gallery.recognize(near(0, 0.8, 1))).toMatchObject({ status: 'match', name: 'Ada' });
  });

  test('on a poor face is low-quality, unless the face proves who it is', async () => {
    const gallery = await adaAndBea();
    const statusOf = async (face) => (await gallery.recognize(face)).status;
    expect(await statusOf(blurry(axis(2)))).toBe('low-quality');
    expect(await statusOf(blurry(axis(0)))).toBe('match');
    expect(await statusOf(blurry(axis(0), 0.1))).toBe('low-quality');
  });

  test('gives a name to only the likeliest face of a picture', async () => {
    const gallery = await adaAndBea();
    const decisions = await gallery.recognize([near(0, 0.8, 8), near(0, 0.9, 9), axis(1), near(0, 0.7, 7)]);
    expect(decisions.map(({ status, name }) => name ?? status)).toEqual(['uncertain', 'Ada', 'Bea', 'uncertain']);
  });

  test("keeps a track's name a little below the threshold, but not on another face", async () => {
    const gallery = await adaAndBea();
    const nameOf = async (embedding, previousName) => (await gallery.recognize({ embedding, previousName })).name;
    expect(await nameOf(near(0, 0.52, 9), null)).toBe(null);
    expect(await nameOf(near(0, 0.52, 9), 'Bea')).toBe(null);
    expect(await nameOf(near(0, 0.52, 9), 'Ada')).toBe('Ada');
    expect(await nameOf(near(0, 0.3, 9), 'Ada')).toBe(null);
  });

  test('needs more in a larger gallery, and at a lower rate', async () => {
    const face = near(0, 0.6, 9);
    const gallery = await adaAndBea();
    expect((await gallery.recognize(face)).name).toBe('Ada');
    for (let person = 0; person < 500; person++) await gallery.enroll(`Guest ${person}`, syntheticFace(person));
    const { status, candidates } = await gallery.recognize(face);
    expect([status, candidates[0].name, candidates.length]).toEqual(['unknown', 'Ada', 5]);

    const strict = await adaAndBea({ falseAcceptRate: 1e-6 });
    expect((await strict.recognize(face)).name).toBe(null);
  });

  test('discounts what differs between the photos of generic people', async () => {
    const glasses = 100;
    const genericPeople = Array.from({ length: 40 }, (_, i) => [axis(10 + i), near(10 + i, 0.5, glasses)]);
    const face = near(0, 0.5, glasses);
    expect((await (await adaAndBea()).recognize(face)).name).toBe(null);
    const gallery = await adaAndBea({ genericPeople });
    expect((await gallery.recognize(face)).name).toBe('Ada');
    expect((await gallery.recognize(axis(10))).name).toBe(null);
  });
});

describe('enrolment', () => {
  test.each([
    ['low-quality', 'Cleo', blurry(axis(2))],
    ['already-enrolled', 'Cleo', near(0, 0.8, 9)],
    ['already-enrolled', 'Bea', near(0, 0.8, 9)],
    ['different-person', 'Bea', axis(2)],
  ])('fails with %s for %s, unless forced', async (code, name, face) => {
    const gallery = await adaAndBea();
    const before = await gallery.people();
    expect(await codeOf(gallery.enroll(name, face))).toBe(code);
    expect(await gallery.people()).toEqual(before);
    const id = await gallery.enroll(name, face, { force: true });
    expect(await gallery.samples(name)).toContainEqual({ id, kind: 'enrolled', addedAt: expect.any(Number) });
  });

  test('takes a photo that is too unlike the first to be named', async () => {
    const gallery = await adaAndBea();
    await gallery.enroll('Ada', near(0, 0.45, 9));
    expect((await gallery.recognize(near(0, 0.45, 9))).name).toBe('Ada');
  });

  test('of many similar photos does not drown an unusual one', async () => {
    const gallery = await adaAndBea();
    await gallery.enroll('Ada', axis(2), { force: true });
    for (let photo = 10; photo < 30; photo++) await gallery.enroll('Ada', near(0, 0.9, photo));
    const { name, candidates } = await gallery.recognize(axis(2));
    expect([name, candidates.map((candidate) => candidate.name)]).toEqual(['Ada', ['Ada', 'Bea']]);
  });

  test.each([
    [new Float32Array(128).fill(1), /128 values, but must have 192/],
    [new Float32Array(192), /all zeros/],
    [mix([[NaN, 0]]), /not finite/],
  ])('says what is wrong with a vector', async (vector, message) => {
    const gallery = await emptyGallery();
    await expect(gallery.enroll('Ada', vector)).rejects.toThrow(message);
  });
});
