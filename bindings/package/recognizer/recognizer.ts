// The recognizer: the face pipeline in front of the learner.
import type { FacePipeline, Sighting } from '#wasm/core.js';
import { GalleryLearner, type OpenGallery, openGallery } from '../gallery/learner.ts';
import type {
  EnrollOptions,
  ImportOptions,
  RecognizeOptions,
  SampleId,
  SuggestOptions,
  Tag,
} from '../gallery/types.ts';
import { check, checkOptions, invalid } from '../runtime/arguments.ts';
import type { Core } from '../runtime/core.ts';
import { BUILT_IN_EMBEDDER } from '../runtime/embedder.ts';
import { disposedError } from '../runtime/errors.ts';
import type { Binary } from '../runtime/options.ts';
import { copyOf, type Description, descriptionOf, largestFirst, subjectOf } from './faces.ts';
import { loadPipeline } from './load.ts';
import { PictureLoader } from './pictures.ts';
import { isFace } from './sources.ts';
import { type Stream, Streams } from './streams.ts';
import type {
  DetectOptions,
  Face,
  ImageSource,
  Recognizer,
  RecognizerOptions,
  TrackedFace,
  TrackOptions,
  UnlabeledFace,
} from './types.ts';

const DETECT_OPTIONS = { minFaceSize: 'number', anyOrientation: 'boolean' } as const;

function checkKey(name: string, key: unknown): void {
  check(['undefined', 'string', 'number'].includes(typeof key), name, key, 'a string or a number');
}

function uncalibrated(): Error {
  const cure =
    'Fit one with calibrate() to the embeddings that recognize() returns, and pass it to createRecognizer().';
  return invalid(`embedder.bin is not the built-in embedder, so it needs a calibration of its own. ${cure}`);
}

interface Setup {
  binary: Binary;
  defaults: DetectOptions;
  /** Without a calibration faces are described, so that one can be fitted, but never compared. */
  calibrated: boolean;
}

/** Each of these keeps the core's memory or a frame alive. */
interface Parts {
  pipeline: FacePipeline;
  pictures: PictureLoader;
  streams: Streams;
}

class FaceRecognizer extends GalleryLearner<Description & { tag?: Tag }> implements Recognizer {
  readonly #core: Core;
  readonly #setup: Setup;
  #parts: Parts | undefined;

  constructor(open: OpenGallery, pipeline: FacePipeline, setup: Setup) {
    super(open);
    const { core, gallery } = open;
    const streams = new Streams(() => core.call(() => pipeline.createTracker(gallery))!);
    this.#core = core;
    this.#setup = setup;
    this.#parts = { pipeline, pictures: new PictureLoader(core, pipeline), streams };
  }

