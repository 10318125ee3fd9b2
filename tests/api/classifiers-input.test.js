// Tests that degenerate or wrong input to the classifiers gives the right answer, or an error that names the cause.
import { createClassifiers } from 'familiar-faces/classifiers';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';

const toolkit = await createClassifiers();

const rows = (dimension, ...data) => ({ data, dimension });
const AXES = rows(3, 1, 0, 0, 0, 1, 0);
const NAMES = ['x', 'y'];

const CLASSIFIERS = {
  'LRC by quasi-inverse': (...data) => toolkit.lrc(...data, { solver: 'quasi-inverse' }),
  'LRC by ridge': (...data) => toolkit.lrc(...data, { solver: 'ridge' }),
  'LRC by SVD': (...data) => toolkit.lrc(...data),
  "ELRC with the gallery's own variants": (...data) => toolkit.elrc(...data, toolkit.variantDictionary(...data)),
  'SRC by lasso': (...data) => toolkit.src(...data),
  'SRC with an error bound': (...data) => toolkit.src(...data, { tolerance: 0 }),
  'SRC with occlusion': (...data) => toolkit.src(...data, { occlusion: true }),
};

describe.each(Object.entries(CLASSIFIERS))('%s', (_, fit) => {
  const a = [1, 1, 1, 1, 2, 2];
  const b = [1, -1, 1, -1, 2, -2];
  const zero = [0, 0, 0, 0, 0, 0];

  test('takes one sample, and no probes', () => {
    expect(fit([a], ['a']).classify([a]).labels).toEqual(['a']);
    expect(fit([a], ['a']).classify([])).toMatchObject({ labels: [], residuals: [] });
  });

  test('takes duplicates, and a class of zeros', () => {
    const model = fit([a, a, zero, b, b, zero], ['a', 'a', 'zero', 'b', 'b', 'zero']);
    expect(model.classify([b, a]).labels).toEqual(['b', 'a']);
  });

  test('gives a zero probe no label', () => {
    const { labels, residuals } = fit([a, b], NAMES).classify([zero]);
    expect([labels, [...residuals[0]]]).toEqual([[null], [0, 0]]);
  });
});

test('LRC takes classes that are centred on their own means', () => {
  const centered = rows(4, 0.1, 0.2, 0, 0, 0.3, -0.7, 0, 0, -0.4, 0.5, 0, 0, 0, 0, 1, 0, 0, 0, -1, 0);
  for (const solver of ['quasi-inverse', 'svd']) {
    const { residuals } = toolkit.lrc(centered, [0, 0, 0, 1, 1], { solver }).classify([[3, 4, 12, 0]]);
    expect([...residuals[0]]).toEqual([expect.closeTo(12), expect.closeTo(5)]);
  }
});

test('small degenerate problems at any scale give numbers or a named cause', async () => {
  const random = seededRandom(1);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const trainers = ['pca', 'lda', 'sda'].map((projection) => (samples, labels, probes) => {
    return toolkit.selfTrain(samples, labels, probes, { projection, perRound: 3 });
  });
  const fits = [...Object.values(CLASSIFIERS).map((fit) => (samples, labels) => fit(samples, labels)), ...trainers];
  const outcomes = new Set();
  for (let trial = 0; trial < 150; trial++) {
    const [length, scale] = [pick(1, 2, 3, 8), pick(1e-40, 1e-20, 1, 1, 255, 1e14)];
    const vectors = (count) =>
      Array.from({ length: count }, () => Array.from({ length }, () => scale * pick(-1, 0, 0, 1)));
    const [samples, probes] = [vectors(pick(1, 2, 5, 12)), vectors(3)];
    const labels = samples.map(() => pick(0, 1, 2));
    for (const fit of fits) {
      try {
        const { residuals, concentrations = [] } = (await fit(samples, labels, probes)).classify(probes);
        outcomes.add([...residuals, concentrations].every((row) => row.every(Number.isFinite)) ? 'numbers' : 'NaN');
      } catch (error) {
        outcomes.add(error.code === 'degenerate-data' ? error.code : error.message);
      }
    }
  }
  expect(outcomes).toEqual(new Set(['numbers', 'degenerate-data']));
});

const image = { data: new Uint8Array(16), width: 2, height: 2 };
const faceAt = (...xs) => ({ width: 4, height: 4, face: { landmarks: xs.map((x) => ({ x, y: 1 })) } });
const large = { data: new Float32Array(4097 ** 2), dimension: 4097 };

