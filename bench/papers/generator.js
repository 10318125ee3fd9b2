// The random numbers of NumPy's `default_rng(0)`, on which two of the reference protocols rest.
// The generator is PCG XSL RR 128/64 (O'Neill 2014).

const MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;
// What NumPy derives from the seed 0.
const START = 0x1aa1b5345996452d09585eb7a69561e3n;
const INCREMENT = 0x418ddadb3af71a82588133bc447873a9n;

export class Generator {
  #state = START;
  /** A 64-bit draw serves two 32-bit ones, the low half first. */
  #halves = [];

  uniform(limit) {
    return (Number(this.#next64() >> 11n) / 2 ** 53) * limit;
  }

  /** From 0 to `count - 1`, by Lemire's multiplication. */
  integer(count) {
    for (;;) {
      const product = this.#next32() * count;
      if (product % 2 ** 32 >= 2 ** 32 % count) return Math.floor(product / 2 ** 32);
    }
  }

  /** A Fisher-Yates shuffle from the end, which draws by masking and rejection. */
  permutation(length) {
    const order = Array.from({ length }, (_, i) => i);
    for (let i = length - 1; i > 0; i--) {
      let other;
      do other = this.#next32() & (-1 >>> Math.clz32(i));
      while (other > i);
      [order[i], order[other]] = [order[other], order[i]];
    }
    return order;
  }

  #next32() {
    if (this.#halves.length === 0) {
      const bits = this.#next64();
      this.#halves.push(Number(bits >> 32n), Number(BigInt.asUintN(32, bits)));
    }
    return this.#halves.pop();
  }

  #next64() {
    this.#state = BigInt.asUintN(128, this.#state * MULTIPLIER + INCREMENT);
    const folded = BigInt.asUintN(64, this.#state ^ (this.#state >> 64n));
    const turn = this.#state >> 122n;
    return BigInt.asUintN(64, (folded >> turn) | (folded << (64n - turn)));
  }
}
