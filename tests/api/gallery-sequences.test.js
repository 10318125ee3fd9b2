// Seeded random sequences of operations, against a model that only keeps lists of sample ids.
import { expect, test } from 'vitest';
import { codeOf, decisionsOf, emptyGallery } from '../support/galleries.js';
import { seededRandom } from '../support/random.js';
import { syntheticFace } from '../support/synthetic-faces.js';

const NAMES = ['Ada', 'Ben', 'Cy', '__proto__', '<b>Zoë</b>'];
const MAX_LEARNED = 16;

/** Name to `{ enrolled, learned, metadata }`. Each method returns what the gallery's should: an error code or nothing. */
class Model {
  people = new Map();

  enroll(name, id, metadata) {
    if (!this.people.has(name)) this.people.set(name, { enrolled: [], learned: [] });
    this.people.get(name).enrolled.push(id);
    this.people.get(name).metadata = metadata;
  }

  learn({ learned, withdrawn }) {
    for (const { name, id } of withdrawn)
      this.people.get(name).learned = this.people.get(name).learned.filter((own) => own !== id);
    for (const { name, id } of learned) this.people.get(name).learned.push(id);
  }

  rename(from, to) {
    if (!this.people.has(from)) return 'unknown-person';
    if (from === to) return;
    if (this.people.has(to)) return 'name-taken';
    this.people.set(to, this.people.get(from)).delete(from);
  }

  forget(name) {
    if (!this.people.delete(name)) return 'unknown-person';
  }

  unlearn(name) {
    if (!this.people.has(name)) return 'unknown-person';
    this.people.get(name).learned = [];
  }

  ownerOf(id) {
    return [...this.people].find(([, { enrolled, learned }]) => [...enrolled, ...learned].includes(id))?.[0];
  }

  merge(saved) {
    const before = Object.assign(new Model(), { people: structuredClone(this.people) });
    for (const [name, record] of saved) {
      const isFree = (id) => (before.ownerOf(id) ?? name) === name;
      if (!record.enrolled.some(isFree)) continue;
      const present = this.people.get(name) ?? { enrolled: [], learned: [] };
      const united = (kind) => [...new Set([...present[kind], ...record[kind].filter(isFree)])];
      this.people.set(name, { enrolled: united('enrolled'), learned: united('learned'), metadata: record.metadata });
    }
  }
}

async function expectToMatch(gallery, model) {
  const actual = new Map();
  for (const { name, metadata, enrolled, learned } of await gallery.people()) {
    const samples = await gallery.samples(name);
    const ids = (wanted) => new Set(samples.filter(({ kind }) => kind === wanted).map(({ id }) => id));
    actual.set(name, { enrolled: ids('enrolled'), learned: ids('learned'), metadata });
    expect([enrolled, learned]).toEqual([ids('enrolled').size, ids('learned').size]);
    expect(learned).toBeLessThanOrEqual(MAX_LEARNED);
  }
  const expected = [...model.people].map(([name, { enrolled, learned, metadata }]) => [
    name,
    { enrolled: new Set(enrolled), learned: new Set(learned), metadata },
  ]);
  expect(actual).toEqual(new Map(expected));
}

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'a gallery follows the model, and its file decides as it does: seed %i',
  async (seed) => {
    const random = seededRandom(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const [gallery, copy, model] = [await emptyGallery(), await emptyGallery(), new Model()];
    const saves = [{ file: await gallery.export(), people: new Map(), decisions: await decisionsOf(gallery) }];
    /** Which synthetic person each sample shows. */
    const shown = new Map();
    const whoIs = (name) => shown.get(model.people.get(name)?.enrolled[0]);
    let photo = 100;
    let learnedInAll = 0;

    const both = async (method, ...args) =>
      expect(await codeOf(gallery[method](...args))).toBe(model[method](...args) ?? 'resolved');
    const operations = {
      async enroll() {
        const name = pick(NAMES);
        const person = whoIs(name) ?? pick([0, 1, 2, 3, 4, 5, 6].filter((free) => !NAMES.map(whoIs).includes(free)));
        const id = await gallery.enroll(name, syntheticFace(person, ++photo), { metadata: { photo }, force: true });
        shown.set(id, person);
        model.enroll(name, id, { photo });
      },
      async learn() {
        for (const person of [whoIs(pick(NAMES)) ?? 6, 7])
          shown.set((await gallery.addUnlabeled(syntheticFace(person, ++photo)))[0], person);
        const report = await gallery.selfTrain();
        for (const { id, name } of report.learned)
          expect(model.people.get(name).enrolled.map((own) => shown.get(own))).toContain(shown.get(id));
        learnedInAll += report.learned.length;
        model.learn(report);
      },
      rename: () => both('rename', pick(NAMES), pick(NAMES)),
      forget: () => both('forget', pick(NAMES)),
      unlearn: () => both('unlearn', pick(NAMES)),
      async export() {
        const people = structuredClone(model.people);
        saves.push({ file: await gallery.export(), people, decisions: await decisionsOf(gallery) });
      },
      async merge() {
        const { file, people } = pick(saves);
        await gallery.import(file);
        model.merge(people);
      },
      async replace() {
        const { file, people, decisions } = pick(saves);
        await gallery.import(file, { replace: true });
        model.people = structuredClone(people);
        expect(await decisionsOf(gallery)).toEqual(decisions);
      },
    };

    for (let step = 0; step < 120; step++) {
      await operations[pick(['enroll', 'enroll', 'learn', 'learn', ...Object.keys(operations)])]();
      await expectToMatch(gallery, model);
      await copy.forgetAll();
      await copy.import(await gallery.export());
      expect(await decisionsOf(gallery)).toEqual(await decisionsOf(copy));
    }
    expect(learnedInAll).toBeGreaterThan(0);
  },
);
