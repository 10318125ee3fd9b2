// Takes a still of the frame that a video shows.
import type { Frame } from './types.ts';

export type Still = Pick<Frame, 'image' | 'width' | 'height'>;

/** Undefined if the video has just lost its picture, which is no failure. */
export async function capture(video: HTMLVideoElement): Promise<Still | undefined> {
  try {
    // A VideoFrame copies no pixels. But only a browser that states its rotation is sure to keep a phone's upright.
    if ('rotation' in VideoFrame.prototype) {
      const image = new VideoFrame(video);
      return { image, width: image.displayWidth, height: image.displayHeight };
    }
  } catch {
    // A bitmap works without WebCodecs, and if the video is at fault the recognizer then says how.
  }
  const image = await createImageBitmap(video).catch(() => undefined);
  return image && { image, width: image.width, height: image.height };
}
