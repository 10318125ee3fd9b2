// Counts the test results of the experiment, before and after self-training.
import { byId, element } from '../ui/dom.ts';
import type { Mark, Trial } from './experiment.ts';

const ROWS: { label: string; members: boolean; mark: Mark }[] = [
  { label: 'Named rightly', members: true, mark: 'right' },
  { label: 'Named wrongly', members: true, mark: 'wrong' },
  { label: 'Strangers named', members: false, mark: 'wrong' },
];

/** An entry for each row. */
export type Tally = { count: number; of: number }[];

export function tally(tests: Trial[]): Tally {
  return ROWS.map(({ members, mark }) => {
    const counted = tests.filter(({ person }) => person.isMember === members);
    return { count: counted.filter((trial) => trial.mark === mark).length, of: counted.length };
  });
}

export function showScores(before?: Tally, after?: Tally): void {
  const cell = (entry: Tally[number] | undefined) =>
    entry
      ? element('td', {}, element('b', {}, String(entry.count)), ` of ${entry.of}`)
      : element('td', {}, element('b', { className: 'quiet' }, '–'));
  const rows = ROWS.map(({ label }, row) =>
    element('tr', {}, element('th', { scope: 'row' }, label), cell(before?.[row]), cell(after?.[row])),
  );
  byId('sample-scores').replaceChildren(...rows);
}
