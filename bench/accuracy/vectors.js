// The little vector arithmetic that the baselines and the made-up pools need.

export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The direction of a weighted sum, from pairs of a weight and a vector. */
export function blend(terms) {
  const sum = terms[0][1].map((_, i) => terms.reduce((total, [weight, vector]) => total + weight * vector[i], 0));
  const length = Math.sqrt(dot(sum, sum));
  return sum.map((value) => value / length);
}

export function meanDirection(vectors) {
  return blend(vectors.map((vector) => [1, vector]));
}

/** A decision for the protocol: the best of `people`, a map from each name to a vector, by `similarity`. */
export function nearest(people, vector, similarity = dot) {
  let best = { name: null, score: -Infinity };
  for (const [name, known] of people) {
    const score = similarity(known, vector);
    if (score > best.score) best = { name, score };
  }
  return { name: null, candidates: [best] };
}
