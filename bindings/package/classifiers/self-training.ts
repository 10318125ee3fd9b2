// Runs the self-training loop a round at a time, and reports it.
import type { SelfTraining } from '#wasm/classifiers.js';
import { nextTask } from '../gallery/slices.ts';
import { check, checkSignal } from '../runtime/arguments.ts';
import { FamiliarError } from '../runtime/errors.ts';
import { fitSrc, L1_OPTIONS, requireOneForm } from './models.ts';
import { forbid, toOptions } from './options.ts';
import { projectionOf, PROJECTIONS, SDA_OPTIONS } from './projections.ts';
import type { Residents, Toolbox } from './residents.ts';
import type { Label, Round, SelfTrained, SelfTrainingOptions, Vectors } from './types.ts';
import { fromRows, indexLabels, toRows } from './vectors.ts';

const OPTIONS = {
  ...SDA_OPTIONS,
  ...L1_OPTIONS,
  projection: PROJECTIONS,
  perRound: 'integer',
  maxRounds: 'integer',
  onRound: 'function',
  signal: 'object',
} as const;

function checked<L extends Label>(options: SelfTrainingOptions<L>): Record<string, unknown> {
  const given = toOptions(options, OPTIONS);
  const { projection = 'sda', maxRounds = 0, signal } = options;
  requireOneForm(options);
  if (projection !== 'sda') forbid(options, ['alpha', 'neighbors'], `to ${projection}`);
  if (projection === 'pca') forbid(options, ['beta'], 'to pca');
  check(maxRounds >= 0, 'maxRounds', maxRounds, '0 or more');
  checkSignal(signal);
  return given;
}

/** Frees `training`, however it ends. */
async function runRounds<L extends Label>(
  toolbox: Toolbox,
  training: SelfTraining,
  classes: readonly L[],
  remaining: number,
  { maxRounds = Infinity, onRound, signal }: SelfTrainingOptions<L>,
): Promise<Pick<SelfTrained<L>, 'rounds' | 'stopped' | 'projection'>> {
  const rounds: Round<L>[] = [];
  const finish = (stopped: SelfTrained<L>['stopped']) => {
    const fitted = toolbox.call(() => training.projection());
    return { rounds, stopped, projection: projectionOf(toolbox, fitted) };
  };
  try {
    for (;;) {
      await nextTask();
      if (signal?.aborted) throw new FamiliarError('aborted', 'Self-training was aborted.', { cause: signal.reason });
      if (remaining === 0) return finish('all-labeled');
      if (rounds.length === maxRounds) return finish('max-rounds');
      const promotions = toolbox.call(() => training.advance());
      if (promotions.length === 0) return finish('stalled');
      remaining -= promotions.length;
      const promoted = promotions.map((promotion) => ({ ...promotion, label: classes[promotion.label]! }));
      rounds.push({ round: rounds.length + 1, promoted, remaining });
      await onRound?.(structuredClone(rounds.at(-1)!));
    }
  } finally {
    training.delete();
  }
}

export async function selfTrain<L extends Label>(
  toolbox: Toolbox,
  residents: Residents,
  samples: Vectors,
  labels: ArrayLike<L>,
  unlabeled: Vectors,
  options: SelfTrainingOptions<L>,
): Promise<SelfTrained<L>> {
  const given = checked(options);
  const { penalty, tolerance, candidates } = options;
  const sampleRows = toRows('samples', samples);
  const unlabeledRows = toRows('unlabeled', unlabeled);
  const pool = fromRows(unlabeledRows);
  const { classes, indices } = indexLabels(labels);

  const training = toolbox.call((module) => module.startTraining(sampleRows, indices, unlabeledRows, given))!;
  const report = await runRounds(toolbox, training, classes, pool.length, options);

  const { projection } = report;
  const promoted = report.rounds.flatMap((round) => round.promoted);
  const atoms = projection.project([...fromRows(sampleRows), ...promoted.map(({ index }) => pool[index]!)]);
  const atomLabels = [...Array.from(indices, (index) => classes[index]!), ...promoted.map(({ label }) => label)];
  const src = fitSrc(residents, toRows('samples', atoms), atomLabels, { penalty, tolerance, candidates });
  const classify = (probes: Vectors) => src.classify(projection.project(probes));

  const found = new Map<number, L | null>(promoted.map(({ index, label }) => [index, label]));
  const left = [...pool.keys()].filter((index) => !found.has(index));
  classify(left.map((index) => pool[index]!)).labels.forEach((label, i) => found.set(left[i]!, label));
  return { ...report, classes, classify, labels: pool.map((_, index) => found.get(index) ?? null) };
}