  async enroll(
    name: string,
    photo: ImageSource | Face,
    options: EnrollOptions & DetectOptions = {},
  ): Promise<SampleId> {
    this.#requireCalibration();
    const subject = this.#describe(photo, options, { mirrored: true }).then((faces) =>
      subjectOf(largestFirst(faces), options.force),
    );
    return this.enrollObservation(name, subject, options);
  }

  async recognize(photo: ImageSource | Face | Face[], options: RecognizeOptions & DetectOptions = {}): Promise<Face[]> {
    const faces = await this.#describe(photo, options);
    if (!this.#setup.calibrated)
      return faces.map((face) => ({ ...face, status: 'unknown', name: null, candidates: [] }));
    return this.decide(faces, options).map((decision, i) => ({ ...faces[i]!, ...decision }));
  }

  async addUnlabeled(
    photo: ImageSource | Face | Face[],
    options: { tag?: Tag } & DetectOptions = {},
  ): Promise<SampleId[]> {
    this.#requireCalibration();
    checkOptions(options, {});
    const { tag } = options;
    checkKey('tag', tag);
    const faces = await this.#describe(photo, options);
    return this.addObservations(
      faces,
      faces.map((face) => ({ ...face, ...(tag !== undefined && { tag }) })),
    );
  }

  async track(frame: ImageSource, options: TrackOptions = {}): Promise<TrackedFace[]> {
    this.#requireCalibration();
    checkOptions(options, { timeMs: 'number', learn: 'boolean' });
    const { timeMs = performance.now(), learn = false, stream: key } = options;
    checkKey('stream', key);
    const search = this.#search(options);
    return this.#live.pictures.with(frame, () => {
      const stream = this.#live.streams.use(key);
      const sightings = this.#core.call(() => this.#live.pipeline.track(stream.tracker, ...search, timeMs, learn));
      return largestFirst(this.#name(sightings, stream));
    });
  }

  async suggestPeople(options?: SuggestOptions): Promise<{ faces: UnlabeledFace[] }[]> {
    return (await this.groups(options)).map((group) => ({
      faces: group.map(({ id, detail }) => ({
        ...structuredClone(detail),
        ...this.decide([detail])[0]!,
        sampleId: id,
      })),
    }));
  }

  async info(): Promise<{ binary: Binary; embedder: string }> {
    return { binary: this.#setup.binary, embedder: this.#core.call(() => this.#live.pipeline.embedderIdentity()) };
  }

  override async import(file: Uint8Array | ArrayBuffer, options?: ImportOptions): Promise<void> {
    this.#requireCalibration();
    await super.import(file, options);
  }

  override async forgetAll(): Promise<void> {
    await super.forgetAll();
    this.#parts?.streams.clear();
  }

  override async dispose(): Promise<void> {
    await super.dispose();
    this.#parts = undefined;
  }

  get #live(): Parts {
    if (!this.#parts) throw disposedError();
    return this.#parts;
  }

  /** Those of a picture come largest first. */
  async #describe(
    photo: ImageSource | Face | Face[],
    options: DetectOptions,
    { mirrored = false } = {},
  ): Promise<Description[]> {
    const search = this.#search(options);
    if (Array.isArray(photo)) return Array.from(photo, copyOf);
    if (isFace(photo)) return [copyOf(photo)];
    const sightings = await this.#live.pictures.with(photo, () =>
      this.#core.call(() => this.#live.pipeline.describe(...search, mirrored)),
    );
    return largestFirst(sightings.map(descriptionOf));
  }

  #search(options: DetectOptions): [minFaceSize: number | undefined, anyOrientation: boolean] {
    checkOptions(options, DETECT_OPTIONS);
    const { defaults } = this.#setup;
    return [options.minFaceSize ?? defaults.minFaceSize, options.anyOrientation ?? defaults.anyOrientation ?? false];
  }

  /** Decides on each track's pooled evidence, and pools the faces that the tracker chose to keep. */
  #name(sightings: Sighting[], stream: Stream): TrackedFace[] {
    const decisions = this.decide(
      sightings.map((sighting) => ({
        embedding: sighting.evidence,
        quality: descriptionOf(sighting).quality,
        previousName: stream.names.get(sighting.stretch),
      })),
    );
    stream.names = new Map(sightings.map(({ stretch }, i) => [stretch, decisions[i]!.name]));

    const kept = sightings.filter(({ keep }) => keep);
    const observations = kept.map((sighting) => ({ ...descriptionOf(sighting), track: sighting.stretch }));
    const ids = kept.length > 0 ? this.addObservations(observations, observations.map(copyOf)) : [];
    return sightings.map((sighting, i) => ({
      ...descriptionOf(sighting),
      ...decisions[i]!,
      trackId: sighting.track,
      ...(sighting.keep && { sampleId: ids[kept.indexOf(sighting)] }),
    }));
  }

  #requireCalibration(): void {
    if (!this.#setup.calibrated) throw uncalibrated();
  }
}

/** Loads the networks, and the gallery if `storage` names one. */
export async function createRecognizer(options: RecognizerOptions = {}): Promise<Recognizer> {
  checkOptions(options, DETECT_OPTIONS);
  const { core, binary, pipeline } = await loadPipeline(options);
  const { minFaceSize, anyOrientation } = options;
  core.call((module) => module.checkMinFaceSize(minFaceSize));
  const embedder = core.call(() => pipeline.embedderIdentity());
  const calibrated = embedder === BUILT_IN_EMBEDDER || options.calibration !== undefined;
  if (!calibrated && options.storage !== undefined) throw uncalibrated();
  const dimension = core.call(() => pipeline.dimension());
  const fitted = options.calibration?.center?.length ?? dimension;
  check(fitted === dimension, 'calibration.center.length', fitted, `the embedder's dimension, which is ${dimension}`);

  const open = await openGallery(core, { ...options, embedder });
  return new FaceRecognizer(open, pipeline, { binary, defaults: { minFaceSize, anyOrientation }, calibrated });
}
