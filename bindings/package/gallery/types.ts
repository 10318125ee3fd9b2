// The public types of the learner, which a gallery and a recognizer share.
import type { LoadOptions } from '../runtime/options.ts';

/** Stable for as long as the sample exists: from the unlabelled pool into a person, and across export and import. */
export type SampleId = number;

/** The caller's own mark for where a face came from, such as a file name. It is never saved. */
export type Tag = string | number;

/** An embedding. Only its direction counts. */
export type Vector = ArrayLike<number>;

export interface Quality {
  /** From 0 to 1. */
  score: number;
  problems: string[];
}

export interface Candidate {
  name: string;
  /** From -1 to 1; higher is surer, across faces too. For a person known from one photo, it is the cosine. */
  score: number;
}

export interface Decision {
  status: 'match' | 'uncertain' | 'unknown' | 'low-quality';
  /** Set only for `match`. */
  name: string | null;
  /** Up to five, best first, whatever the status. */
  candidates: Candidate[];
}

export interface Person {
  name: string;
  /** How many samples the caller vouched for. */
  enrolled: number;
  /** How many samples self-training added. */
  learned: number;
  /** The caller's own JSON value, or null. */
  metadata: unknown;
  /** Milliseconds since 1970. */
  enrolledAt: number;
  /** When the newest learned sample was added, or null if there is none. */
  learnedAt: number | null;
}

export interface Sample {
  id: SampleId;
  kind: 'enrolled' | 'learned';
  addedAt: number;
}

export interface EnrollOptions {
  /** Any JSON value to keep with the person, such as a display name or a record of consent. */
  metadata?: unknown;
  /** Enrols despite `several-faces` (the largest), `low-quality`, `already-enrolled` or `different-person`. */
  force?: boolean;
}

export interface RecognizeOptions {
  /** Decides as if nothing had been learned, to show what self-training gained. */
  enrolledOnly?: boolean;
}

export interface SelfTrainOptions {
  /** What proposes labels. The same guards decide on them either way. The default is `nearest-mean`. */
  labeler?: 'sda-src' | 'nearest-mean';
  /** Called with the share of the work done, from 0 to 1. Training waits for a promise that it returns. */
  onProgress?: (progress: number) => unknown;
  /** Aborting rejects with the code `aborted` and changes nothing. */
  signal?: AbortSignal;
}

export type RefusalReason =
  'low-quality' | 'low-score' | 'ambiguous' | 'unanchored' | 'inconsistent' | 'rejected' | 'redundant';

export interface TrainingReport {
  learned: { id: SampleId; name: string; score: number }[];
  /** Samples that an earlier run learned and this one took back. */
  withdrawn: { id: SampleId; name: string }[];
  /** `name` is the nearest person, if there is one. */
  refused: { id: SampleId; name: string | null; reason: RefusalReason }[];
  rounds: number;
}

export interface SuggestOptions {
  /** Leaves out smaller groups. The default is 2; with 1, a face that resembles no other is a group too. */
  minFaces?: number;
}

export interface ExportOptions {
  /** Exports this person alone. */
  name?: string;
  /** Encrypts the file. */
  passphrase?: string;
}

export interface ImportOptions {
  /** Drops everyone who is in the gallery now, instead of merging. */
  replace?: boolean;
  passphrase?: string;
}

/** What an embedder's cosines mean. `calibrate` makes one; it is plain JSON, to be saved and shipped with an app. */
export interface Calibration {
  /** The mean of the unit embeddings, which is taken from each before any cosine. Its length is their dimension. */
  center: number[];
  /** The mean and the standard deviation of the cosine between two different people. */
  mean: number;
  deviation: number;
  /** The deviation of the normal distribution that fits the upper tail of `Math.atanh` of that cosine. */
  tail: number;
  /** The mean cosine between two photos of one person. */
  samePerson: number;
}

export interface LearnerOptions {
  /** The share of strangers that may be given a name. The default is 0.001. */
  falseAcceptRate?: number;
  /** Keeps the gallery in IndexedDB under this name, saved after each change. By default it lives in memory. */
  storage?: string;
  /** How many unlabelled faces are kept, up to 100,000. Near-duplicates go first. The default is 10,000. */
  maxUnlabeled?: number;
  /** Needed for any embedder but the built-in one. */
  calibration?: Calibration;
  /**
   * For each of some other people, the embeddings of several photos, a plain one first. They are never recognized or
   * saved: they show how photos of one person differ, which helps most while people are known from one photo.
   */
  genericPeople?: Vector[][];
}

/** What a gallery and a recognizer both do. Writes are serialised, and reads see the last finished write. */
export interface Learner {
  selfTrain(options?: SelfTrainOptions): Promise<TrainingReport>;
  /** In the order of their names' code points. */
  people(): Promise<Person[]>;
  samples(name: string): Promise<Sample[]>;
  /** The samples of the unlabelled pool that are nobody's now, oldest first. */
  unlabeled(): Promise<SampleId[]>;
  /** Makes a learned sample an enrolled one. */
  confirm(id: SampleId): Promise<void>;
  /** Takes a learned sample back. It is not learned for that person again while it is in the pool. */
  reject(id: SampleId): Promise<void>;
  unlearn(name: string): Promise<void>;
  unlearnAll(): Promise<void>;
  forget(name: string): Promise<void>;
  /** Empties the gallery, its storage and the unlabelled pool. */
  forgetAll(): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  setMetadata(name: string, metadata: unknown): Promise<void>;
  export(options?: ExportOptions): Promise<Uint8Array>;
  import(file: Uint8Array | ArrayBuffer, options?: ImportOptions): Promise<void>;
  dispose(): Promise<void>;
}

/** A vector with what else is known about its face. A recognizer's `Face` is one. */
export interface DescribedVector {
  embedding: Vector;
  /** A face that scores under 0.15 is never named or learned, and one with a problem is enrolled only by force. */
  quality?: Quality;
  /** Vectors with the same whole number, above 0, are one person followed through a video. */
  track?: number;
  /** The name that this track had last. It is kept at a somewhat lower score than a new name needs. */
  previousName?: string | null;
}

export interface UnlabeledVector {
  sampleId: SampleId;
  embedding: Float32Array;
  tag?: Tag;
}

export interface GalleryOptions extends LoadOptions, LearnerOptions {
  /**
   * A name for what made the vectors. It is saved, so that a file from another embedder is refused. The default is the
   * built-in embedder's identity, or "custom" with a `calibration`.
   */
  embedder?: string;
}

/** The learner over the caller's own vectors. An array of vectors stands for the faces of one picture. */
export interface Gallery extends Learner {
  /** Adds a person, or another vector of them. Returns the sample's id. */
  enroll(name: string, face: Vector | DescribedVector, options?: EnrollOptions): Promise<SampleId>;
  /** Changes nothing. No name goes to two faces of one call. */
  recognize(face: Vector | DescribedVector, options?: RecognizeOptions): Promise<Decision>;
  recognize(faces: (Vector | DescribedVector)[], options?: RecognizeOptions): Promise<Decision[]>;
  /** Keeps faces in memory for `selfTrain` and `suggestPeople`. Those of one call count as different people. */
  addUnlabeled(
    faces: Vector | DescribedVector | (Vector | DescribedVector)[],
    options?: { tag?: Tag },
  ): Promise<SampleId[]>;
  /** Groups the unlabelled faces that look like one new person: largest group first, most typical face first. */
  suggestPeople(options?: SuggestOptions): Promise<{ faces: UnlabeledVector[] }[]>;
}
