// Tests `familiar-faces/classifiers` on real faces and on problems whose answers are known.
import { createClassifiers } from 'familiar-faces/classifiers';
import { describe, expect, test } from 'vitest';
import { ORL_PEOPLE, orlPhoto } from '../../tools/orl.ts';
import { seededRandom } from '../support/random.js';

const toolkit = await createClassifiers();

/** The given photos of each person. */
async function faces(photos, { width = 23, height = 28 } = {}) {
  const shots = ORL_PEOPLE.flatMap((person) => photos.map((photo) => ({ person, photo })));
  const features = shots.map(({ person, photo }) => toolkit.pixelFeatures(orlPhoto(person, photo), { width, height }));
  return { vectors: await Promise.all(features), labels: shots.map(({ person }) => `person ${person}`) };
}

const shareRight = (found, { labels }) => labels.filter((label, i) => found[i] === label).length / labels.length;
const close = (values, digits = 5) => Array.from(values, (value) => expect.closeTo(value, digits));

const enrolled = await faces([1]);
const pool = await faces([2, 3, 4, 5, 6, 7]);
const unseen = await faces([8, 9, 10]);

describe('classifiers', () => {
  test.each(['lrc', 'src'])('%s names faces from six photos each', (method) => {
    const { labels, residuals } = toolkit[method](pool.vectors, pool.labels).classify(unseen.vectors);
    expect(shareRight(labels, unseen)).toBeGreaterThan(0.9);
    expect(residuals.map((row) => enrolled.labels[row.indexOf(Math.min(...row))])).toEqual(labels);
  });

  test('keep labels as they were given, and take flat arrays', () => {
    const model = toolkit.lrc({ data: Float64Array.of(1, 0, 0, 0, 2, 0, 0, 0, 3), dimension: 3 }, [
      7,
      '7',
      '__proto__',
    ]);
    const { labels, residuals } = model.classify([[0, 3, 4], Int8Array.of(-1, 0, 0), [0, 1, 0]]);
    expect(model.classes).toEqual([7, '7', '__proto__']);
    expect(labels).toEqual(['__proto__', 7, '7']);
    expect([...residuals[0]]).toEqual(close([5, 4, 3]));
  });

  test.each(['mean', 'reference', 'pairs'])('ELRC learns a side light from generic people, by %s', (differences) => {
    const lit = (vector) => vector.map((value, i) => value + (0.1 * (i % 23)) / 23);
    const generic = { vectors: pool.vectors.slice(0, 24), labels: pool.labels.slice(0, 24) };
    const gallery = { vectors: enrolled.vectors.slice(4), labels: enrolled.labels.slice(4) };
    const variants = toolkit.variantDictionary(
      [...generic.vectors, ...generic.vectors.map(lit)],
      [...generic.labels, ...generic.labels],
      { differences },
    );
    const worstFit = (model) => Math.max(...model.classify(gallery.vectors.map(lit)).residuals.map((row, i) => row[i]));
    expect(worstFit(toolkit.lrc(gallery.vectors, gallery.labels))).toBeGreaterThan(0.5);
    for (const solver of ['quasi-inverse', 'ridge', 'svd']) {
      expect(worstFit(toolkit.elrc(gallery.vectors, gallery.labels, variants, { solver }))).toBeLessThan(0.01);
    }
  });

  test('SRC returns codes that meet the error bound', () => {
    const { codes } = toolkit.src(pool.vectors, pool.labels, { tolerance: 0.25 }).classify(unseen.vectors.slice(0, 3));
    const errors = codes.map(({ samples, coefficients }, i) => {
      const fitted = (pixel) => coefficients.reduce((sum, a, k) => sum + a * pool.vectors[samples[k]][pixel], 0);
      return Math.hypot(...unseen.vectors[i].map((value, pixel) => value - fitted(pixel)));
    });
    expect(errors).toEqual(close([0.25, 0.25, 0.25]));
  });

  test('the concentration index is higher for members than for strangers', () => {
    const model = toolkit.src(pool.vectors.slice(0, 42), pool.labels.slice(0, 42), { penalty: 0.01 });
    const mean = (probes) => model.classify(probes).concentrations.reduce((sum, value) => sum + value) / probes.length;
    expect(mean(unseen.vectors.slice(0, 21))).toBeGreaterThan(mean(unseen.vectors.slice(21)) + 0.2);
  });

  test('the identity block absorbs corrupted pixels', () => {
    const random = seededRandom(2);
    const corrupted = unseen.vectors.map((vector) => vector.map((value) => (random() < 0.2 ? 0.5 : value)));
    const classify = (options) => toolkit.src(pool.vectors, pool.labels, options).classify(corrupted);
    const { labels, occlusions } = classify({ occlusion: true });
    expect(shareRight(labels, unseen)).toBeGreaterThan(0.9);
    expect(shareRight(classify({}).labels, unseen)).toBeLessThan(0.7);
    expect([...occlusions[0]].map((value) => value > 0.04)).toEqual([...corrupted[0]].map((value) => value === 0.5));
  });

  test('a model outlives many others, and changes to its inputs', () => {
    const samples = { data: Float32Array.of(1, 0, 0, 1), dimension: 2 };
    const labels = ['x', 'y'];
    const first = toolkit.lrc(samples, labels);
    samples.data.fill(0);
    labels.reverse();
    for (let i = 0; i < 100; i++) toolkit.src([[1, i]], [i]);
    expect(first.classify([[2, 1]]).labels).toEqual(['x']);
  });
});

