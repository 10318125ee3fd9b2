// Compares self-training on PCA, LDA and SDA in the paper's three settings, over seeded splits.
import { seededRandom } from '../../tests/support/random.js';
import { heading } from '../support/report.js';
import { labeled, percentRight, vectorsOf } from './faces.js';
import { withVectors } from './pixels.js';

const SETTINGS = ['transductive', 'semi-supervised', 'single-image'];
const METHODS = {
  PCA: { projection: 'pca' },
  LDA: { projection: 'lda' },
  'SDA, k = 5': { projection: 'sda' },
  'SDA, k = 2': { projection: 'sda', neighbors: 2 },
};

/** Of each person's photos in a seeded order, `labels` are labelled, `unlabeled` are not, and the rest are unseen. */
function split(photos, seed, { labels, unlabeled }) {
  const random = seededRandom(seed);
  const shuffled = photos.map((photo) => ({ ...photo, key: random() })).sort((a, b) => a.key - b.key);
  const people = Object.values(Object.groupBy(shuffled, ({ person }) => person));
  const part = (from, to) => people.flatMap((own) => own.slice(from, to));
  return { train: part(0, labels), pool: part(labels, labels + unlabeled), unseen: part(labels + unlabeled) };
}

/** The percentages right, on the unlabelled photos and on the unseen ones. */
async function score(toolkit, { train, pool, unseen }, options) {
  const model = await toolkit.selfTrain(...labeled(train), vectorsOf(pool), options);
  return [percentRight(model.labels, pool), percentRight(model.classify(vectorsOf(unseen)).labels, unseen)];
}

/** A percentage for each of `SETTINGS`. The first two score one run. */
async function scoreSettings(toolkit, photos, seed, sizes, options) {
  const several = await score(toolkit, split(photos, seed, sizes.several), options);
  const [, single] = await score(toolkit, split(photos, seed, sizes.single), options);
  return [...several, single];
}

function meanAndDeviation(values) {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / Math.max(1, values.length - 1);
  return `${mean.toFixed(1)} ± ${Math.sqrt(variance).toFixed(1)}`;
}

const line = (title, cells) => console.log(`  ${title.padEnd(26)}${cells.map((cell) => cell.padStart(18)).join('')}`);

async function compareOn(toolkit, name, photos, splits, sizes) {
  const { several, single } = sizes;
  heading(
    `${name}: ${several.labels} labelled and ${several.unlabeled} unlabelled photos a person ` +
      `(single-image: 1 and ${single.unlabeled}); mean ± standard deviation of ${splits} splits`,
  );
  line('', SETTINGS);
  for (const [method, options] of Object.entries(METHODS)) {
    for (const [stage, maxRounds] of [['before', 0], ['self-trained']]) {
      const runs = [];
      for (let seed = 1; seed <= splits; seed++) {
        runs.push(await scoreSettings(toolkit, photos, seed, sizes, { ...options, maxRounds }));
      }
      const cells = SETTINGS.map((_, setting) => meanAndDeviation(runs.map((run) => run[setting])));
      line(`${method}, ${stage}`, cells);
    }
  }
}

/** Every other option is at its default. */
export async function compareSettings(toolkit, { orl, yale }, splits) {
  await compareOn(toolkit, 'ORL 23x28', withVectors(orl, 23, 28), splits, {
    several: { labels: 2, unlabeled: 5 },
    single: { labels: 1, unlabeled: 6 },
  });
  await compareOn(toolkit, 'Yale B 14x16', withVectors(yale, 14, 16), splits, {
    several: { labels: 5, unlabeled: 20 },
    single: { labels: 1, unlabeled: 24 },
  });
}
