// Seeded random numbers, so that tests and benchmarks repeat exactly.

/** A function like `Math.random`, from a 32-bit seed. It hashes a counter. */
export function seededRandom(seed) {
  let counter = seed;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
