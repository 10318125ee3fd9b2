// Fits the learner's thresholds to an embedder.
import { checkOptions } from '../runtime/arguments.ts';
import { startCore } from '../runtime/core.ts';
import type { LoadOptions } from '../runtime/options.ts';
import { toPeople } from './arguments.ts';
import type { Calibration, Vector } from './types.ts';

/**
 * Measures how an embedder's vectors score within one person and between people. `people` holds the vectors of each
 * person. It takes at least ten people, some with several vectors; a few hundred place the thresholds well.
 */
export async function calibrate(people: Vector[][], options: LoadOptions = {}): Promise<Calibration> {
  checkOptions(options, {});
  const vectors = toPeople('people', people).filter((person) => person.length > 0);
  const labels = Int32Array.from(vectors.flatMap((person, label) => person.map(() => label)));
  const { core } = await startCore(options);
  return core.call((module) => module.calibrate(vectors.flat(), labels));
}
