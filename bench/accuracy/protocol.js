// The steps and the figures of the club protocol, for a recognizer or a gallery.

export function withRole(rows, role) {
  return rows.filter((row) => row.role === role);
}

/** Empties the learner and enrols the members. The protocol fixes each one's photo, so a poor one is forced. */
export async function enrollMembers(learner, rows) {
  await learner.forgetAll();
  for (const { person, photo, face } of withRole(rows, 'enroll')) {
    if (face) await learner.enroll(person, photo ?? face, { force: true });
  }
}

/** Adds the rows' faces as unlabelled ones. Returns the row of each sample id. */
export async function addToPool(learner, rows) {
  const rowOf = new Map();
  for (const row of rows) {
    if (row.face) rowOf.set((await learner.addUnlabeled(row.face, { tag: row.person }))[0], row);
  }
  return rowOf;
}

/** The probes' results, from `decide(face)`. `score` is the best candidate's, and `right` says if that is the person. */
export async function probe(rows, decide) {
  const outcomesOf = async (role) => {
    const outcomes = [];
    for (const { person, face } of withRole(rows, role)) {
      const decision = face && [await decide(face)].flat()[0];
      const best = decision?.candidates[0];
      outcomes.push({ named: Boolean(decision?.name), right: best?.name === person, score: best?.score ?? -Infinity });
    }
    return outcomes;
  };
  return { members: await outcomesOf('member'), strangers: await outcomesOf('stranger') };
}

export function recognizeProbes(learner, rows) {
  return probe(rows, (face) => learner.recognize(face));
}

/** The probes' results from one photo each, and after self-training on `pool`. */
export async function runClub(learner, rows, { pool = withRole(rows, 'unlabeled'), labeler } = {}) {
  await enrollMembers(learner, rows);
  const before = await recognizeProbes(learner, rows);
  const rowOf = await addToPool(learner, pool);
  const { learned } = await learner.selfTrain({ labeler });
  const labels = learned.map(({ id, name }) => ({ ...rowOf.get(id), label: name }));
  return { before, after: await recognizeProbes(learner, rows), labels };
}

export function percent(items, holds) {
  return (100 * items.filter(holds).length) / items.length;
}

/** In percent, at default settings. */
export function ratesOf({ members, strangers }) {
  return {
    named: percent(members, ({ named, right }) => named && right),
    misnamed: percent(members, ({ named, right }) => named && !right),
    strangers: percent(strangers, ({ named }) => named),
  };
}

/** The rates at a stage, `before` or `after`, of the probes of several runs together. */
export function ratesOver(runs, stage) {
  const pooled = (role) => runs.flatMap((run) => run[stage][role]);
  return ratesOf({ members: pooled('members'), strangers: pooled('strangers') });
}

/** The percentage of members missed at the threshold that `rate` of the strangers pass. */
export function missedAt({ members, strangers }, rate) {
  const threshold = strangers.map(({ score }) => score).sort((a, b) => b - a)[Math.floor(rate * strangers.length)];
  return percent(members, ({ right, score }) => !right || score <= threshold);
}
