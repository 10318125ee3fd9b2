// Makes the sample photos harder to recognise, as a real camera would.

type Context = OffscreenCanvasRenderingContext2D;

export interface Condition {
  label: string;
  /** Paints over the photo, which fills the canvas. */
  paint(context: Context): void;
}

export const CONDITIONS: Condition[] = [
  { label: 'with masks', paint: drawMask },
  { label: 'from far away', paint: shrink },
  { label: 'as they are', paint: () => {} },
];

export function degrade(photo: ImageData, condition: Condition): ImageData {
  const context = new OffscreenCanvas(photo.width, photo.height).getContext('2d', { willReadFrequently: true })!;
  context.putImageData(photo, 0, 0);
  condition.paint(context);
  return context.getImageData(0, 0, photo.width, photo.height);
}

function drawMask(context: Context): void {
  context.fillStyle = '#a9cbe4';
  context.fill(new Path2D('M13 70Q32 68 46 62Q60 68 79 70Q78 104 46 110Q14 104 13 70Z'));
}

function shrink(context: Context): void {
  const { canvas } = context;
  const small = new OffscreenCanvas(20, 24).getContext('2d', { willReadFrequently: true })!;
  small.imageSmoothingQuality = 'high';
  small.drawImage(canvas, 0, 0, small.canvas.width, small.canvas.height);
  context.drawImage(small.canvas, 0, 0, canvas.width, canvas.height);
}
