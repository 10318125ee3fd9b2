// Remembers varied looks at one person, in memory, and keeps their scores up to date with the gallery.
import type { Face, Recognizer } from 'familiar-faces';

export interface Look {
  face: Face;
  /** The score from the enrolled photos alone. */
  alone: number;
  now: number;
}

/** Of looks whose scores are this close, only the latest is kept. That bounds them, and keeps the rare ones. */
const STEP = 0.01;

export class Looks {
  readonly #recognizer: Recognizer;
  readonly #name: string;
  readonly #byStep = new Map<number, Look>();

  constructor(recognizer: Recognizer, name: string) {
    this.#recognizer = recognizer;
    this.#name = name;
  }

  hardestFirst(): Look[] {
    return [...this.#byStep.values()].sort((a, b) => a.alone - b.alone);
  }

  async add(face: Face): Promise<Look | undefined> {
    const look = await this.#score(face);
    if (look) this.#byStep.set(Math.round(look.alone / STEP), look);
    return look;
  }

  async rescore(): Promise<void> {
    await Promise.all(
      [...this.#byStep.values()].map(async (look) => Object.assign(look, await this.#score(look.face))),
    );
  }

  async #score(face: Face): Promise<Look | undefined> {
    const [alone, now] = await Promise.all(
      [true, false].map(async (enrolledOnly) => {
        const [decision] = await this.#recognizer.recognize(face, { enrolledOnly });
        return decision?.candidates.find(({ name }) => name === this.#name)?.score;
      }),
    );
    return alone === undefined || now === undefined ? undefined : { face, alone, now };
  }
}
