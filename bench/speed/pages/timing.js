// Times work inside a page.

/** The mean milliseconds of a call. Repeats make up for the page's clock, which ticks every 0.1 ms. */
export async function time(work, repeats = 1) {
  const start = performance.now();
  for (let repeat = 0; repeat < repeats; repeat++) await work(repeat);
  return (performance.now() - start) / repeats;
}

/** Stops the benchmark if a library did not do the work that it was timed for. */
export function insist(holds, what) {
  if (!holds) throw new Error(`The timed call did not ${what}.`);
}
