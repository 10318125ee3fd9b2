// Tells the kinds of image source apart, and says why one cannot be read. It needs no WebAssembly.
import { FamiliarError, reasonOf } from '../runtime/errors.ts';
import type { Face, ImageSource, Pixels } from './types.ts';

/** What a canvas can draw. */
export type Drawable = Exclude<ImageSource, Pixels | Blob>;

export interface Size {
  width: number;
  height: number;
}

/** Unlike `instanceof`, this works on objects from another frame, and where the class does not exist. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

export function isFace(value: unknown): value is Face {
  return typeof value === 'object' && value !== null && 'embedding' in value;
}

export function isPixels(value: unknown): value is Pixels {
  return typeof value === 'object' && value !== null && 'data' in value;
}

export function isBlob(value: unknown): value is Blob {
  return classOf(value) === 'Blob' || classOf(value) === 'File';
}

export function isCanvas(value: unknown): boolean {
  return classOf(value) === 'HTMLCanvasElement' || classOf(value) === 'OffscreenCanvas';
}

export function isLoading(value: unknown): boolean {
  return classOf(value) === 'HTMLImageElement' && !(value as HTMLImageElement).complete;
}

/** Resolves once `image` has loaded or failed. `displayedSize` tells which. */
export async function loaded(image: HTMLImageElement): Promise<void> {
  // A lazy image that is off the screen would never load.
  image.loading = 'eager';
  await image.decode().catch(() => {});
}

export function checkPixels({ data, width, height }: Pixels): void {
  if (classOf(data) !== 'Uint8Array' && classOf(data) !== 'Uint8ClampedArray') {
    const message = `The image's data is of type ${classOf(data)}, but must be a Uint8Array or a Uint8ClampedArray.`;
    throw new FamiliarError('invalid-image', message);
  }
  if (data.length !== width * height * 4) {
    const hint = data.length === width * height * 3 ? ' It seems to be RGB: add an alpha channel.' : '';
    const expected = `${width}x${height} pixels of RGBA need ${width * height * 4}`;
    throw new FamiliarError('invalid-image', `The image's data has ${data.length} bytes, but ${expected}.${hint}`);
  }
}

/** Fails unless `source` is drawable and has something to draw. */
export function displayedSize(source: Drawable): Size {
  const size = (width: number, height: number, problem: string) => {
    if (width > 0 && height > 0) return { width, height };
    throw new FamiliarError('invalid-image', problem);
  };
  switch (classOf(source)) {
    case 'HTMLImageElement': {
      const { naturalWidth, naturalHeight } = source as HTMLImageElement;
      return size(naturalWidth, naturalHeight, 'The <img> has no picture: its src is missing or failed to load.');
    }
    case 'HTMLVideoElement': {
      const { videoWidth, videoHeight, readyState, HAVE_CURRENT_DATA } = source as HTMLVideoElement;
      const width = readyState >= HAVE_CURRENT_DATA ? videoWidth : 0;
      return size(width, videoHeight, 'The <video> has no frame yet. Wait for its loadeddata or seeked event.');
    }
    case 'VideoFrame': {
      const { displayWidth, displayHeight } = source as VideoFrame;
      return size(displayWidth, displayHeight, 'The VideoFrame is closed.');
    }
    case 'ImageBitmap':
      return size((source as Size).width, (source as Size).height, 'The ImageBitmap is closed.');
    case 'HTMLCanvasElement':
    case 'OffscreenCanvas':
      return size((source as Size).width, (source as Size).height, 'The canvas has a width or a height of 0.');
    default: {
      const kinds =
        '{ data, width, height } in RGBA, a Blob, an image, a canvas, a video, an ImageBitmap or a VideoFrame';
      throw new FamiliarError('invalid-argument', `The image is of type ${classOf(source)}, but must be ${kinds}.`);
    }
  }
}

/** The error for what the browser threw when a drawable was drawn, read or transferred. */
export function unreadable(cause: unknown): FamiliarError {
  const tainted = cause instanceof DOMException && cause.name === 'SecurityError';
  const message = tainted
    ? 'The image is tainted: it comes from another origin. Serve it with CORS, and set crossOrigin on its element.'
    : `The browser could not read the image: ${reasonOf(cause)}.`;
  return new FamiliarError('invalid-image', message, { cause });
}
