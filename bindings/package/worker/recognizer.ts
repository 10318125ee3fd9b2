// A recognizer whose methods run in a worker of its own.
import { proxy, transfer } from 'comlink';
import type { SelfTrainOptions, TrainingReport } from '../gallery/types.ts';
import type { Face, ImageSource, Recognizer, RecognizerOptions } from '../recognizer/types.ts';
import { checkOptions, checkSignal } from '../runtime/arguments.ts';
import { resolveAssets } from '../runtime/assets.ts';
import { disposedError } from '../runtime/errors.ts';
import { Connection } from './connection.ts';
import { copyImage, copyOf } from './copies.ts';
import type { Step } from './service.ts';

/** The method of this name in the worker. `imageAt` says which of its arguments is an image, if one is. */
function forward<Name extends keyof Recognizer>(connection: Connection, name: Name, imageAt = -1): Recognizer[Name] {
  const method = (...args: unknown[]) =>
    connection.call(
      async () => {
        const values = args.map((value, place) => (place === imageAt ? undefined : copyOf(value)));
        if (imageAt < 0) return values;
        const { value, moved } = await copyImage(args[imageAt] as ImageSource | Face | Face[]);
        values[imageAt] = value;
        return transfer(values, moved);
      },
      (service, values) => service.invoke(name, values),
    );
  return method as Recognizer[Name];
}

async function selfTrain(connection: Connection, options: SelfTrainOptions = {}): Promise<TrainingReport> {
  checkOptions(options, { onProgress: 'function', signal: 'object' });
  const { onProgress, signal, ...plain } = options;
  checkSignal(signal);
  let failure: { thrown: unknown } | undefined;
  const step: Step = async (progress) => {
    try {
      if (!signal?.aborted) await onProgress?.(progress);
    } catch (thrown) {
      failure = { thrown };
    }
    return !failure && !signal?.aborted;
  };
  try {
    return await connection.call(
      () => copyOf(plain),
      (service, copied) => service.selfTrain(copied, proxy(step)),
    );
  } catch (error) {
    throw failure ? failure.thrown : error;
  }
}

/** The same as `createRecognizer` of the main entry, but all the work happens in a Web Worker, until `dispose`. */
export async function createRecognizer(options: RecognizerOptions = {}): Promise<Recognizer> {
  checkOptions(options, {});
  // In the worker, a relative URL would be relative to its script.
  const copied = copyOf({ ...options, assets: resolveAssets(options.assets) });
  const connection = new Connection();
  try {
    await connection.call(
      () => copied,
      (service) => service.start(copied),
    );
  } catch (error) {
    connection.end(disposedError);
    throw error;
  }

  let disposing: Promise<void> | undefined;
  return {
    enroll: forward(connection, 'enroll', 1),
    recognize: forward(connection, 'recognize', 0),
    addUnlabeled: forward(connection, 'addUnlabeled', 0),
    track: forward(connection, 'track', 0),
    suggestPeople: forward(connection, 'suggestPeople'),
    info: forward(connection, 'info'),
    selfTrain: (training) => selfTrain(connection, training),
    people: forward(connection, 'people'),
    samples: forward(connection, 'samples'),
    unlabeled: forward(connection, 'unlabeled'),
    confirm: forward(connection, 'confirm'),
    reject: forward(connection, 'reject'),
    unlearn: forward(connection, 'unlearn'),
    unlearnAll: forward(connection, 'unlearnAll'),
    forget: forward(connection, 'forget'),
    forgetAll: forward(connection, 'forgetAll'),
    rename: forward(connection, 'rename'),
    setMetadata: forward(connection, 'setMetadata'),
    export: forward(connection, 'export'),
    import: forward(connection, 'import'),
    dispose: () => (disposing ??= connection.close()),
  };
}
