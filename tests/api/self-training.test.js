// What self-training learns, what it refuses, and how it is undone.
import { describe, expect, test } from 'vitest';
import { axis, mix, near } from '../support/directions.js';
import { codeOf, decisionsOf, emptyGallery, galleryOf, learnFrom, stateOf } from '../support/galleries.js';
import { syntheticFace } from '../support/synthetic-faces.js';

const NAMES = ['Ada', 'Bea', 'Cleo', 'Dot', 'Eve', 'Fay'];
const TURNED = 9;

async function adaAlone(options) {
  const gallery = await emptyGallery(options);
  await gallery.enroll('Ada', axis(0));
  return gallery;
}

/** Each face as a picture of its own. */
async function addEach(gallery, faces) {
  const ids = [];
  for (const face of faces) ids.push(...(await gallery.addUnlabeled(face)));
  return ids;
}

function verdictsOf({ learned, refused }, ids) {
  return ids.map(
    (id) => learned.find((entry) => entry.id === id)?.name ?? refused.find((entry) => entry.id === id).reason,
  );
}

/** Ada's face at this cosine to her photo, turned, and with something of its own. */
function turned(cosine, own) {
  return mix([
    [cosine, 0],
    [Math.sqrt(0.85 - cosine ** 2), TURNED],
    [Math.sqrt(0.15), own],
  ]);
}

describe.each(['nearest-mean', 'sda-src'])('with the %s labeler', (labeler) => {
  test.each([1, 2, 6])('%i people learn their own faces and no stranger', async (size) => {
    const gallery = await galleryOf(NAMES.slice(0, size));
    const people = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((person) => [person, person, person]);
    const ids = await addEach(
      gallery,
      people.map((person, i) => syntheticFace(person, i + 1)),
    );
    const before = await decisionsOf(gallery);

    const report = await gallery.selfTrain({ labeler });
    expect(verdictsOf(report, ids)).toEqual(people.map((person) => (person < size ? NAMES[person] : 'low-score')));
    expect(await gallery.unlabeled()).toEqual(ids.slice(3 * size));
    const after = await decisionsOf(gallery);
    expect(after.map(({ name }) => name)).toEqual(before.map(({ name }) => name));
    expect(after[0].candidates[0].score).toBeGreaterThan(before[0].candidates[0].score);
  });

  test('people enrolled from one and the same photo learn nothing', async () => {
    const gallery = await emptyGallery();
    for (const name of NAMES) await gallery.enroll(name, axis(0), { force: true });
    const ids = await addEach(gallery, [near(0, 0.8, 9)]);
    expect(verdictsOf(await gallery.selfTrain({ labeler }), ids)).toEqual(['ambiguous']);
  });

  test('an empty gallery and an empty pool are no error', async () => {
    const gallery = await emptyGallery();
    expect(await gallery.selfTrain({ labeler })).toMatchObject({ learned: [], refused: [] });
    const [id] = await gallery.addUnlabeled(axis(0));
    expect((await gallery.selfTrain({ labeler })).refused).toEqual([{ id, name: null, reason: 'low-score' }]);
  });
});

