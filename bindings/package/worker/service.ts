// The recognizer inside the worker, as the page calls it.
import { releaseProxy, type Remote, transfer } from 'comlink';
import type { SelfTrainOptions, TrainingReport } from '../gallery/types.ts';
import { createRecognizer } from '../recognizer/recognizer.ts';
import type { Recognizer, RecognizerOptions } from '../recognizer/types.ts';

/** Reports progress to the page, which answers whether to go on. */
export type Step = (progress: number) => Promise<boolean>;

export class Service {
  #recognizer!: Recognizer;

  async start(options: RecognizerOptions): Promise<void> {
    this.#recognizer = await createRecognizer(options);
  }

  async invoke(method: keyof Recognizer, args: unknown[]): Promise<unknown> {
    try {
      const result = await (this.#recognizer[method] as (...args: unknown[]) => Promise<unknown>)(...args);
      return result instanceof Uint8Array ? transfer(result, [result.buffer]) : result;
    } finally {
      // These are the page's copies, and they hold graphics memory or a camera's buffer until they are closed.
      for (const sent of args) {
        if (sent instanceof ImageBitmap || ('VideoFrame' in globalThis && sent instanceof VideoFrame)) sent.close();
      }
    }
  }

  /** Training waits for each answer, so an abort takes effect at the same point as it would on one thread. */
  async selfTrain(options: SelfTrainOptions, step: Step): Promise<TrainingReport> {
    const controller = new AbortController();
    const onProgress = async (progress: number) => {
      if (!(await step(progress))) controller.abort();
    };
    try {
      return await this.#recognizer.selfTrain({ ...options, onProgress, signal: controller.signal });
    } finally {
      (step as Remote<Step>)[releaseProxy]();
    }
  }
}
