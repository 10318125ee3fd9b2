// Reads the pixels of what a canvas can draw: through WebCodecs where that is safe, and otherwise through a canvas.
import { type Drawable, isCanvas, type Size, unreadable } from './sources.ts';
import type { Pixels } from './types.ts';

/** A 4K frame. The buffer is kept between calls, so photos go by strips instead. */
const MOST_FRAME_PIXELS = 4096 * 2160;

export interface RawPixels extends Pixels {
  /** Set if blue comes first and red third. */
  bgra?: boolean;
}

/** Whether the frame's bytes are the picture as it is displayed, four to a pixel once copied with `options`. */
function isAsDisplayed(frame: VideoFrame, source: Drawable, size: Size, options: VideoFrameCopyToOptions): boolean {
  // A browser without these two properties may still rotate the frame for display, unless it is of a canvas.
  const { rotation = isCanvas(source) ? 0 : NaN, flip } = frame as { rotation?: number; flip?: boolean };
  const { width, height } = frame.visibleRect!;
  const upright = rotation === 0 && !flip && width === size.width && height === size.height;
  return upright && frame.allocationSize(options) === width * height * 4;
}

export class Readback {
  #context: OffscreenCanvasRenderingContext2D | undefined;
  #spare: Uint8Array | undefined;

  /**
   * Runs `work` on the pixels that `source` has now, or returns undefined if only `strip` can read them. It is many
   * times quicker than `strip`, because `getImageData` allocates and converts anew each time.
   */
  whole<T>(source: Drawable, size: Size, work: (pixels: RawPixels) => T): Promise<T> | undefined {
    if (size.width * size.height > MOST_FRAME_PIXELS) return undefined;
    let frame: VideoFrame | undefined;
    try {
      frame = new VideoFrame(source, { timestamp: 0 });
      const options = /^(RGB|BGR)[AX]$/.test(frame.format ?? '') ? {} : { format: 'RGBA' as const };
      if (isAsDisplayed(frame, source, size, options)) return this.#copy(frame, size, options, work);
    } catch {
      // Without WebCodecs `strip` still works, and if the source is at fault it says how.
    }
    frame?.close();
    return undefined;
  }

  /** The RGBA bytes of `rows` rows from `top` on. */
  strip(source: Drawable, { width, height }: Size, top: number, rows: number): Uint8ClampedArray {
    try {
      if (this.#context?.canvas.width !== width || this.#context.canvas.height < rows) {
        this.#context = new OffscreenCanvas(width, rows).getContext('2d', { willReadFrequently: true })!;
        // Otherwise the last picture would show through a transparent one.
        this.#context.globalCompositeOperation = 'copy';
      }
      this.#context.drawImage(source, 0, -top, width, height);
      return this.#context.getImageData(0, 0, width, rows).data;
    } catch (cause) {
      // A tainted canvas stays tainted.
      this.#context = undefined;
      throw unreadable(cause);
    }
  }

  async #copy<T>(frame: VideoFrame, size: Size, options: VideoFrameCopyToOptions, work: (pixels: RawPixels) => T) {
    const length = size.width * size.height * 4;
    const data = this.#spare?.length === length ? this.#spare : new Uint8Array(length);
    const bgra = frame.format?.startsWith('BGR') ?? false;
    this.#spare = undefined;
    try {
      await frame.copyTo(data, options).catch((cause: unknown) => Promise.reject(unreadable(cause)));
      return work({ data, ...size, bgra });
    } finally {
      frame.close();
      this.#spare = data;
    }
  }
}
