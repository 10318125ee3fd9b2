// Keeps a tracker for each video stream, and the names that its tracks had in the last frame.
import type { Tracker } from '#wasm/core.js';

/** Past this, the stream that was used longest ago starts afresh. A caller who never reuses a key leaks nothing. */
const MOST_STREAMS = 64;

export interface Stream {
  tracker: Tracker;
  /** By stretch. */
  names: Map<number, string | null>;
}

export class Streams {
  /** In the order of their last use. */
  readonly #streams = new Map<string | number | undefined, Stream>();
  readonly #createTracker: () => Tracker;

  constructor(createTracker: () => Tracker) {
    this.#createTracker = createTracker;
  }

  use(key: string | number | undefined): Stream {
    const stream = this.#streams.get(key) ?? { tracker: this.#createTracker(), names: new Map() };
    this.#streams.delete(key);
    this.#streams.set(key, stream);
    if (this.#streams.size > MOST_STREAMS) this.#drop(this.#streams.keys().next().value);
    return stream;
  }

  clear(): void {
    for (const key of this.#streams.keys()) this.#drop(key);
  }

  #drop(key: string | number | undefined): void {
    this.#streams.get(key)!.tracker.delete();
    this.#streams.delete(key);
  }
}
