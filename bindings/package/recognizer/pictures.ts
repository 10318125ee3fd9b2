// Copies the pixels of any image source into the core.
import type { FacePipeline, MainModule } from '#wasm/core.js';
import type { Instance } from '../runtime/instance.ts';
import { decodeFile } from './files.ts';
import { type RawPixels, Readback } from './readback.ts';
import {
  checkPixels,
  displayedSize,
  type Drawable,
  isBlob,
  isLoading,
  isPixels,
  loaded,
  type Size,
} from './sources.ts';
import type { ImageSource, Pixels } from './types.ts';

/** A large photo never needs a large canvas, which iOS would refuse, or a second copy of itself. */
const STRIP_PIXELS = 1 << 21;

/** The classifiers' module takes pictures in the same way as the core. */
type Core = Pick<Instance<Pick<MainModule, 'takeFailure' | 'checkImageSize'>>, 'call'>;
type Target = Pick<FacePipeline, 'beginPicture' | 'addStrip'>;

export class PictureLoader {
  readonly #core: Core;
  readonly #pipeline: Target;
  readonly #readback = new Readback();
  #lastFile: Promise<unknown> = Promise.resolve();

  constructor(core: Core, pipeline: Target) {
    this.#core = core;
    this.#pipeline = pipeline;
  }

  /**
   * Makes `source` the core's picture and runs `work` on it. What is ready is captured before this returns, so the
   * caller can reuse a buffer or a canvas at once.
   */
  async with<T>(source: ImageSource, work: () => T): Promise<T> {
    const fromPixels = (pixels: RawPixels) => {
      this.#copy(pixels);
      return work();
    };
    if (isPixels(source)) return fromPixels(source);
    if (isBlob(source)) return this.#withFile(source, work);
    if (isLoading(source)) await loaded(source as HTMLImageElement);
    const whole = this.#readback.whole(source, displayedSize(source), fromPixels);
    if (whole) return whole;
    this.#draw(source);
    return work();
  }

  /** Files take turns, so that a whole library passed at once is never decoded at once. */
  #withFile<T>(file: Blob, work: () => T): Promise<T> {
    const result = this.#lastFile.then(async () => {
      const bitmap = await decodeFile(file, (size) => this.#check(size));
      try {
        this.#draw(bitmap);
      } finally {
        bitmap.close();
      }
      return work();
    });
    this.#lastFile = result.catch(() => {});
    return result;
  }

  #check({ width, height }: Size): void {
    const side = (value: unknown) => (typeof value === 'number' ? value : NaN);
    this.#core.call((module) => module.checkImageSize(side(width), side(height)));
  }

  #copy(pixels: RawPixels): void {
    this.#check(pixels);
    checkPixels(pixels);
    const rowBytes = pixels.width * 4;
    this.#send(pixels, (top, rows) => pixels.data.subarray(top * rowBytes, (top + rows) * rowBytes), pixels.bgra);
  }

  #draw(source: Drawable): void {
    const size = displayedSize(source);
    this.#send(size, (top, rows) => this.#readback.strip(source, size, top, rows));
  }

  #send({ width, height }: Size, strip: (top: number, rows: number) => Pixels['data'], bgra = false): void {
    this.#core.call(() => this.#pipeline.beginPicture(width, height));
    const rowsPerStrip = 2 * Math.floor(STRIP_PIXELS / width / 2);
    for (let top = 0; top < height; top += rowsPerStrip) {
      const bytes = strip(top, Math.min(rowsPerStrip, height - top)) as Uint8Array;
      this.#core.call(() => this.#pipeline.addStrip(bytes, bgra));
    }
  }
}
