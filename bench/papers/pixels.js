// Prepares pixel vectors as the reference figures do, with Pillow's conventions, so that only the classifiers differ.
// Pillow's box takes whole pixels by their centres, where `pixelFeatures` weighs each by the area that it covers.
import { Generator } from './generator.js';

const box = (offset) => (offset > -0.5 && offset <= 0.5 ? 1 : 0);
const triangle = (offset) => Math.max(0, 1 - Math.abs(offset));

/** Resizes each row to `length` and transposes, so that two passes resize a picture. */
function pass({ data, width, height }, length, kernel) {
  const scale = width / length;
  const result = new Float32Array(length * height);
  for (let target = 0; target < length; target++) {
    const taps = [];
    for (let x = 0; x < width; x++) {
      const weight = kernel((x - (target + 0.5) * scale + 0.5) / Math.max(scale, 1));
      if (weight > 0) taps.push({ x, weight });
    }
    const total = taps.reduce((sum, { weight }) => sum + weight, 0);
    for (let y = 0; y < height; y++) {
      result[target * height + y] = taps.reduce((sum, { x, weight }) => sum + weight * data[y * width + x], 0) / total;
    }
  }
  return { data: result, width: height, height: length };
}

function resized(picture, width, height, kernel) {
  return pass(pass(picture, width, kernel), height, kernel).data;
}

function unit(values) {
  const length = Math.hypot(...values) || 1;
  return values.map((value) => value / length);
}

/** The photos, each with a `vector` of that size. */
export function withVectors(photos, width, height) {
  return photos.map((photo) => ({ ...photo, vector: unit(resized(photo.gray, width, height, box)) }));
}

/** The same, with a square of coarse noise over `share` of each. */
export function withCoveredVectors(photos, width, height, share) {
  const random = new Generator();
  const side = Math.round(Math.sqrt(share * width * height));
  return photos.map((photo) => {
    const values = resized(photo.gray, width, height, box);
    const noise = { data: Float32Array.from({ length: 36 }, () => random.uniform(255)), width: 6, height: 6 };
    const block = resized(noise, side, side, triangle);
    const [left, top] = [random.integer(width - side + 1), random.integer(height - side + 1)];
    for (let y = 0; y < side; y++) values.set(block.subarray(y * side, (y + 1) * side), (top + y) * width + left);
    return { ...photo, vector: unit(values) };
  });
}
