// Vectors at chosen cosines to each other, for tests of the learner's rules.

const DIMENSION = 192;

/** Any two axes are perfect strangers. */
export function axis(index) {
  return mix([[1, index]]);
}

/** The unit vector along pairs of a weight and an axis. */
export function mix(terms) {
  const vector = new Float32Array(DIMENSION);
  for (const [weight, index] of terms) vector[index] += weight;
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** The vector at this cosine to the axis `from`, on the way to the axis `toward`. */
export function near(from, cosine, toward) {
  return mix([
    [cosine, from],
    [Math.sqrt(1 - cosine ** 2), toward],
  ]);
}