describe('the guards', () => {
  test('say why each face was refused', async () => {
    const gallery = await adaAlone();
    await gallery.enroll('Bea', axis(1));
    const hopeless = { embedding: near(0, 0.9, 5), quality: { score: 0.05, problems: ['blurry'] } };
    const ids = await addEach(gallery, [hopeless, near(0, 0.4, 6), near(0, 0.707, 1), near(0, 0.99, 7)]);
    expect(verdictsOf(await gallery.selfTrain(), ids)).toEqual(['low-quality', 'low-score', 'ambiguous', 'redundant']);
  });

  test('give one face of a picture to a person', async () => {
    const gallery = await adaAlone();
    const ids = await gallery.addUnlabeled([near(0, 0.7, 5), near(0, 0.9, 6)]);
    expect(verdictsOf(await gallery.selfTrain(), ids)).toEqual(['ambiguous', 'Ada']);
  });

  test('keep at most 16 samples a person, with the unusual ones among them', async () => {
    const gallery = await adaAlone();
    const usual = Array.from({ length: 40 }, (_, i) => near(0, 0.9, 10 + i));
    const ids = await addEach(gallery, [...usual, near(0, 0.7, 5)]);
    const { learned } = await gallery.selfTrain();
    expect(learned).toHaveLength(16);
    expect(learned.map(({ id }) => id)).toContain(ids.at(-1));
  });

  test.each([1, 10, 50])('let no blend walk a member into a stranger, training every %i steps', async (period) => {
    const gallery = await adaAlone({ maxUnlabeled: period });
    for (let step = 1; step <= 50; step++) {
      await gallery.addUnlabeled(near(0, Math.cos((step * Math.PI) / 100), 1));
      if (step % period === 0) await gallery.selfTrain();
    }
    expect((await gallery.recognize(axis(1))).name).toBe(null);
    expect((await gallery.recognize(near(0, 0.8, 9))).name).toBe('Ada');
  });

  test('let no blend reach a stranger who resembles the member a little', async () => {
    const gallery = await adaAlone();
    const ids = await addEach(gallery, [near(0, 0.8, 5)]);
    for (let step = 1; step <= 20; step++) await gallery.addUnlabeled(near(0, 1 - 0.03 * step, 1));
    expect((await gallery.selfTrain()).learned.map(({ id }) => id)).toEqual(ids);
    expect((await gallery.recognize(near(0, 0.4, 1))).name).toBe(null);
  });

  test("tell a look-alike from the member's own faces", async () => {
    const gallery = await adaAlone();
    const own = await addEach(gallery, [near(0, 0.85, 5), near(0, 0.85, 6)]);
    await addEach(gallery, [turned(0.58, 10), turned(0.56, 11), turned(0.52, 12), turned(0.5, 13)]);
    expect((await gallery.selfTrain()).learned.map(({ id }) => id)).toEqual(own);
  });

  test('do not let one lucky face bring in a frequent stranger', async () => {
    const gallery = await adaAlone();
    const visits = Array.from({ length: 100 }, (_, i) => turned(0.44, 10 + i));
    await addEach(gallery, [turned(0.58, 8), ...visits]);
    expect((await gallery.selfTrain()).learned).toEqual([]);
    expect((await gallery.recognize(turned(0.44, 150))).name).toBe(null);
  });
});

describe('a track', () => {
  const frames = (track, faces) => faces.map((embedding) => ({ embedding, track }));

  test('proves the turned views that one frame could not', async () => {
    const faces = [near(0, 0.9, TURNED), turned(0.42, 10), turned(0.4, 11), turned(0.41, 12)];
    const namedAfter = async (pool) => {
      const gallery = await adaAlone();
      await addEach(gallery, pool);
      await gallery.selfTrain();
      return (await gallery.recognize(turned(0.4, 13))).name;
    };
    expect(await namedAfter(faces)).toBe(null);
    expect(await namedAfter(frames(1, faces))).toBe('Ada');
  });

  test('proves nothing across a cut', async () => {
    const gallery = await adaAlone();
    const ids = await addEach(gallery, frames(1, [near(0, 0.9, 5), near(0, 0.4, 6)]));
    expect(verdictsOf(await gallery.selfTrain(), ids)).toEqual(['Ada', 'low-score']);
  });

  test('that shows two members teaches nothing', async () => {
    const gallery = await adaAlone();
    await gallery.enroll('Bea', axis(1));
    const ids = await addEach(gallery, frames(1, [near(0, 0.9, 5), near(1, 0.9, 6)]));
    expect(verdictsOf(await gallery.selfTrain(), ids)).toEqual(['inconsistent', 'inconsistent']);
  });
});

