// Decodes an image file with the browser's own decoders, or names what is wrong with it.
import { imageDimensionsFromData } from 'image-dimensions';
import { FamiliarError } from '../runtime/errors.ts';
import { type Size, unreadable } from './sources.ts';

/** Enough for the thumbnails, profiles and depth maps that phones put before a JPEG's size. */
const HEADER_BYTES = 4 << 20;

function whyUndecodable(file: Blob, format: string | undefined): string {
  if (file.size === 0) return 'The file is empty.';
  if (format === 'heic') return 'The file is HEIC, which this browser cannot decode. Convert it to JPEG.';
  if (format) return `The ${format.toUpperCase()} file is truncated or damaged.`;
  const label = file.type && ` Its type says ${file.type}.`;
  return `The file is not an image that this browser can decode, or it is truncated.${label}`;
}

/** The picture as it is displayed. `checkSize` can refuse it by its header, before anything is decoded. */
export async function decodeFile(file: Blob, checkSize: (size: Size) => void): Promise<ImageBitmap> {
  if (!globalThis.createImageBitmap) {
    const message = 'Only a browser can decode a Blob. Pass { data, width, height } in RGBA, from sharp for example.';
    throw new FamiliarError('unsupported', message);
  }
  const start = await file
    .slice(0, HEADER_BYTES)
    .arrayBuffer()
    .catch((cause: unknown) => Promise.reject(unreadable(cause)));
  const header = imageDimensionsFromData(new Uint8Array(start));
  if (header) checkSize(header);
  try {
    return await createImageBitmap(file);
  } catch (cause) {
    throw new FamiliarError('invalid-image', whyUndecodable(file, header?.type), { cause });
  }
}
