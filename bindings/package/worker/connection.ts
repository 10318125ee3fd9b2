// Starts a worker, sends it calls in the order that they were made, and settles every one of them however it ends.
import { type Remote, wrap } from 'comlink';
import { disposedError, FamiliarError, reasonOf } from '../runtime/errors.ts';
import { keepErrorCodes } from './errors.ts';
import type { Service } from './service.ts';

function startFailure(reason: string): FamiliarError {
  const cure =
    "Serve the package's worker-thread.js and its chunks from the page's origin, and allow worker-src 'self'.";
  return new FamiliarError('asset-failed', `Could not start the worker (${reason}). ${cure}`);
}

function startWorker(): Worker {
  if (!('Worker' in globalThis)) {
    throw new FamiliarError('unsupported', "There are no Web Workers here. In Node, import 'familiar-faces' itself.");
  }
  try {
    // Bundlers follow a worker only if they see this exact form.
    return new Worker(new URL('./worker-thread.js', import.meta.url), { type: 'module' });
  } catch (error) {
    throw startFailure(reasonOf(error));
  }
}

export class Connection {
  readonly #worker = startWorker();
  readonly #service = wrap<Service>(this.#worker);
  /** Comlink would leave these calls waiting forever once the worker is gone. */
  readonly #unanswered = new Set<(error: unknown) => void>();
  /** Settles when all calls so far are on their way. */
  #sent: Promise<unknown> = Promise.resolve();
  #ended: (() => FamiliarError) | undefined;

  constructor() {
    keepErrorCodes();
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(() => startFailure(event.message || 'its script did not load'));
    };
  }

  /** Calls `send` when what `prepare` gives is ready and all earlier calls have been sent. */
  call<Prepared, Result>(
    prepare: () => Prepared | Promise<Prepared>,
    send: (service: Remote<Service>, prepared: Prepared) => Promise<Result>,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended();
      const preparing = Promise.resolve(prepare());
      const earlier = this.#sent;
      const ready = Promise.all([preparing, earlier]);
      this.#unanswered.add(reject);
      void ready
        .then(([prepared]) => send(this.#service, prepared))
        .then(resolve, reject)
        .finally(() => this.#unanswered.delete(reject));
      this.#sent = Promise.allSettled([ready, earlier]).then(() => {});
    });
  }

  /** Refuses further calls, lets the recognizer finish its writes, and stops the worker. */
  async close(): Promise<void> {
    const disposing = this.call(
      () => [],
      (service, none) => service.invoke('dispose', none),
    );
    this.#ended = disposedError;
    // A worker that has failed has nothing left to finish.
    await disposing.catch(() => {});
    this.end(disposedError);
  }

  /** Stops the worker. Calls that are under way, and all later ones, fail with what `refusal` makes. */
  end(refusal: () => FamiliarError): void {
    this.#ended = refusal;
    this.#worker.terminate();
    for (const reject of this.#unanswered) reject(refusal());
    this.#unanswered.clear();
  }
}
