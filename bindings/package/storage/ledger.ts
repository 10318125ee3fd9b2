// The one way to change a gallery's people: writes run one at a time, and each happens in full or not at all.
import type { Gallery } from '#wasm/core.js';
import type { LearnerOptions } from '../gallery/types.ts';
import type { Core } from '../runtime/core.ts';

export interface LedgerOptions extends LearnerOptions {
  /** The identity of what made the vectors. */
  embedder: string;
}

export class Ledger {
  readonly #core: Core;
  readonly #gallery: Gallery;

  private constructor(core: Core, gallery: Gallery) {
    this.#core = core;
    this.#gallery = gallery;
  }

  /** `gallery` is empty. */
  static async open(core: Core, gallery: Gallery, _options: LedgerOptions): Promise<Ledger> {
    return new Ledger(core, gallery);
  }

  /** Runs `stage`, which stages a change in the gallery, and commits that. If it throws, nothing has changed. */
  async write<T>(stage: () => T): Promise<T> {
    try {
      const result = stage();
      this.#core.call(() => this.#gallery.commit());
      return result;
    } catch (error) {
      this.#core.call(() => this.#gallery.discard());
      throw error;
    }
  }

  /** Waits for the writes that have begun. */
  async close(): Promise<void> {}
}