describe('projections', () => {
  test('PCA finds the line that points lie on', () => {
    const pca = toolkit.pca({ data: [1, 1, 4, 5, 7, 9], dimension: 2 });
    expect([...pca.mean, ...pca.eigenvalues]).toEqual(close([4, 5, 25]));
    expect(pca.directions.map((direction) => [...direction].map(Math.abs))).toEqual([close([0.6, 0.8])]);
    expect(Math.abs(pca.project([[10, 13]])[0][0])).toBeCloseTo(10, 5);
  });

  test('SDA without smoothing is LDA', () => {
    const sda = toolkit.sda(unseen.vectors, unseen.labels, pool.vectors, { alpha: 0, dimensions: 4 });
    expect([...sda.eigenvalues]).toEqual(close(toolkit.lda(unseen.vectors, unseen.labels).eigenvalues.slice(0, 4)));
  });

  test('SDA works on all 10,304 pixels', async () => {
    const size = { width: 92, height: 112 };
    const [train, probes] = [await faces([1, 2, 3], size), await faces([4, 5, 6, 7], size)];
    const sda = toolkit.sda(train.vectors, train.labels, probes.vectors);
    expect(sda.directions.map(({ length }) => length)).toEqual(Array(12).fill(10304));
    const { labels } = toolkit.src(sda.project(train.vectors), train.labels).classify(sda.project(probes.vectors));
    expect(shareRight(labels, probes)).toBeGreaterThan(0.9);
  });
});

describe('self-training', () => {
  const train = (options) => toolkit.selfTrain(enrolled.vectors, enrolled.labels, pool.vectors, options);

  test.each(['pca', 'lda', 'sda'])('on %s improves on one photo', async (projection) => {
    const [before, after] = [await train({ projection, maxRounds: 0 }), await train({ projection })];
    const score = (model) => shareRight(model.classify(unseen.vectors).labels, unseen);
    expect(score(after)).toBeGreaterThan(score(before));
    expect(shareRight(after.labels, pool)).toBeGreaterThan(0.85);
    expect(after.projection.directions).toHaveLength(12);
  });

  test('labels each sample once, and reports each round', async () => {
    const heard = [];
    const { rounds, labels, stopped } = await train({ onRound: (round) => heard.push(round) });
    const promoted = rounds.flatMap((round) => round.promoted).sort((a, b) => a.index - b.index);
    expect(heard).toEqual(rounds);
    expect(promoted.map(({ index, label }) => [index, label])).toEqual([...labels.entries()]);
    expect([stopped, rounds.at(-1).remaining, rounds.at(-1).round]).toEqual(['all-labeled', 0, rounds.length]);
  });

  test("promotes each class's best fits", async () => {
    const { labels, residuals } = (await train({ maxRounds: 0 })).classify(pool.vectors);
    const ranked = [...labels.keys()].sort((a, b) => Math.min(...residuals[a]) - Math.min(...residuals[b]));
    const best = Object.values(Object.groupBy(ranked, (index) => labels[index])).flatMap((own) => own.slice(0, 2));
    const { rounds, stopped, labels: all } = await train({ maxRounds: 1, perRound: 2 });
    expect(rounds[0].promoted.map(({ index }) => index)).toEqual(ranked.filter((index) => best.includes(index)));
    expect(stopped).toBe('max-rounds');
    expect(all).not.toContain(null);
  });

  test('stops at a sample that resembles nothing', async () => {
    const model = await toolkit.selfTrain([[1], [-1], [2], [-2]], ['a', 'b', 'a', 'b'], [[0]]);
    expect(model).toMatchObject({ stopped: 'stalled', labels: [null], rounds: [] });
  });

  test('stops when it is aborted', async () => {
    const controller = new AbortController();
    let rounds = 0;
    const onRound = () => ++rounds === 2 && controller.abort();
    await expect(train({ onRound, signal: controller.signal })).rejects.toMatchObject({ code: 'aborted' });
    expect(rounds).toBe(2);
  });
});

describe('pixel features', () => {
  test('are grey, averaged and of unit length', async () => {
    const data = Uint8Array.of(20, 20, 20, 255, 40, 40, 40, 255, 0, 0, 0, 255, 0, 200, 0, 255);
    const features = await toolkit.pixelFeatures({ data, width: 4, height: 1 }, { width: 2, height: 1 });
    expect([...features]).toEqual(close([30, 58.7].map((value) => value / Math.hypot(30, 58.7))));
  });

  test('of a face do not depend on how it lies in the image', async () => {
    const photo = orlPhoto(5, 1);
    const { width, height } = photo;
    const landmarks = [28, 50, 62, 50, 45, 70, 32, 86, 59, 86].flatMap((x, i, all) =>
      i % 2 ? [] : { x, y: all[i + 1] },
    );
    const words = new Uint32Array(photo.data.buffer);
    const turned = words.map((_, i) => words[(height - 1 - (i % height)) * width + Math.floor(i / height)]);
    const size = { width: 16, height: 20 };
    const upright = await toolkit.pixelFeatures(photo, { ...size, face: { landmarks } });
    const sideways = await toolkit.pixelFeatures(
      { data: new Uint8Array(turned.buffer), width: height, height: width },
      { ...size, face: { landmarks: landmarks.map(({ x, y }) => ({ x: height - y, y: x })) } },
    );
    expect([...sideways]).toEqual(close(upright, 2));
    expect([...(await toolkit.pixelFeatures(photo, size))]).not.toEqual(close(upright, 2));
  });
});