describe('what was learned', () => {
  test('stays as it is when the same pool is used again', async () => {
    const gallery = await galleryOf(NAMES);
    await learnFrom(gallery, [0, 1, 2, 7]);
    const once = await stateOf(gallery);
    expect(await gallery.selfTrain()).toMatchObject({ learned: [], withdrawn: [] });
    expect(await stateOf(gallery)).toEqual(once);
  });

  test('is left out by enrolledOnly and undone by unlearnAll, exactly', async () => {
    const gallery = await galleryOf(NAMES);
    const before = await decisionsOf(gallery);
    await learnFrom(gallery, [0, 1, 2]);
    expect(await decisionsOf(gallery)).not.toEqual(before);
    expect(await gallery.recognize(syntheticFace(0, 99), { enrolledOnly: true })).toEqual(before[0]);
    await gallery.unlearn('Bea');
    expect((await gallery.people()).map(({ learned }) => learned)).toEqual([3, 0, 3, 0, 0, 0]);
    await gallery.unlearnAll();
    expect(await decisionsOf(gallery)).toEqual(before);
  });

  test.each([10, 1])('is taken back once its real owner enrols, with a pool of %i', async (maxUnlabeled) => {
    const gallery = await adaAlone({ maxUnlabeled });
    const [id] = await gallery.addUnlabeled(near(0, 0.58, 1));
    await gallery.selfTrain();
    await gallery.addUnlabeled(axis(5));
    await gallery.enroll('Sister', near(0, 0.2, 1), { force: true });
    expect((await gallery.selfTrain()).withdrawn).toEqual([{ id, name: 'Ada' }]);
    expect(await gallery.samples('Ada')).toHaveLength(1);
  });

  test('names nobody on the word of a doubtful sample alone, until that is confirmed', async () => {
    const gallery = await adaAlone();
    const [id] = await gallery.addUnlabeled(near(0, 0.58, 5));
    await gallery.selfTrain();
    const likeTheSample = near(0, 0.39, 5);
    expect(await gallery.recognize(likeTheSample)).toMatchObject({
      status: 'uncertain',
      candidates: [{ name: 'Ada' }],
    });
    await gallery.confirm(id);
    expect((await gallery.recognize(likeTheSample)).name).toBe('Ada');
  });

  test('does not stop the stranger whom it mistook from enrolling', async () => {
    const gallery = await adaAlone();
    await gallery.addUnlabeled(near(0, 0.58, 5));
    await gallery.selfTrain();
    expect(await codeOf(gallery.enroll('Sister', near(0, 0.39, 5)))).toBe('resolved');
  });

  test('can be confirmed, and then outlasts unlearning', async () => {
    const gallery = await adaAlone();
    const [id] = await gallery.addUnlabeled(near(0, 0.8, 5));
    await gallery.selfTrain();
    await gallery.confirm(id);
    await gallery.unlearnAll();
    expect((await gallery.samples('Ada'))[1]).toMatchObject({ id, kind: 'enrolled' });
    expect(await codeOf(gallery.reject(id))).toBe('unknown-sample');
    expect(await gallery.selfTrain()).toMatchObject({ learned: [], refused: [] });
  });

  test('can be rejected, which holds for its near-duplicates and after a rename', async () => {
    const gallery = await adaAlone();
    const ids = await addEach(gallery, [near(0, 0.8, 5), near(0, 0.81, 5)]);
    await gallery.reject((await gallery.selfTrain()).learned[0].id);
    await gallery.rename('Ada', 'Ada L.');
    ids.push(...(await gallery.addUnlabeled(near(0, 0.79, 5))));
    expect(verdictsOf(await gallery.selfTrain(), ids)).toEqual(['rejected', 'rejected', 'rejected']);
  });
});

describe('a run', () => {
  test('reports rising progress, and shows nothing until it is done', async () => {
    const gallery = await galleryOf(NAMES);
    await gallery.addUnlabeled(syntheticFace(0, 1));
    const seen = [];
    await gallery.selfTrain({
      onProgress: async (progress) => seen.push([progress, (await gallery.people())[0].learned]),
    });
    expect([seen[0], seen.at(-1)]).toEqual([
      [0, 0],
      [1, 0],
    ]);
    expect(seen).toEqual(seen.toSorted(([a], [b]) => a - b));
    expect((await gallery.people())[0].learned).toBe(1);
  });

  test.each([0, 1])('aborted at a progress of %i changes nothing', async (moment) => {
    const gallery = await galleryOf(NAMES);
    await gallery.addUnlabeled(syntheticFace(0, 1));
    const before = await stateOf(gallery);
    const controller = new AbortController();
    const onProgress = (progress) => progress === moment && controller.abort();
    expect(await codeOf(gallery.selfTrain({ signal: controller.signal, onProgress }))).toBe('aborted');
    expect(await stateOf(gallery)).toEqual(before);
  });

  test('follows someone who is renamed meanwhile', async () => {
    const gallery = await adaAlone();
    await gallery.addUnlabeled(near(0, 0.8, 5));
    const onProgress = (progress) => progress === 1 && gallery.rename('Ada', 'Ada L.');
    expect((await gallery.selfTrain({ onProgress })).learned).toMatchObject([{ name: 'Ada L.' }]);
  });
});

test('a full pool drops near-duplicates first, and then the oldest', async () => {
  const gallery = await emptyGallery({ maxUnlabeled: 3 });
  const ids = await addEach(gallery, [axis(0), axis(1), near(1, 0.99, 9), axis(2)]);
  expect(await gallery.unlabeled()).toEqual([ids[0], ids[2], ids[3]]);
  const [newest] = await gallery.addUnlabeled(axis(3));
  expect(await gallery.unlabeled()).toEqual([ids[2], ids[3], newest]);
});

test('a pool keeps only the latest few of the same view from a camera', async () => {
  const gallery = await emptyGallery();
  const visits = Array.from({ length: 10 }, (_, i) => ({ embedding: near(0, 0.99, 10 + i), track: i + 1 }));
  const ids = await addEach(gallery, visits);
  expect(await gallery.unlabeled()).toEqual(ids.slice(-4));
});
