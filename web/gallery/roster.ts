// The visitor's gallery as the page shows it: each person with their samples, and what was refused for them.
import type { Recognizer, Sample, TrainingReport } from 'familiar-faces';
import { codeOf } from '../ui/wording.ts';
import type { OpenGallery } from './open.ts';
import { type LiveSamples, Thumbnails } from './thumbnails.ts';

export interface Member {
  name: string;
  samples: Sample[];
  refused: TrainingReport['refused'];
}

export class Roster {
  readonly recognizer: Recognizer;
  readonly thumbnails: Thumbnails;
  members: Member[] = [];
  unlabeledCount = 0;
  readonly #deleteAll: () => Promise<void>;
  readonly #listeners: Record<'change' | 'wipe', (() => unknown)[]> = { change: [], wipe: [] };
  #refused: TrainingReport['refused'] = [];
  #refreshing: Promise<unknown> = Promise.resolve();

  constructor({ recognizer, saved, deleteAll }: OpenGallery) {
    this.#deleteAll = deleteAll;
    this.recognizer = recognizer;
    this.thumbnails = new Thumbnails(saved);
    // Another tab may have changed the gallery.
    addEventListener('focus', () => void this.refresh());
  }

  /** `wipe` comes before everything is deleted, for each view to let go of the faces that it holds. */
  on(type: 'change' | 'wipe', listener: () => unknown): void {
    this.#listeners[type].push(listener);
  }

  /** Makes a change and shows the outcome. */
  async change<T>(work: (recognizer: Recognizer) => Promise<T>): Promise<T> {
    const result = await work(this.recognizer);
    await this.refresh();
    return result;
  }

  async wipe(): Promise<void> {
    await Promise.all(this.#listeners.wipe.map((listener) => Promise.resolve(listener())));
    await this.change(this.#deleteAll);
  }

  showReport(report: TrainingReport): Promise<void> {
    this.#refused = report.refused;
    return this.refresh();
  }

  /** Refreshes run in turn, so that an older one never has the last word. */
  refresh(): Promise<void> {
    const refreshed = this.#refreshing.then(() => this.#load());
    this.#refreshing = refreshed.catch(() => {});
    return refreshed;
  }

  async #load(): Promise<void> {
    const { people, unlabeled } = await this.thumbnails.match(() => this.#list());
    const pool = new Set(unlabeled);
    const refused = Map.groupBy(
      this.#refused.filter(({ id }) => pool.has(id)),
      ({ name }) => name,
    );
    this.members = people.map((person) => ({ ...person, refused: refused.get(person.name) ?? [] }));
    this.unlabeledCount = unlabeled.length;
    for (const listener of this.#listeners.change) listener();
  }

  async #list(): Promise<LiveSamples & { people: Omit<Member, 'refused'>[] }> {
    const { recognizer } = this;
    try {
      const unlabeled = await recognizer.unlabeled();
      const people = await Promise.all(
        (await recognizer.people()).map(async ({ name }) => ({ name, samples: await recognizer.samples(name) })),
      );
      return { people, unlabeled, inGallery: people.flatMap(({ samples }) => samples.map(({ id }) => id)) };
    } catch (error) {
      // Someone was renamed or forgotten between two of the calls.
      if (codeOf(error) === 'unknown-person') return this.#list();
      throw error;
    }
  }
}
