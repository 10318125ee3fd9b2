// Runs a recognizer on a video's frames from `start` to `stop`, and keeps the camera's state.
import type { Recognizer } from '../recognizer/types.ts';
import { FamiliarError } from '../runtime/errors.ts';
import { checkLearn } from './arguments.ts';
import { capture } from './capture.ts';
import type { DeviceEvents } from './device.ts';
import { Emitter } from './emitter.ts';
import { followFrames } from './frames.ts';
import { Trainer } from './trainer.ts';
import type { Camera, CameraEvents, CameraState, LearnOptions, WatchOptions } from './types.ts';
import { Visits } from './visits.ts';

/** Gives the video something to play, until the signal aborts. */
type OpenSource = (events: DeviceEvents, signal: AbortSignal) => Promise<void>;

/** One stretch from `start` to `stop`. */
interface Run {
  controller: AbortController;
  started: Promise<void>;
}

let streams = 0;

export class Watcher implements Camera {
  readonly #recognizer: Recognizer;
  readonly #video: HTMLVideoElement;
  readonly #openSource: OpenSource;
  readonly #events = new Emitter();
  readonly #visits: Visits;
  readonly #stream = `camera ${++streams}`;
  #trainer: Trainer | undefined;
  #run: Run | undefined;
  #state: CameraState = 'stopped';

  constructor(recognizer: Recognizer, video: HTMLVideoElement, options: WatchOptions, openSource: OpenSource) {
    this.#recognizer = recognizer;
    this.#video = video;
    this.#openSource = openSource;
    this.#visits = new Visits(this.#events.emit, options.leaveAfterMs ?? 1000);
    this.setLearn(options.learn ?? false);
  }

  get state(): CameraState {
    return this.#state;
  }

  start(): Promise<void> {
    if (this.#run) return this.#run.started;
    const controller = new AbortController();
    const started = this.#open(controller.signal);
    this.#run = { controller, started };
    this.#setState('starting');
    return started;
  }

  stop(): void {
    this.#run?.controller.abort(new FamiliarError('aborted', 'The camera was stopped before it had started.'));
    this.#run = undefined;
    this.#trainer?.abort();
    this.#setState('stopped');
  }

  setLearn(learn: boolean | LearnOptions): void {
    checkLearn(learn);
    this.#trainer?.abort();
    this.#trainer = learn ? new Trainer(this.#recognizer, this.#events.emit, learn === true ? {} : learn) : undefined;
  }

  on<Type extends keyof CameraEvents>(type: Type, listener: (event: CameraEvents[Type]) => void): () => void {
    return this.#events.on(type, listener);
  }

  async #open(signal: AbortSignal): Promise<void> {
    const conditions = { connected: true, flowing: false };
    const update = (change?: Partial<typeof conditions>) => {
      const { connected, flowing } = Object.assign(conditions, change);
      if (signal.aborted) return;
      this.#setState(!connected ? 'disconnected' : document.hidden ? 'hidden' : flowing ? 'running' : 'waiting');
    };
    const failed = (error: Error) => {
      if (signal.aborted) return;
      this.stop();
      this.#events.emit('error', error);
    };

    try {
      // A permission prompt cannot be withdrawn, so `stop` does not wait for its answer.
      await Promise.race([
        this.#openSource({ connected: (connected) => update({ connected, flowing: false }), failed }, signal),
        new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))),
      ]);
      signal.throwIfAborted();
    } catch (error) {
      if (!signal.aborted) this.stop();
      throw error;
    }

    document.addEventListener('visibilitychange', () => update(), { signal });
    const frame = () => this.#process(signal).catch(failed);
    followFrames(this.#video, { frame, flowing: (flowing) => update({ flowing }) }, signal);
    update();
  }

  async #process(signal: AbortSignal): Promise<void> {
    const isRunning = () => !signal.aborted && this.#state === 'running';
    if (!isRunning()) return;
    const timeMs = performance.now();
    const still = await capture(this.#video);
    if (!still) return;
    try {
      const learn = this.#trainer !== undefined;
      const faces = await this.#recognizer.track(still.image, { timeMs, learn, stream: this.#stream });
      // Any listener may stop the camera.
      if (isRunning()) this.#events.emit('frame', { faces, ...still, elapsedMs: performance.now() - timeMs });
      if (isRunning()) this.#visits.update(faces, timeMs);
      if (isRunning()) this.#trainer?.update(faces);
    } finally {
      still.image.close();
    }
  }

  #setState(state: CameraState): void {
    if (state === this.#state) return;
    this.#state = state;
    // Nobody can be said to be in view while there are no frames.
    if (state !== 'running') this.#visits.endAll();
    if (state === this.#state) this.#events.emit('state', state);
  }
}
