// Maps positions in a video's frames to where its element shows them.
import type { Box, Point } from '../recognizer/types.ts';
import { check } from '../runtime/arguments.ts';
import { checkVideo } from './arguments.ts';

/**
 * A box or point of a frame, in CSS pixels from the top left corner of the element as it appears. It allows for the
 * element's border, padding, `object-fit` and `object-position`, and for mirroring by its `transform` or `scale`.
 */
export function toDisplay(video: HTMLVideoElement, shape: Box | Point): Box {
  checkVideo(video);
  check(Number.isFinite(shape?.x) && Number.isFinite(shape.y), 'shape', shape, 'a box or a point');
  const style = getComputedStyle(video);
  const [padLeft, padTop] = [parseFloat(style.paddingLeft) || 0, parseFloat(style.paddingTop) || 0];
  const contentWidth = video.clientWidth - padLeft - (parseFloat(style.paddingRight) || 0);
  const contentHeight = video.clientHeight - padTop - (parseFloat(style.paddingBottom) || 0);
  if (video.videoWidth === 0 || contentWidth <= 0) return { x: 0, y: 0, width: 0, height: 0 };

  const [scaleX, scaleY] = fit(style.objectFit, contentWidth / video.videoWidth, contentHeight / video.videoHeight);
  // The computed value is two lengths, each of which may be a `calc()` with spaces in it.
  const [alongX = '', alongY = ''] = style.objectPosition.match(/calc\(.*?\)|\S+/g) ?? [];
  const left = video.clientLeft + padLeft + resolve(alongX, contentWidth - scaleX * video.videoWidth);
  const top = video.clientTop + padTop + resolve(alongY, contentHeight - scaleY * video.videoHeight);

  const [width, height] = 'width' in shape ? [shape.width * scaleX, shape.height * scaleY] : [0, 0];
  const x = left + shape.x * scaleX;
  return { x: isMirrored(style) ? video.offsetWidth - x - width : x, y: top + shape.y * scaleY, width, height };
}

/** The picture's scale along each axis, given the scales that would fill the element. */
function fit(objectFit: string, fillX: number, fillY: number): [number, number] {
  if (objectFit === 'fill') return [fillX, fillY];
  const contain = Math.min(fillX, fillY);
  const scale = { cover: Math.max(fillX, fillY), none: 1, 'scale-down': Math.min(contain, 1) }[objectFit] ?? contain;
  return [scale, scale];
}

/** Adds up a length such as `50%`, `8px` or `calc(100% - 8px)`. Percentages are of the room that the picture leaves. */
function resolve(length: string, room: number): number {
  const terms = length.replaceAll(' ', '').match(/[-+]?[\d.]+(%|px)/g) ?? [];
  return terms.reduce((sum, term) => sum + parseFloat(term) * (term.endsWith('%') ? room / 100 : 1), 0);
}

function isMirrored(style: CSSStyleDeclaration): boolean {
  return new DOMMatrix(style.transform).a * (parseFloat(style.scale) || 1) < 0;
}
