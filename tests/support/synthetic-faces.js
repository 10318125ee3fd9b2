// Vectors that behave like the built-in embedder's, for tests that need no network. It also runs in a browser.
import { seededRandom } from './random.js';

const DIMENSION = 192;

function noise(seed) {
  const random = seededRandom(seed);
  return Float32Array.from({ length: DIMENSION }, () => random() - 0.5);
}

/** Always the same for a person and a photo, both whole numbers. Two photos of a person have a cosine of about 0.8. */
export function syntheticFace(person, photo = 0) {
  const variation = noise(1000 * person + photo + 1);
  const face = noise(1000 * person).map((value, place) => value + variation[place] / 2);
  const length = Math.hypot(...face);
  return face.map((value) => value / length);
}
