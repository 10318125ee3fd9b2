// The public types of the camera entry.
import type { SelfTrainOptions, TrainingReport } from '../gallery/types.ts';
import type { TrackedFace } from '../recognizer/types.ts';

export interface LearnOptions extends Pick<SelfTrainOptions, 'labeler'> {
  /** The least time between two runs of `selfTrain`. The default is 5000; `Infinity` only collects samples. */
  intervalMs?: number;
}

export interface WatchOptions {
  /** Keeps good frames as unlabelled samples and self-trains on them in the background. Off by default. */
  learn?: boolean | LearnOptions;
  /** How long a face may be out of sight before its visit ends. The default is 1000. */
  leaveAfterMs?: number;
}

export interface CameraOptions extends WatchOptions {
  /** Which camera, and at what size. The default is the front camera at about 640x480. */
  constraints?: MediaTrackConstraints;
}

/** The last three end by themselves once frames come again. */
export type CameraState =
  | 'stopped'
  /** The browser is asking for permission, or opening the camera. */
  | 'starting'
  | 'running'
  /** The video shows no new frames: it is not ready, paused or at its end. */
  | 'waiting'
  /** The tab is in the background. */
  | 'hidden'
  /** The camera was unplugged or taken away. */
  | 'disconnected';

export interface Frame {
  faces: TrackedFace[];
  /** The picture that the faces were found in. It is closed when the listeners return. */
  image: VideoFrame | ImageBitmap;
  width: number;
  height: number;
  /** From taking the picture to having its result. */
  elapsedMs: number;
}

/** One person's stay in view. */
export interface Visit {
  /** The same in the `enter`, `identified` and `leave` of one visit. */
  id: number;
  /** Null until the person is identified. */
  name: string | null;
  /** As last seen. */
  face: TrackedFace;
}

export interface CameraEvents {
  frame: Frame;
  enter: Visit;
  identified: Visit & { name: string };
  leave: Visit;
  trained: TrainingReport;
  state: CameraState;
  /** A failure after `start`. One in self-training leaves the camera running; any other has stopped it. */
  error: Error;
}

export interface Camera {
  readonly state: CameraState;
  /** Resolves once the camera is open, with no wait for a frame. It may be called again after `stop`. */
  start(): Promise<void>;
  /** Releases the camera and ends all visits, at once. A `start` that is still pending rejects with `aborted`. */
  stop(): void;
  /** Changes the `learn` option, also while running. */
  setLearn(learn: boolean | LearnOptions): void;
  /** Returns a function that removes the listener. */
  on<Type extends keyof CameraEvents>(type: Type, listener: (event: CameraEvents[Type]) => void): () => void;
}

/** @internal */
export type Emit = <Type extends keyof CameraEvents>(type: Type, event: CameraEvents[Type]) => void;
