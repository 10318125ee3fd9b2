// The public types of the learner, which a gallery and a recognizer share.

/** Stable for as long as the sample exists: from the unlabelled pool into a person, and across export and import. */
export type SampleId = number;

/** The caller's own mark for where a face came from, such as a file name. It is never saved. */
export type Tag = string | number;

export interface Quality {
  /** From 0 to 1. */
  score: number;
  problems: string[];
}

export interface Candidate {
  name: string;
  /** Higher is surer, across faces too. */
  score: number;
}

export interface Decision {
  status: 'match' | 'uncertain' | 'unknown' | 'low-quality';
  /** Set only for `match`. */
  name: string | null;
  /** Best first, whatever the status. */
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
  /** What proposes labels. The same guards decide on them either way. */
  labeler?: 'sda-src' | 'nearest-mean';
  /** Called with the share of the work done, from 0 to 1. */
  onProgress?: (progress: number) => void;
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

export interface LearnerOptions {
  /** The share of strangers that may be given a name. The default is 0.001. */
  falseAcceptRate?: number;
  /** Keeps the gallery in IndexedDB under this name, saved after each change. By default it lives in memory. */
  storage?: string;
}

/** What a gallery and a recognizer both do. Writes are serialised, and reads see the last finished write. */
export interface Learner {
  selfTrain(options?: SelfTrainOptions): Promise<TrainingReport>;
  people(): Promise<Person[]>;
  samples(name: string): Promise<Sample[]>;
  /** The samples that are in the unlabelled pool now. */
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
