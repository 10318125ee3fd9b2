// Checks the arguments of the camera entry.
import type { Recognizer } from '../recognizer/types.ts';
import { check, checkOptions } from '../runtime/arguments.ts';
import type { CameraOptions, LearnOptions } from './types.ts';

/** By its name, because an element of another frame is no instance of this frame's class. */
export function checkVideo(video: HTMLVideoElement): void {
  check(video?.localName === 'video', 'video', video, 'a <video> element');
}

export function checkWatch(recognizer: Recognizer, video: HTMLVideoElement, options: CameraOptions): void {
  check(typeof recognizer?.track === 'function', 'recognizer', recognizer, 'what createRecognizer resolves to');
  checkVideo(video);
  checkOptions(options, { constraints: 'object' });
  checkDuration('leaveAfterMs', options.leaveAfterMs);
}

export function checkLearn(learn: boolean | LearnOptions): void {
  if (typeof learn === 'boolean') return;
  check(typeof learn === 'object' && learn !== null, 'learn', learn, 'true, false or an object');
  checkDuration('learn.intervalMs', learn.intervalMs);
  checkOptions(learn, { labeler: 'string' });
}

function checkDuration(name: string, value: number | undefined): void {
  check(value === undefined || (typeof value === 'number' && value >= 0), name, value, 'a number that is not negative');
}
