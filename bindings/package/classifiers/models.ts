// Fits LRC, ELRC and SRC, and gives their results the caller's labels.
import type { Results, Rows } from '#wasm/classifiers.js';
import { forbid, toOptions } from './options.ts';
import type { Residents } from './residents.ts';
import type {
  Classification,
  Classifier,
  ElrcOptions,
  L1Options,
  Label,
  SparseClassification,
  SparseClassifier,
  SrcOptions,
} from './types.ts';
import { fromRows, indexLabels, toRows } from './vectors.ts';

export const LRC_OPTIONS = { solver: ['quasi-inverse', 'ridge', 'svd'], ridge: 'number' } as const;
export const L1_OPTIONS = { penalty: 'number', tolerance: 'number', candidates: 'integer' } as const;

function classification<L extends Label>(results: Results, classes: readonly L[]): Classification<L> {
  return {
    labels: Array.from(results.labels, (index) => classes[index] ?? null),
    residuals: fromRows(results.residuals),
  };
}

function sparseClassification<L extends Label>(results: Results, classes: readonly L[]): SparseClassification<L> {
  const { codeEnds, codeSamples, codeCoefficients, concentrations, occlusions } = results;
  const codes = Array.from(codeEnds, (end, i) => ({
    samples: codeSamples.subarray(codeEnds[i - 1] ?? 0, end),
    coefficients: codeCoefficients.subarray(codeEnds[i - 1] ?? 0, end),
  }));
  const result = { ...classification(results, classes), concentrations, codes };
  return occlusions.data ? { ...result, occlusions: fromRows(occlusions) } : result;
}

export function fitElrc<L extends Label>(
  residents: Residents,
  samples: Rows,
  labels: ArrayLike<L>,
  variants: Rows,
  options: ElrcOptions,
): Classifier<L> {
  const given = toOptions(options, { ...LRC_OPTIONS, rank: 'integer' });
  const solver = options.solver ?? (options.ridge === undefined ? 'svd' : 'ridge');
  if (solver !== 'ridge') forbid(options, ['ridge'], `to the ${solver} solver`);
  if (solver !== 'svd') forbid(options, ['rank'], `to the ${solver} solver`);
  given.solver = LRC_OPTIONS.solver.indexOf(solver);
  const { classes, indices } = indexLabels(labels);
  const classify = residents.fit((module) => module.fitElrc(samples, indices, variants, given));
  return { classes, classify: (probes) => classification(classify(toRows('probes', probes)), classes) };
}

export function requireOneForm(options: L1Options): void {
  if (options.tolerance !== undefined) forbid(options, ['penalty'], 'together with tolerance');
}

export function fitSrc<L extends Label>(
  residents: Residents,
  samples: Rows,
  labels: ArrayLike<L>,
  options: SrcOptions,
): SparseClassifier<L> {
  const given = toOptions(options, { ...L1_OPTIONS, occlusion: 'boolean', precision: 'number', iterations: 'integer' });
  requireOneForm(options);
  if (options.occlusion) forbid(options, ['tolerance', 'candidates'], 'with occlusion');
  else forbid(options, ['precision', 'iterations'], 'without occlusion');
  const { classes, indices } = indexLabels(labels);
  const fit = options.occlusion ? 'fitOccludedSrc' : 'fitSrc';
  const classify = residents.fit((module) => module[fit](samples, indices, given));
  return { classes, classify: (probes) => sparseClassification(classify(toRows('probes', probes)), classes) };
}
