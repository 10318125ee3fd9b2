// Measures self-training on pools that could lead it astray.
import { seededRandom } from '../../tests/support/random.js';
import { figure, heading, share } from '../support/report.js';
import { MOST_STRANGERS } from './club.js';
import { addToPool, enrollMembers, ratesOf, ratesOver, recognizeProbes, runClub, withRole } from './protocol.js';
import { blend, meanDirection } from './vectors.js';

const FREQUENT_STRANGERS = 20;
const FREQUENT_FACES = 200;
const BLENDS = 100;
const BLEND_STEPS = 40;
const OPEN_DOOR_DRAWS = 10;

function byPerson(rows) {
  return Map.groupBy(
    rows.filter(({ face }) => face),
    ({ person }) => person,
  );
}

function printStrangers(label, outcomes) {
  figure(label, ratesOf(outcomes).strangers, { unit: '%', digits: 2, atMost: MOST_STRANGERS });
}

async function countNamed(gallery, rows) {
  let count = 0;
  for (const { face } of rows) count += (await gallery.recognize(face)).name ? 1 : 0;
  return count;
}

/** LFW has too few photos of anyone, so these add to the person's mean how other people's photos differ from theirs. */
function manyFacesOf(photos, donors, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const meanOf = (rows) => meanDirection(rows.map(({ face }) => face.embedding));
  const mean = meanOf(photos);
  return Array.from({ length: FREQUENT_FACES }, () => {
    const donor = pick(donors);
    const embedding = blend([
      [0.85, mean],
      [1, pick(donor).face.embedding],
      [-0.85, meanOf(donor)],
    ]);
    return { person: photos[0].person, face: { embedding } };
  });
}

async function measureFrequentStranger(gallery, rows) {
  const random = seededRandom(2);
  const frequent = [...byPerson(rows).values()].filter(({ length }) => length > 20);
  const strangers = [];
  const named = { before: 0, after: 0, of: 0 };
  for (const photos of frequent.slice(0, FREQUENT_STRANGERS)) {
    const club = rows.filter(({ person }) => person !== photos[0].person);
    const unseen = withRole(photos, 'member');
    await enrollMembers(gallery, club);
    named.before += await countNamed(gallery, unseen);
    await addToPool(gallery, manyFacesOf(withRole(photos, 'unlabeled'), frequent, random));
    await gallery.selfTrain();
    named.after += await countNamed(gallery, unseen);
    named.of += unseen.length;
    strangers.push(...(await recognizeProbes(gallery, withRole(club, 'stranger'))).strangers);
  }
  printStrangers(`${FREQUENT_FACES} faces of one stranger: strangers named`, { members: [], strangers });
  share("  that stranger's other photos named before", named.before, named.of);
  share('  and after', named.after, named.of);
}

/** A gallery of one is the easiest to lead: its threshold is the lowest, and nobody competes for the faces. */
async function measureBlends(gallery, rows, runsPerBlend) {
  const members = withRole(rows, 'enroll').filter(({ face }) => face);
  const targets = [...byPerson(withRole(rows, 'stranger')).values()].filter(({ length }) => length > 1);
  let captured = 0;
  for (const [i, photos] of targets.slice(0, BLENDS).entries()) {
    await enrollMembers(gallery, [members[i]]);
    const before = await countNamed(gallery, photos);
    for (let step = 1; step <= BLEND_STEPS; step++) {
      const along = step / BLEND_STEPS;
      await gallery.addUnlabeled(
        blend([
          [1 - along, members[i].face.embedding],
          [along, photos[0].face.embedding],
        ]),
      );
      if (step % (BLEND_STEPS / runsPerBlend) === 0) await gallery.selfTrain();
    }
    if ((await countNamed(gallery, photos)) > before) captured++;
  }
  const label = `A member blended into a stranger, ${runsPerBlend} run(s): strangers named`;
  share(label, captured, BLENDS, { atMost: 0 });
}

/**
 * A quarter of the members are never enrolled, and so are strangers who keep coming. Another quarter never come, and so
 * have no faces of their own to hold their place.
 */
function openDoorClub(rows, random) {
  const lots = new Map(withRole(rows, 'enroll').map(({ person }) => [person, Math.floor(4 * random())]));
  return rows.flatMap((row) => {
    const [isRegular, isAbsent] = [0, 1].map((lot) => lots.get(row.person) === lot);
    if (isRegular && row.role === 'member') return { ...row, role: 'stranger' };
    const isLeftOut = (isRegular && row.role === 'enroll') || (isAbsent && row.role === 'unlabeled');
    return isLeftOut || row.role === 'stranger' ? [] : row;
  });
}

export async function measureOpenDoor(learner, conditions) {
  heading(`Strangers who keep coming and members who never do, over ${OPEN_DOOR_DRAWS} draws`);
  for (const [condition, rows] of Object.entries(conditions)) {
    const random = seededRandom(3);
    const runs = [];
    for (let draw = 0; draw < OPEN_DOOR_DRAWS; draw++) runs.push(await runClub(learner, openDoorClub(rows, random)));
    const [before, after] = ['before', 'after'].map((stage) => ratesOver(runs, stage));
    const percent = { unit: '%', digits: 2 };
    figure(`${condition}: those strangers named, one photo`, before.strangers, percent);
    figure(`${condition}: those strangers named, self-trained`, after.strangers, percent);
    figure(`${condition}: members named wrongly, self-trained`, after.misnamed, percent);
  }
}

export async function measureHostilePools(gallery, rows) {
  heading('Pools that could mislead');
  const members = new Set(withRole(rows, 'enroll').map(({ person }) => person));
  const pool = withRole(rows, 'unlabeled').filter(({ person }) => !members.has(person));
  const { after, labels } = await runClub(gallery, rows, { pool });
  printStrangers('Strangers only: strangers named', after);
  share('  faces learned', labels.length, pool.length, { digits: 2 });

  await measureFrequentStranger(gallery, rows);
  await measureBlends(gallery, rows, 1);
  await measureBlends(gallery, rows, BLEND_STEPS);
}
