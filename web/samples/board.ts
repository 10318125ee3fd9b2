// Shows every photo of the experiment, a row for each person, marked with what became of it.
import { byId, element } from '../ui/dom.ts';
import { picture } from '../ui/pictures.ts';
import type { Mark, Trial } from './experiment.ts';

const MARKS: Record<Mark, string> = {
  enrolled: 'Enrolled',
  unlabeled: 'Unlabelled, not learned',
  learned: 'Learned',
  right: 'Test: right',
  missed: 'Test: not named',
  wrong: 'Wrong name',
};

export class Board {
  readonly #cells = new Map<Trial, HTMLElement>();

  constructor(trials: Trial[]) {
    const rows = [...Map.groupBy(trials, ({ person }) => person)].map(([person, own]) => {
      const cells = own.map((trial) => {
        const cell = element('span', { className: trial.role, role: 'img', title: 'Waiting' });
        this.#cells.set(trial, cell);
        return cell;
      });
      const note = element('span', { className: 'quiet' }, ' · a stranger, who should get no name');
      return element(
        'li',
        {},
        element('p', {}, element('b', {}, person.name), !person.isMember && note),
        element('div', {}, ...cells),
      );
    });
    byId('sample-board').replaceChildren(...rows);
  }

  show(trial: Trial): void {
    const cell = this.#cells.get(trial);
    if (!cell || !trial.mark) return;
    if (!cell.hasChildNodes()) cell.append(picture(trial.photo));
    cell.dataset.mark = trial.mark;
    cell.title = MARKS[trial.mark];
  }
}
