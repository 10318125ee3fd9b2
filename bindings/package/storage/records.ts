// Moves a gallery's records in and out of WebAssembly as gallery files.
import type { Gallery } from '#wasm/core.js';
import type { Core } from '../runtime/core.ts';
import { FamiliarError } from '../runtime/errors.ts';

/** For each name that a write touches, a file of that person, or null if they are removed. */
export type Change = [name: string, file: Uint8Array | null][];

export class Records {
  readonly #core: Core;
  readonly #gallery: Gallery;
  readonly #embedder: string;

  constructor(core: Core, gallery: Gallery, embedder: string) {
    this.#core = core;
    this.#gallery = gallery;
    this.#embedder = embedder;
  }

  /** A file of one person, or of everyone. */
  file(name?: string): Uint8Array<ArrayBuffer> {
    return this.#core.call((module) =>
      name === undefined
        ? module.everyoneAsFile(this.#gallery, this.#embedder)
        : module.personAsFile(this.#gallery, this.#embedder, name),
    ) as Uint8Array<ArrayBuffer>;
  }

  /** Stages the people of a file, merged with those of their names or in their place. Returns the names. */
  stageFile(file: Uint8Array, { merge }: { merge: boolean }): string[] {
    const people = this.#core.call((module) => module.stageFile(this.#gallery, this.#embedder, file, merge));
    try {
      // To the C++, metadata is any text.
      for (const [, metadata] of people) JSON.parse(metadata);
    } catch (cause) {
      throw new FamiliarError('damaged-gallery', "A person's metadata is not JSON.", { cause });
    }
    return people.map(([name]) => name);
  }

  stageRemoval(name: string): void {
    this.#core.call((module) => module.stageRemoval(this.#gallery, name));
  }

  stageRemovalOfAll(): void {
    this.#core.call((module) => module.stageRemovalOfAll(this.#gallery));
  }

  staged(): Change {
    return this.#core.call((module) => module.stagedAsFiles(this.#gallery, this.#embedder));
  }

  /** Runs `stage` and commits what it staged. If it throws, nothing has changed. */
  async apply<T>(stage: () => T | Promise<T>): Promise<T> {
    let result: T;
    try {
      result = await stage();
    } catch (error) {
      this.#core.call(() => this.#gallery.discard());
      throw error;
    }
    try {
      this.#core.call(() => this.#gallery.commit());
    } catch (error) {
      throw this.#core.stop(error);
    }
    return result;
  }
}
