// Times jobs that live in separate pages of one browser, taking turns so that all meet the same machine.
import { median } from '../support/report.js';

/**
 * A page that has run `setUp(options)` of `bench/speed/pages/<module>.js`, which returns its jobs by name.
 * Each library has a page to itself, because face-api.js and Human each bring their own TensorFlow.js.
 */
export async function enter({ browser, url }, module, options = {}) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.evaluate(
    async ([path, given]) => {
      // LiteRT.js imports this one package by name.
      const imports = { '@litertjs/wasm-utils': '/bench/peers/node_modules/@litertjs/wasm-utils/dist/index.js' };
      document.head.append(
        Object.assign(document.createElement('script'), { type: 'importmap', text: JSON.stringify({ imports }) }),
      );
      globalThis.jobs = await (await import(path)).setUp(given);
    },
    [`/bench/speed/pages/${module}.js`, options],
  );
  return page;
}

/** Runs a page's job, which times itself, and returns its milliseconds. */
export function runJob(page, job, argument) {
  return page.evaluate(([name, given]) => globalThis.jobs[name](given), [job, argument]);
}

/** For each page, the job's time in each round. Each job gets the round's number, from 0, also in the warm-up. */
export async function raceTimes(pages, job, rounds) {
  const WARM_UP = 3;
  const times = pages.map(() => []);
  for (let round = -WARM_UP; round < rounds; round++) {
    for (const [index, page] of pages.entries()) {
      const milliseconds = await runJob(page, job, (round + rounds) % rounds);
      if (round >= 0) times[index].push(milliseconds);
    }
  }
  return times;
}

/** For each page, the job's median time. */
export async function race(pages, job, rounds = 25) {
  return (await raceTimes(pages, job, rounds)).map(median);
}
