// Prints a benchmark's figures beside their targets, and fails the run if one falls short.

export function heading(title) {
  console.log(`\n${title}`);
}

/** Prints one figure. With `atLeast` or `atMost` it is a target, and missing it makes the process exit non-zero. */
export function figure(label, value, { unit = '', digits = 1, atLeast, atMost } = {}) {
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const target = atLeast === undefined ? (atMost === undefined ? '' : `at most ${atMost}`) : `at least ${atLeast}`;
  const line = `  ${label.padEnd(64)}${value.toFixed(digits).padStart(9)} ${unit.padEnd(6)}${target}${met ? '' : '  FALLS SHORT'}`;
  console.log(line.trimEnd());
  if (!met) process.exitCode = 1;
}

/** Prints `count` of `total` as a percentage. */
export function share(label, count, total, options = {}) {
  figure(`${label} (${count} of ${total})`, (100 * count) / total, { unit: '%', ...options });
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The milliseconds of processor time that `work` takes, which other programs disturb less than they do the clock. */
export async function processorMs(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
