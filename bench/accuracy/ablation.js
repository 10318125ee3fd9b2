// Measures what each part of the learner is worth, on the held-out half.
import { createGallery } from 'familiar-faces';
import { createClassifiers } from 'familiar-faces/classifiers';
import { heading } from '../support/report.js';
import { isHeldOut } from './halves.js';
import { enrollMembers, missedAt, probe, recognizeProbes, runClub, withRole } from './protocol.js';
import { meanDirection, nearest } from './vectors.js';

/** Each person's embeddings, the enrolled one first. `labels` are rows with the `label` that they were given. */
function embeddingsByName(rows, labels) {
  const people = new Map(withRole(rows, 'enroll').map(({ person, face }) => [person, [face.embedding]]));
  for (const { label, face } of labels) people.get(label)?.push(face.embedding);
  return people;
}

function byCosineToMean(rows, labels) {
  const means = [...embeddingsByName(rows, labels)].map(([name, vectors]) => [name, meanDirection(vectors)]);
  return probe(rows, ({ embedding }) => nearest(means, embedding));
}

async function withGenericPeople(rows, people) {
  const gallery = await createGallery({ genericPeople: [...people.values()] });
  await enrollMembers(gallery, rows);
  return recognizeProbes(gallery, rows).finally(() => gallery.dispose());
}

async function unguardedLabels(rows) {
  const toolkit = await createClassifiers();
  const [enrolled, pool] = [withRole(rows, 'enroll'), withRole(rows, 'unlabeled')];
  const embeddings = (some) => some.map(({ face }) => face.embedding);
  const names = enrolled.map(({ person }) => person);
  const { labels } = await toolkit.selfTrain(embeddings(enrolled), names, embeddings(pool));
  toolkit.dispose();
  return pool.map((row, i) => ({ ...row, label: labels[i] }));
}

async function methodsOn(gallery, allRows) {
  // A probe without a face counts as missed. Any other row without one plays no part.
  const usable = allRows.filter(({ role, face }) => face || role === 'member' || role === 'stranger');
  const rows = usable.filter(isHeldOut);
  const others = usable.filter((row) => !isHeldOut(row));
  const truth = withRole(others, 'unlabeled').map((row) => ({ ...row, label: row.person }));
  const guarded = await runClub(gallery, rows);
  return {
    'Cosine, one photo': guarded.before,
    'ELRC, one photo, generic people': await withGenericPeople(rows, embeddingsByName(others, truth)),
    'ELRC, one photo, learned variants': await withGenericPeople(rows, embeddingsByName(rows, guarded.labels)),
    'Unguarded SDA + SRC labels, cosine to the mean': await byCosineToMean(rows, await unguardedLabels(rows)),
    'Guarded labels, cosine to the mean': await byCosineToMean(rows, guarded.labels),
    'Guarded nearest mean, ELRC (the default)': guarded.after,
    'Guarded SDA + SRC, ELRC': (await runClub(gallery, rows, { labeler: 'sda-src' })).after,
  };
}

/** `conditions` are pairs of a name and its rows. */
export async function measureAblation(gallery, conditions) {
  heading('Ablation on the held-out half: members missed at 1 % / 0.1 % of strangers');
  const table = {};
  for (const [condition, rows] of conditions) {
    for (const [method, outcomes] of Object.entries(await methodsOn(gallery, rows))) {
      const missed = [0.01, 0.001].map((rate) => missedAt(outcomes, rate).toFixed(1));
      (table[method] ??= {})[condition] = missed.join(' / ');
    }
  }
  console.table(table);
}
