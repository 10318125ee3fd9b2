// Cuts faces out of pictures and shows them. The page's security policy allows no blob: images, so these are canvases.
import type { Box } from 'familiar-faces';
import { element } from './dom.ts';

export type Size = Pick<Box, 'width' | 'height'>;

const THUMBNAIL_SIDE = 96;
/** Takes in the hair and the chin. */
const MARGIN = 1.3;

const scratch = new OffscreenCanvas(THUMBNAIL_SIDE, THUMBNAIL_SIDE).getContext('2d', { willReadFrequently: true })!;
scratch.imageSmoothingQuality = 'high';

export function cutThumbnail(image: CanvasImageSource, size: Size, box: Box): ImageData {
  const side = Math.min(MARGIN * Math.max(box.width, box.height), size.width, size.height);
  const left = Math.max(0, Math.min(box.x + (box.width - side) / 2, size.width - side));
  const top = Math.max(0, Math.min(box.y + (box.height - side) / 2, size.height - side));
  scratch.clearRect(0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
  scratch.drawImage(image, left, top, side, side, 0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
  return scratch.getImageData(0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
}

/** Without pixels, as for an imported sample, it is a silhouette. */
export function picture(pixels: ImageData | undefined): HTMLElement {
  if (!pixels) return element('span', { className: 'picture missing' });
  const { width, height } = pixels;
  const canvas = element('canvas', { className: 'picture', width, height, ariaHidden: 'true' });
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  return canvas;
}
