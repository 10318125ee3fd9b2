// The protocols whose figures the classifiers must reproduce.
// A row has the `reference` figure, from NumPy and scikit-learn on the same vectors, and any `published` one. Its figure
// may be `within` so many points of the reference, and with `orBetter` any amount above it.
import { labeled, vectorsOf } from './faces.js';
import { Generator } from './generator.js';
import { withCoveredVectors, withVectors } from './pixels.js';

const REGRESSION = { within: 0.5 };
const SPARSE = { within: 1 };
const ITERATED = { within: 3, orBetter: true };

function orlRegression(toolkit, orl) {
  const { train, probes } = Object.groupBy(withVectors(orl, 5, 10), ({ shot }) => (shot < 5 ? 'train' : 'probes'));
  const fit = () => toolkit.lrc(...labeled(train));
  return [{ title: 'ORL 5x10, first five: LRC', reference: 93, published: 93.5, ...REGRESSION, fit, probes }];
}

function yaleSubsets(toolkit, yale) {
  const subsets = Object.groupBy(withVectors(yale, 20, 20), ({ subset }) => subset);
  const fit = () => toolkit.lrc(...labeled(subsets[1]));
  return [
    { subset: 2, reference: 100, published: 100 },
    { subset: 3, reference: 100, published: 100 },
    { subset: 4, reference: 83.5, published: 83.3 },
    { subset: 5, reference: 32.8, published: 33.6 },
  ].map(({ subset, ...figures }) => {
    return { title: `Yale B 20x20, subset ${subset}: LRC`, ...figures, ...REGRESSION, fit, probes: subsets[subset] };
  });
}

function yaleHalves(toolkit, yale) {
  const order = new Generator().permutation(yale.length);
  const { 0: train, 1: probes } = Object.groupBy(withVectors(yale, 21, 24), (_, i) => order[i] % 2);
  const fit = () => toolkit.src(...labeled(train), { penalty: 0.002 });
  const title = 'Yale B 21x24, random half: SRC';
  return [{ title, reference: 97.2, published: 97.5, ...SPARSE, fit, probes, raced: 'Yale B, SRC, random half' }];
}

function yaleOcclusion(toolkit, yale) {
  const lit = yale.filter(({ subset }) => subset <= 2);
  const tested = yale.filter(({ subset }) => subset === 3).filter((_, i) => i % 4 === 0);
  const [train, probes] = [withVectors(lit, 42, 48), withCoveredVectors(tested, 42, 48, 0.3)];
  const row = (method, options) => {
    return {
      title: `Yale B 42x48, 30 % covered: ${method}`,
      fit: () => toolkit.src(...labeled(train), options),
      probes,
    };
  };
  return [
    { ...row('SRC', { penalty: 0.002 }), reference: 72.8, ...SPARSE },
    { ...row('SRC with identity', { occlusion: true }), reference: 99.1, published: 98.5, ...ITERATED },
  ];
}

function yaleOnePhoto(toolkit, yale) {
  const roleOf = ({ person, angle }) => (person >= 28 ? 'generic' : angle === 0 ? 'train' : 'probes');
  const { generic, train, probes } = Object.groupBy(withVectors(yale, 28, 32), roleOf);
  const elrc = (options) => () =>
    toolkit.elrc(...labeled(train), toolkit.variantDictionary(...labeled(generic)), options);
  return [
    { method: 'LRC', reference: 40.6, fit: () => toolkit.lrc(...labeled(train)) },
    { method: 'ELRC quasi-inverse', reference: 64.6, fit: elrc({ solver: 'quasi-inverse' }) },
    {
      method: 'ELRC ridge 0.001',
      reference: 68.4,
      fit: elrc({ ridge: 0.001 }),
      raced: 'Yale B, one photo, ELRC ridge',
    },
    { method: 'ELRC SVD rank 50', reference: 65.4, fit: elrc({ solver: 'svd', rank: 50 }) },
  ].map(({ method, ...row }) => ({ title: `Yale B 28x32, one photo: ${method}`, ...row, ...REGRESSION, probes }));
}

function orlOnePhoto(toolkit, orl) {
  const roleOf = ({ shot }) => (shot === 0 ? 'train' : shot < 7 ? 'unlabeled' : 'probes');
  const { train, unlabeled, probes } = Object.groupBy(withVectors(orl, 23, 28), roleOf);
  const selfTrained = (neighbors, reference) => ({
    title: `ORL 23x28, one photo: SDA + SRC self-training, k = ${neighbors}`,
    fit: () => toolkit.selfTrain(...labeled(train), vectorsOf(unlabeled), { neighbors }),
    raced: `ORL, one photo, self-trained, ${neighbors}`,
    reference,
    ...ITERATED,
  });
  return [
    { title: 'ORL 23x28, one photo: SRC', reference: 64.2, ...SPARSE, fit: () => toolkit.src(...labeled(train)) },
    selfTrained(5, 82.5),
    selfTrained(2, 86.7),
  ].map((row) => ({ ...row, probes }));
}

/** `raced` begins the line on which the reference script prints its own time for the row. */
export function* protocols(toolkit, { orl, yale }) {
  yield* orlRegression(toolkit, orl);
  for (const rows of [yaleSubsets, yaleHalves, yaleOcclusion, yaleOnePhoto]) yield* rows(toolkit, yale);
  yield* orlOnePhoto(toolkit, orl);
}
