// Shows the faces that self-training would not learn for a person, by reason.
import type { TrainingReport } from 'familiar-faces';
import type { Thumbnails } from '../gallery/thumbnails.ts';
import { element, setText } from '../ui/dom.ts';
import { picture } from '../ui/pictures.ts';
import { count, REFUSALS } from '../ui/wording.ts';

const EXAMPLES = 6;

export class Refusals {
  readonly #thumbnails: Thumbnails;
  readonly #summary = element('summary');
  readonly #list = element('ul');
  readonly element = element('details', { className: 'refusals' }, this.#summary, this.#list);

  constructor(thumbnails: Thumbnails) {
    this.#thumbnails = thumbnails;
  }

  show(refused: TrainingReport['refused']): void {
    this.element.hidden = refused.length === 0;
    setText(this.#summary, `${count(refused.length, 'face')} refused, and why`);
    const rows = [...Map.groupBy(refused, ({ reason }) => reason)].map(([reason, faces]) => {
      const examples = faces.slice(-EXAMPLES).map(({ id }) => picture(this.#thumbnails.get(id)));
      return element(
        'li',
        {},
        `${REFUSALS[reason]} (${faces.length})`,
        element('div', { className: 'strip' }, ...examples),
      );
    });
    this.#list.replaceChildren(...rows);
  }
}
