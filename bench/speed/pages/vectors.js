// Makes up embeddings, for galleries larger than any data set at hand.
import { seededRandom } from '/support/random.js';

const random = seededRandom(8);

export function randomVector(length) {
  return Float32Array.from({ length }, () => random() - 0.5);
}

/** Another photo of a person. Two such have a cosine of about 0.7, as real ones do. */
export function viewOf(person) {
  return person.map((value) => value + 0.65 * (random() - 0.5));
}
