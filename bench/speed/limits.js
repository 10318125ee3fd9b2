// Measures the arithmetic limits of one core: loops of nothing but multiplications and additions, on registers.
import binaryen from 'binaryen';

/** Enough independent sums to hide the instructions' latency. */
const SUMS = Array.from({ length: 12 }, (_, index) => `$sum${index}`);
const STEPS = 2e6;

const FORMS = {
  words: { multiplyAdds: 8, step: (sum, w) => `(i32x4.add ${sum} (i32x4.dot_i16x8_s ${sum} ${w}))` },
  bytePairs: { multiplyAdds: 16, step: (sum, w) => `(i16x8.add ${sum} (i16x8.dot_i8x16_i7x16_s ${sum} ${w}))` },
  byteQuads: { multiplyAdds: 16, step: (sum, w) => `(i32x4.dot_i8x16_i7x16_add_s ${sum} ${w} ${sum})` },
};

function assemble(step) {
  const each = (line) => SUMS.map(line).join('\n');
  const module = binaryen.parseText(`(module (memory 1)
    (func (export "run") (param $left i32) (local $w v128) ${each((sum) => `(local ${sum} v128)`)}
      (local.set $w (v128.load (i32.const 512)))
      ${each((sum, index) => `(local.set ${sum} (v128.load (i32.const ${16 * index})))`)}
      (loop $again
        ${each((sum) => `(local.set ${sum} ${step(`(local.get ${sum})`, '(local.get $w)')})`)}
        (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
      ${each((sum, index) => `(v128.store (i32.const ${16 * index}) (local.get ${sum}))`)}))`);
  return [...module.emitBinary()];
}

/** Multiply-adds a millisecond at best, in 16-bit products and in the faster form of 8-bit ones. */
export async function measureLimits({ browser, url }) {
  const page = await browser.newPage();
  await page.goto(url);
  const rates = {};
  for (const [name, { multiplyAdds, step }] of Object.entries(FORMS)) {
    const milliseconds = await page.evaluate(
      async ([bytes, steps]) => {
        const { time } = await import('/bench/speed/pages/timing.js');
        const { instance } = await WebAssembly.instantiate(Uint8Array.from(bytes));
        let best = Infinity;
        for (let run = 0; run < 100; run++) best = Math.min(best, await time(() => instance.exports.run(steps)));
        return best;
      },
      [assemble(step), STEPS],
    );
    rates[name] = (STEPS * SUMS.length * multiplyAdds) / milliseconds;
  }
  await page.close();
  return { words: rates.words, bytes: Math.max(rates.bytePairs, rates.byteQuads) };
}
