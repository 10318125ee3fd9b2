// Enrols the sample people from one photo, self-trains on their other photos, and marks the results by the true labels.
import type { Face, Recognizer, SampleId } from 'familiar-faces';
import { type Condition, degrade } from './conditions.ts';
import { type SamplePerson, TEST_PHOTOS } from './sample-set.ts';

export type Mark = 'enrolled' | 'unlabeled' | 'learned' | 'right' | 'missed' | 'wrong';

/** One photo. `person` is the true label, which the recognizer sees only for an enrolled photo. */
export interface Trial {
  person: SamplePerson;
  role: 'enroll' | 'unlabeled' | 'test';
  photo: ImageData;
  mark?: Mark;
  face?: Face;
  sampleId?: SampleId;
}

export class Experiment {
  readonly trials: Trial[];
  readonly #recognizer: Recognizer;
  readonly #condition: Condition;

  constructor(recognizer: Recognizer, people: SamplePerson[], condition: Condition) {
    this.#recognizer = recognizer;
    this.#condition = condition;
    this.trials = people.flatMap((person) =>
      person.photos.map((photo, index): Trial => {
        if (index === 0 && person.isMember) return { person, role: 'enroll', photo };
        const role = index < person.photos.length - TEST_PHOTOS ? 'unlabeled' : 'test';
        return { person, role, photo };
      }),
    );
  }

  /** Enrols, fills the unlabelled pool and tests, calling `onTrial` as each photo is done. */
  async prepare(onTrial: (trial: Trial) => void): Promise<void> {
    const recognizer = this.#recognizer;
    await recognizer.forgetAll();
    for (const trial of this.withRole('enroll')) {
      await recognizer.enroll(trial.person.name, trial.photo, { force: true });
      onTrial(Object.assign(trial, { mark: 'enrolled' }));
    }
    for (const trial of this.withRole('test')) {
      trial.photo = degrade(trial.photo, this.#condition);
      [trial.face] = await recognizer.recognize(trial.photo);
      onTrial(Object.assign(trial, { mark: judge(trial, trial.face) }));
    }
    for (const trial of this.withRole('unlabeled')) {
      trial.photo = degrade(trial.photo, this.#condition);
      [trial.sampleId] = await recognizer.addUnlabeled(trial.photo);
      onTrial(Object.assign(trial, { mark: 'unlabeled' }));
    }
  }

  async train(onProgress: (progress: number) => void): Promise<void> {
    const { learned } = await this.#recognizer.selfTrain({ labeler: 'sda-src', onProgress });
    for (const trial of this.withRole('unlabeled')) {
      const label = learned.find(({ id }) => id === trial.sampleId);
      if (label) trial.mark = label.name === trial.person.name ? 'learned' : 'wrong';
    }
    await this.#test();
  }

  async undo(): Promise<void> {
    await this.#recognizer.unlearnAll();
    for (const trial of this.withRole('unlabeled')) trial.mark = 'unlabeled';
    await this.#test();
  }

  withRole(role: Trial['role']): Trial[] {
    return this.trials.filter((trial) => trial.role === role);
  }

  async #test(): Promise<void> {
    for (const trial of this.withRole('test')) {
      const [face] = trial.face ? await this.#recognizer.recognize(trial.face) : [];
      trial.mark = judge(trial, face);
    }
  }
}

/** For a stranger, no name is the right answer. */
function judge({ person }: Trial, face: Face | undefined): Mark {
  const name = face?.name ?? null;
  if (name === null) return person.isMember ? 'missed' : 'right';
  return name === person.name ? 'right' : 'wrong';
}