describe.each(
  Object.entries({
    'invalid-argument': {
      'samples[1][0] is NaN': () => toolkit.lrc([[1], [NaN]], NAMES),
      'probes[0][2] is NaN': () => toolkit.src(AXES, NAMES).classify([[1, 0, NaN]]),
      'variants[0][1] is inf': () => toolkit.elrc(AXES, NAMES, [[0, Infinity, 0]]),
      'unlabeled[0][0] is 9007199254740992': () => toolkit.sda(AXES, NAMES, [[2 ** 53, 0, 0]]),
      'samples[0][1] is null': () => toolkit.pca([[1, null]]),
      'samples[1] has 1 values and samples[0] 2': () => toolkit.pca([[1, 2], [3]]),
      'samples.dimension is 2. It must be a divisor': () => toolkit.pca(rows(2, 1, 2, 3)),
      'probes must be a list of vectors': () => toolkit.lrc(AXES, NAMES).classify(Float32Array.of(1, 0, 0)),
      'The probes have 2 dimensions and the samples have 3': () => toolkit.lrc(AXES, NAMES).classify([[1, 0]]),
      'The variants have 2 dimensions': () => toolkit.elrc(AXES, NAMES, [[1, 0]]),
      'The unlabeled samples have 2 dimensions': () => toolkit.selfTrain(AXES, NAMES, [[1, 0]]),
      'The vectors have 2 dimensions': () => toolkit.pca(AXES).project([[1, 0]]),
      'There are no samples': () => toolkit.src([], []),
      'There are 2 samples and 1 labels': () => toolkit.lda(AXES, ['x']),
      'labels[1] is 0.5': () => toolkit.lrc(AXES, [0, 0.5]),
      'There is no option "lambda"': () => toolkit.src(AXES, NAMES, { lambda: 0.1 }),
      'solver is "qr". It must be one of': () => toolkit.lrc(AXES, NAMES, { solver: 'qr' }),
      'ridge is 0.': () => toolkit.lrc(AXES, NAMES, { ridge: 0 }),
      'rank does not apply to the ridge solver': () => toolkit.elrc(AXES, NAMES, [], { ridge: 1, rank: 2 }),
      'rank is 0': () => toolkit.elrc(AXES, NAMES, [], { rank: 0 }),
      'penalty is NaN': () => toolkit.src(AXES, NAMES, { penalty: NaN }),
      'penalty is -1': () => toolkit.selfTrain(AXES, NAMES, [], { penalty: -1 }),
      'penalty does not apply together': () => toolkit.src(AXES, NAMES, { penalty: 0.1, tolerance: 0.1 }),
      'tolerance does not apply with occlusion': () => toolkit.src(AXES, NAMES, { occlusion: true, tolerance: 0.1 }),
      'neighbors is 0': () => toolkit.sda(AXES, NAMES, [], { neighbors: 0 }),
      'dimensions is 1.5': () => toolkit.pca(AXES, { dimensions: 1.5 }),
      'perRound is 0': () => toolkit.selfTrain(AXES, NAMES, [], { perRound: 0 }),
      'needs a width and a height': () => toolkit.pixelFeatures(image, { width: 4 }),
      'The size is 4 x 5000': () => toolkit.pixelFeatures(image, { width: 4, height: 5000 }),
      'must be five points': () => toolkit.pixelFeatures(image, faceAt(0, 1)),
      'The landmarks give no alignment': () => toolkit.pixelFeatures(image, faceAt(1, 1, 1, 1, 1)),
      'outside the image': () => toolkit.pixelFeatures(image, faceAt(10, 20, 15, 11, 19)),
    },
    'degenerate-data': {
      'The variants span all 3 dimensions': () => toolkit.elrc(AXES, NAMES, rows(3, 1, 0, 0, 0, 1, 0, 0, 0, 1)),
      'Discriminant analysis needs two': () => toolkit.lda(AXES, ['x', 'x']),
      'Self-training needs two': () => toolkit.selfTrain(AXES, ['x', 'x'], []),
      'The classes have the same mean': () => toolkit.lda(rows(1, 0.1, 0.2, -0.3, 1, -1), [0, 0, 0, 1, 1]),
      'No two samples differ': () => toolkit.pca([[1, 2]]),
    },
    'limit-exceeded': { 'the limit is 4096': () => toolkit.pca(large) },
  }),
)('%s', (code, calls) => {
  test.each(Object.entries(calls))('%s', async (cause, call) => {
    await expect(async () => call()).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
  });
});

test('dispose ends every model, also in the middle of self-training', async () => {
  const own = await createClassifiers();
  const [lrc, pca] = [own.lrc(AXES, NAMES), own.pca(AXES)];
  const calls = [
    () => own.selfTrain(AXES, NAMES, AXES, { onRound: () => own.dispose() }),
    () => lrc.classify(AXES),
    () => pca.project(AXES),
    () => own.pixelFeatures(image, { width: 1, height: 1 }),
  ];
  for (const call of calls) await expect(async () => call()).rejects.toMatchObject({ code: 'disposed' });
});
