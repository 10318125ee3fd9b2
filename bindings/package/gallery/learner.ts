// The learner that a gallery and a recognizer share: it checks arguments, orders calls and drives the core's gallery.
import type { Gallery as CoreGallery } from '#wasm/core.js';
import { check, checkOptions, checkSignal } from '../runtime/arguments.ts';
import type { Core } from '../runtime/core.ts';
import { FamiliarError } from '../runtime/errors.ts';
import { Ledger, type LedgerOptions } from '../storage/ledger.ts';
import { checkName, checkWholeNumber, toCoreCalibration, toCoreObservation, toJson, toPeople } from './arguments.ts';
import type { Observation } from './observation.ts';
import { runInSlices } from './slices.ts';
import type {
  Calibration,
  Decision,
  EnrollOptions,
  ExportOptions,
  ImportOptions,
  Learner,
  Person,
  RecognizeOptions,
  Sample,
  SampleId,
  SelfTrainOptions,
  SuggestOptions,
  TrainingReport,
} from './types.ts';

export interface OpenGallery {
  core: Core;
  gallery: CoreGallery;
  ledger: Ledger;
}

/** Makes a gallery in `core`, with the people of its storage if it has one. */
export async function openGallery(core: Core, options: LedgerOptions): Promise<OpenGallery> {
  checkOptions(options, { falseAcceptRate: 'number', storage: 'string', calibration: 'object' });
  const { falseAcceptRate, maxUnlabeled, calibration, genericPeople = [] } = options;
  if (maxUnlabeled !== undefined) checkWholeNumber('maxUnlabeled', maxUnlabeled);
  const settings = {
    falseAcceptRate,
    maxUnlabeled,
    calibration: calibration && toCoreCalibration(calibration),
    genericPeople: toPeople('genericPeople', genericPeople),
    seed: Number(crypto.getRandomValues(new BigUint64Array(1))[0]! >> 11n),
  };
  const gallery = core.own(core.call((module) => module.createGallery(settings))!);
  return { core, gallery, ledger: await Ledger.open(core, gallery, options) };
}

/** `Detail` is what the owner wants back about each unlabelled face. It is kept as long as the face is in the pool. */
export class GalleryLearner<Detail> implements Learner {
  readonly #core: Core;
  readonly #gallery: CoreGallery;
  readonly #ledger: Ledger;
  readonly #details = new Map<SampleId, Detail>();
  /** Settles when all runs of self-training so far have. */
  #trained: Promise<unknown> = Promise.resolve();

  constructor({ core, gallery, ledger }: OpenGallery) {
    this.#core = core;
    this.#gallery = gallery;
    this.#ledger = ledger;
  }

  /** The one in use, which may be the built-in embedder's. */
  calibration(): Calibration {
    return this.#call((gallery) => gallery.calibration());
  }

  /** Decides on the faces of one picture, so no name goes to two of them. */
  decide(observations: Observation[], options: RecognizeOptions = {}): Decision[] {
    checkOptions(options, { enrolledOnly: 'boolean' });
    const faces = Array.from(observations, toCoreObservation);
    return this.#call((gallery) => gallery.decide(faces, options.enrolledOnly ?? false));
  }

