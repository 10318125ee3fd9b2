// Measures the club: clear and degraded, whole and in smaller galleries.
import { isDeepStrictEqual } from 'node:util';
import { seededRandom } from '../../tests/support/random.js';
import { figure, heading, share } from '../support/report.js';
import { isHeldOut } from './halves.js';
import { addToPool, missedAt, ratesOf, ratesOver, recognizeProbes, runClub, withRole } from './protocol.js';

export const MOST_STRANGERS = 0.2;
const MOST_MISNAMED = 0.2;
/** How many galleries of each size are drawn. */
const DRAWS = new Map([
  [1, 208],
  [4, 52],
  [40, 10],
]);

/** Prints the protocol's figures. Each of `targets` is optional. */
function printOutcomes(stage, outcomes, targets = {}) {
  const { named, misnamed, strangers } = ratesOf(outcomes);
  const percent = { unit: '%', digits: 2 };
  figure(`${stage}: members named`, named, { ...percent, atLeast: targets.named });
  figure(`${stage}: members named wrongly`, misnamed, { ...percent, atMost: targets.misnamed });
  figure(`${stage}: strangers named`, strangers, { ...percent, atMost: targets.strangers });
  figure(`${stage}: missed at 1 % of strangers`, missedAt(outcomes, 0.01), { ...percent, atMost: targets.missed });
}

function printLabels(labels) {
  share('Learned samples of the wrong person', labels.filter((row) => row.label !== row.person).length, labels.length);
}

/** Returns the whole club's outcomes. */
export async function measureClear(recognizer, rows) {
  heading('The held-out half as a club of its own, from the photos');
  const half = await runClub(recognizer, rows.filter(isHeldOut));
  printOutcomes('One photo', half.before);
  printOutcomes('Self-trained', half.after);

  heading('The whole club, from the photos');
  const whole = await runClub(recognizer, rows);
  const safe = { misnamed: MOST_MISNAMED, strangers: MOST_STRANGERS };
  printOutcomes('One photo', whole.before, { ...safe, named: 87, missed: 4 });
  printOutcomes('Self-trained', whole.after, { ...safe, named: 97.5, missed: 0.8 });
  printLabels(whole.labels);

  for (let run = 2; run <= 10; run++) await recognizer.selfTrain();
  printOutcomes('After ten runs', await recognizeProbes(recognizer, rows), { ...safe, named: 97.5 });

  await recognizer.unlearnAll();
  const restored = Object.values(await recognizeProbes(recognizer, rows)).flat();
  const original = Object.values(whole.before).flat();
  const changed = restored.filter((outcome, i) => !isDeepStrictEqual(outcome, original[i]));
  figure('After unlearnAll: scores that differ from the one-photo scores', changed.length, { digits: 0, atMost: 0 });
  return whole;
}

function shuffled(items, random) {
  return items
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

/** The pool stays whole, so the members who are left out are frequent strangers in it. */
export async function measureSizes(recognizer, rows, whole) {
  const random = seededRandom(1);
  const names = withRole(rows, 'enroll').map(({ person }) => person);
  const draws = [...shuffled(names, random), ...shuffled(names, random)];
  for (const [size, count] of DRAWS) {
    heading(`Galleries of ${size}, over ${count} draws`);
    const runs = [];
    for (let draw = 0; draw < count; draw++) {
      const members = new Set(draws.slice(draw * size, (draw + 1) * size));
      const club = rows.filter(({ role, person }) => members.has(person) || role === 'stranger');
      runs.push(await runClub(recognizer, club, { pool: withRole(rows, 'unlabeled') }));
    }
    for (const [stage, title] of Object.entries({ before: 'One photo', after: 'Self-trained' })) {
      const { named, strangers } = ratesOver(runs, stage);
      const atLeast = Number(ratesOf(whole[stage]).named.toFixed(2));
      figure(`${title}: members named`, named, { unit: '%', digits: 2, atLeast });
      figure(`${title}: strangers named`, strangers, { unit: '%', digits: 2, atMost: MOST_STRANGERS });
    }
  }
}

export async function measureDegraded(learner, rows, title, mostMissed) {
  heading(`The whole club, ${title}`);
  const { before, after, labels } = await runClub(learner, rows);
  printOutcomes('One photo', before);
  printOutcomes('Self-trained', after, { misnamed: MOST_MISNAMED, strangers: 0.5, missed: mostMissed });
  printLabels(labels);
  figure('Gain in members named', ratesOf(after).named - ratesOf(before).named, { unit: 'pt', atLeast: 0.1 });
}

function pairsWithin(people) {
  return [...Map.groupBy(people, (person) => person).values()].reduce(
    (sum, { length }) => sum + (length * (length - 1)) / 2,
    0,
  );
}

export async function measureGrouping(recognizer, rows) {
  heading('Grouping the unlabelled photos with nobody enrolled');
  const pool = withRole(rows, 'unlabeled');
  await recognizer.forgetAll();
  await addToPool(recognizer, pool);
  const groups = (await recognizer.suggestPeople()).map(({ faces }) => faces.map(({ tag }) => tag));
  const right = groups.reduce((sum, people) => sum + pairsWithin(people), 0);
  const joined = groups.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
  share('Pairwise precision', right, joined, { atLeast: 99 });
  share('Pairwise recall', right, pairsWithin(pool.map(({ person }) => person)), { atLeast: 90 });
}
