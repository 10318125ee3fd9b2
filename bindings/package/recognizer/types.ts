// The public types of the recognizer.
import type {
  Decision,
  EnrollOptions,
  Learner,
  LearnerOptions,
  Quality,
  RecognizeOptions,
  SampleId,
  SuggestOptions,
  Tag,
} from '../gallery/types.ts';
import type { Binary, LoadOptions } from '../runtime/options.ts';

/** RGBA, row by row. `ImageData` is one. */
export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

/** `Pixels` work everywhere; the others need a browser. */
export type ImageSource =
  Pixels | Blob | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | HTMLVideoElement | ImageBitmap | VideoFrame;

export interface Point {
  x: number;
  y: number;
}

/** In pixels of the image as it is displayed. */
export interface Box extends Point {
  width: number;
  height: number;
}

export type QualityProblem = 'too-small' | 'too-dark' | 'too-bright' | 'blurry' | 'turned-away' | 'cut-off';

export interface Face extends Decision {
  box: Box;
  /** The eyes, the nose tip and the mouth corners; image-left first. */
  landmarks: Point[];
  quality: Omit<Quality, 'problems'> & { problems: QualityProblem[] };
  embedding: Float32Array;
}

export interface TrackedFace extends Face {
  /** The same for as long as this face is followed. */
  trackId: number;
  /** Set if `learn` kept this frame's face as an unlabelled sample. */
  sampleId?: SampleId;
}

export interface UnlabeledFace extends Face {
  sampleId: SampleId;
  tag?: Tag;
}

export interface DetectOptions {
  /** The narrowest face to look for, in pixels, down to 32. The default is 64. */
  minFaceSize?: number;
  /** Also looks for faces turned by 90, 180 and 270 degrees. */
  anyOrientation?: boolean;
}

export interface TrackOptions extends DetectOptions {
  /** The frame's time. The default is now. */
  timeMs?: number;
  /** Keeps a few good, varied frames of each track as unlabelled samples for `selfTrain`. */
  learn?: boolean;
  /** Tells two cameras apart. */
  stream?: string | number;
}

/** The detection options here are the defaults of every call. */
export interface RecognizerOptions extends LoadOptions, LearnerOptions, DetectOptions {}

export interface Recognizer extends Learner {
  /** Adds a person, or another photo of them. Returns the sample's id. */
  enroll(name: string, photo: ImageSource | Face, options?: EnrollOptions & DetectOptions): Promise<SampleId>;
  /** Finds and names the faces, largest first, or names one picture's faces from an earlier call again. Changes nothing. */
  recognize(photo: ImageSource | Face | Face[], options?: RecognizeOptions & DetectOptions): Promise<Face[]>;
  /** Keeps the faces, largest first, in memory for `selfTrain` and `suggestPeople`. Changes no decision. */
  addUnlabeled(photo: ImageSource | Face | Face[], options?: { tag?: Tag } & DetectOptions): Promise<SampleId[]>;
  /** Follows faces from frame to frame of a video. */
  track(frame: ImageSource, options?: TrackOptions): Promise<TrackedFace[]>;
  /** Groups the unlabelled faces that look like one new person. Each group has its most typical face first. */
  suggestPeople(options?: SuggestOptions): Promise<{ faces: UnlabeledFace[] }[]>;
  /** Which binary runs, and the identity of the embedder. */
  info(): Promise<{ binary: Binary; embedder: string }>;
}
