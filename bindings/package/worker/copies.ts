// Copies a call's arguments for the worker at once, so that the caller keeps its own and may change them.
import {
  classOf,
  displayedSize,
  type Drawable,
  isBlob,
  isFace,
  isLoading,
  isPixels,
  loaded,
  unreadable,
} from '../recognizer/sources.ts';
import type { Face, ImageSource } from '../recognizer/types.ts';
import { FamiliarError, reasonOf } from '../runtime/errors.ts';

/** A value to post, with those of its parts that move to the worker and are not copied again. */
export interface Parcel {
  value: unknown;
  moved: Transferable[];
}

/** Like `structuredClone`, but it reads through the proxies of Vue and Svelte, and honors `toJSON` as metadata does. */
function clone(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(clone);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return structuredClone(value);
  if ('toJSON' in value && typeof value.toJSON === 'function') return clone(value.toJSON());
  if (classOf(value) !== 'Object') return structuredClone(value);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, clone(field)]));
}

export function copyOf<T>(value: T): T {
  try {
    return clone(value) as T;
  } catch (cause) {
    throw new FamiliarError('invalid-argument', `An argument is not plain data: ${reasonOf(cause)}.`, { cause });
  }
}

async function copyDrawable(source: Drawable): Promise<Parcel> {
  const { width, height } = displayedSize(source);
  try {
    const copy =
      classOf(source) === 'VideoFrame'
        ? (source as VideoFrame).clone()
        : await createImageBitmap(source, { resizeWidth: width, resizeHeight: height });
    // A tainted image shows only when it is moved.
    const value = structuredClone(copy, { transfer: [copy] });
    return { value, moved: [value] };
  } catch (cause) {
    const tainted = cause instanceof DOMException && cause.name === 'DataCloneError';
    throw unreadable(tainted ? new DOMException(cause.message, 'SecurityError') : cause);
  }
}

/** What is wrong with raw pixels or a face is left for the recognizer in the worker to say. */
export async function copyImage(source: ImageSource | Face | Face[]): Promise<Parcel> {
  if (isFace(source) || Array.isArray(source)) return { value: copyOf(source), moved: [] };
  if (isBlob(source)) return { value: source, moved: [] };
  if (isPixels(source)) {
    const { data, width, height } = source;
    if (!/^Uint8(Clamped)?Array$/.test(classOf(data)) || data.length === 0) {
      return { value: copyOf({ data, width, height }), moved: [] };
    }
    const bytes = new Uint8Array(data);
    return { value: { ...copyOf({ width, height }), data: bytes }, moved: [bytes.buffer] };
  }
  if (isLoading(source)) await loaded(source as HTMLImageElement);
  return copyDrawable(source);
}
