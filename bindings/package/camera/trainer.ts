// Runs self-training in the background whenever new samples have come and enough time has passed.
import type { Learner } from '../gallery/types.ts';
import type { TrackedFace } from '../recognizer/types.ts';
import type { Emit, LearnOptions } from './types.ts';

/** After a run, rest for this many times its length, so that a large gallery cannot keep the processor busy. */
const REST_RATIO = 4;

export class Trainer {
  readonly #learner: Learner;
  readonly #emit: Emit;
  readonly #options: LearnOptions;
  #running: AbortController | undefined;
  #hasNewSamples = false;
  #finishedMs = performance.now();
  #tookMs = 0;

  constructor(learner: Learner, emit: Emit, options: LearnOptions) {
    this.#learner = learner;
    this.#emit = emit;
    this.#options = options;
  }

  /** Called for each frame. Frames are the only clock, so nothing runs while the video does not. */
  update(faces: TrackedFace[]): void {
    this.#hasNewSamples ||= faces.some((face) => face.sampleId !== undefined);
    const restMs = Math.max(this.#options.intervalMs ?? 5000, REST_RATIO * this.#tookMs);
    if (this.#hasNewSamples && !this.#running && performance.now() - this.#finishedMs >= restMs) void this.#run();
  }

  /** Drops the run in progress, if there is one. */
  abort(): void {
    this.#running?.abort();
  }

  async #run(): Promise<void> {
    const { signal } = (this.#running = new AbortController());
    const startedMs = performance.now();
    this.#hasNewSamples = false;
    try {
      // A run that finished despite an abort has changed the gallery, so it is reported all the same.
      this.#emit('trained', await this.#learner.selfTrain({ labeler: this.#options.labeler, signal }));
    } catch (error) {
      this.#hasNewSamples = true;
      if (!signal.aborted) this.#emit('error', error as Error);
    }
    this.#finishedMs = performance.now();
    this.#tookMs = this.#finishedMs - startedMs;
    this.#running = undefined;
  }
}
