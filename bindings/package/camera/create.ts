// Makes a camera from the caller's arguments.
import type { Recognizer } from '../recognizer/types.ts';
import { checkWatch } from './arguments.ts';
import { playCamera } from './device.ts';
import type { Camera, CameraOptions, WatchOptions } from './types.ts';
import { Watcher } from './watcher.ts';

const FRONT_CAMERA = { facingMode: 'user', width: 640, height: 480 };

/** Plays a camera in `video` and follows the faces in it. Nothing happens until `start`. */
export function createCamera(recognizer: Recognizer, video: HTMLVideoElement, options: CameraOptions = {}): Camera {
  checkWatch(recognizer, video, options);
  const { constraints = FRONT_CAMERA } = options;
  return new Watcher(recognizer, video, options, (events, signal) => playCamera(video, constraints, events, signal));
}

/** Follows the faces in a video that the caller loads and plays. Nothing happens until `start`. */
export function watchVideo(recognizer: Recognizer, video: HTMLVideoElement, options: WatchOptions = {}): Camera {
  checkWatch(recognizer, video, options);
  return new Watcher(recognizer, video, options, async () => {});
}