  /** A promised observation is awaited in this write's turn, so later writes cannot overtake it. */
  async enrollObservation(
    name: string,
    observation: Observation | Promise<Observation>,
    options: EnrollOptions = {},
  ): Promise<SampleId> {
    const face =
      observation instanceof Promise
        ? observation.then(toCoreObservation)
        : Promise.resolve(toCoreObservation(observation));
    // It may fail before anything awaits it.
    face.catch(() => {});
    checkName(name);
    checkOptions(options, { force: 'boolean' });
    const { force } = options;
    const metadata = options.metadata === undefined ? undefined : toJson(options.metadata);
    return this.#ledger.write(async () => {
      const ready = await face;
      return this.#call((gallery) => gallery.enroll(name, ready, { force, metadata, now: Date.now() }) as SampleId);
    });
  }

  /** Puts the faces of one picture into the pool. */
  addObservations(observations: Observation[], details: Detail[]): SampleId[] {
    const faces = Array.from(observations, toCoreObservation);
    const ids: SampleId[] = this.#call((gallery) => gallery.addUnlabeled(faces));
    ids.forEach((id, i) => this.#details.set(id, details[i]!));
    this.#dropDetails();
    return ids;
  }

  /** The largest group first, each with its most typical face first. */
  async groups(options: SuggestOptions = {}): Promise<{ id: SampleId; detail: Detail }[][]> {
    checkOptions(options, {});
    const { minFaces = 2 } = options;
    checkWholeNumber('minFaces', minFaces);
    const grouping = this.#call((gallery) => gallery.startGrouping())!;
    try {
      await runInSlices(() => this.#call(() => grouping.advance()));
      const groups: SampleId[][] = this.#call(() => grouping.groups());
      this.#dropDetails();
      return groups
        .map((ids) => ids.filter((id) => this.#details.has(id)).map((id) => ({ id, detail: this.#details.get(id)! })))
        .filter((faces) => faces.length >= Math.max(minFaces, 1));
    } finally {
      this.#call(() => grouping.delete());
    }
  }

  async selfTrain(options: SelfTrainOptions = {}): Promise<TrainingReport> {
    checkOptions(options, { onProgress: 'function', signal: 'object' });
    const { labeler = 'nearest-mean', signal } = options;
    check(labeler === 'nearest-mean' || labeler === 'sda-src', 'labeler', labeler, '"nearest-mean" or "sda-src"');
    checkSignal(signal);
    const report = this.#trained.then(() => this.#train({ ...options, labeler }));
    this.#trained = Promise.allSettled([report]).then(() => {});
    return report;
  }

  async people(): Promise<Person[]> {
    const people: Person[] = this.#call((gallery) => gallery.people());
    for (const person of people) person.metadata = JSON.parse(person.metadata as string);
    return people;
  }

  async samples(name: string): Promise<Sample[]> {
    checkName(name);
    return this.#call((gallery) => gallery.samples(name));
  }

  async unlabeled(): Promise<SampleId[]> {
    return this.#call((gallery) => gallery.unlabeled());
  }

  async confirm(id: SampleId): Promise<void> {
    checkWholeNumber('id', id);
    await this.#write((gallery) => gallery.confirm(id));
  }

  async reject(id: SampleId): Promise<void> {
    checkWholeNumber('id', id);
    await this.#write((gallery) => gallery.reject(id));
  }

  async unlearn(name: string): Promise<void> {
    checkName(name);
    await this.#write((gallery) => gallery.unlearn(name));
  }

  async unlearnAll(): Promise<void> {
    await this.#write((gallery) => gallery.unlearnAll());
  }

  async forget(name: string): Promise<void> {
    checkName(name);
    await this.#write((gallery) => gallery.forget(name));
  }

  async forgetAll(): Promise<void> {
    await this.#write((gallery) => gallery.forgetAll());
  }

  async rename(from: string, to: string): Promise<void> {
    checkName(from, 'from');
    checkName(to, 'to');
    await this.#write((gallery) => gallery.rename(from, to));
  }

  async setMetadata(name: string, metadata: unknown): Promise<void> {
    checkName(name);
    const json = toJson(metadata);
    await this.#write((gallery) => gallery.setMetadata(name, json));
  }

  async export(options: ExportOptions = {}): Promise<Uint8Array> {
    checkOptions(options, { passphrase: 'string' });
    if (options.name !== undefined) checkName(options.name);
    return this.#ledger.export(options);
  }

  async import(file: Uint8Array | ArrayBuffer, options: ImportOptions = {}): Promise<void> {
    checkOptions(options, { replace: 'boolean', passphrase: 'string' });
    const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
    check(ArrayBuffer.isView(bytes) && bytes.BYTES_PER_ELEMENT === 1, 'file', file, 'a Uint8Array or an ArrayBuffer');
    await this.#ledger.import(bytes, options);
    this.#dropDetails();
  }

  async dispose(): Promise<void> {
    await this.#ledger.close();
    this.#details.clear();
    this.#core.dispose();
  }

  async #train({ labeler, onProgress, signal }: SelfTrainOptions): Promise<TrainingReport> {
    const checkSignal = () => {
      if (signal?.aborted) throw new FamiliarError('aborted', 'Self-training was aborted.', { cause: signal.reason });
    };
    // Awaited, because across a worker this is where an abort arrives.
    const report = async (progress: number) => {
      await Promise.resolve(onProgress?.(progress));
      checkSignal();
    };
    checkSignal();
    await report(0);
    // The snapshot waits its turn among the writes, so it holds every enrolment that was asked for before.
    const training = (await this.#write((gallery) => gallery.startTraining(labeler === 'sda-src')))!;
    try {
      await runInSlices(
        () => this.#call(() => training.advance()),
        () => report(this.#call(() => training.progress())),
      );
      await report(1);
      return await this.#write((gallery) => {
        checkSignal();
        return gallery.learn(training, Date.now());
      });
    } finally {
      this.#call(() => training.delete());
    }
  }

  #call<T>(work: (gallery: CoreGallery) => T): T {
    return this.#core.call(() => work(this.#gallery));
  }

  async #write<T>(stage: (gallery: CoreGallery) => T): Promise<T> {
    const result = await this.#ledger.write(() => this.#call(stage));
    this.#dropDetails();
    return result;
  }

  #dropDetails(): void {
    if (this.#details.size === 0) return;
    for (const id of this.#call((gallery) => gallery.takeDropped() as SampleId[])) this.#details.delete(id);
  }
}
