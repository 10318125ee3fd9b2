// Shows one person: their enrolled and learned faces, their scores, and what was refused.
import type { Sample } from 'familiar-faces';
import type { Member, Roster } from '../gallery/roster.ts';
import { element, KeyedViews, setChildren, setText } from '../ui/dom.ts';
import { picture } from '../ui/pictures.ts';
import type { PersonActions } from './actions.ts';
import { Looks } from './looks.ts';
import { Refusals } from './refusals.ts';
import { ScorePlot } from './score-plot.ts';

export class PersonCard {
  readonly element: HTMLElement;
  readonly plot: ScorePlot;
  readonly #portrait = element('div', { className: 'portrait' });
  readonly #counts = element('p', { className: 'quiet' });
  readonly #strip = element('div', { className: 'strip' });
  readonly #undo: HTMLButtonElement;
  readonly #refusals: Refusals;
  readonly #samples: KeyedViews<Sample, string, HTMLElement>;

  constructor(name: string, { recognizer, thumbnails }: Roster, actions: PersonActions) {
    this.plot = new ScorePlot(new Looks(recognizer, name));
    this.#refusals = new Refusals(thumbnails);
    this.#samples = new KeyedViews(
      ({ id, kind }) => `${kind} ${id} ${thumbnails.get(id) !== undefined}`,
      ({ id, kind }) => {
        const face = picture(thumbnails.get(id));
        if (kind === 'enrolled') {
          return element('span', { className: kind, role: 'img', ariaLabel: `Enrolled face of ${name}` }, face);
        }
        const onclick = () => actions.review(id);
        return element('button', { className: kind, title: `Review a face learned for ${name}`, onclick }, face);
      },
    );
    const button = (label: string, onclick: () => unknown) =>
      element('button', { className: 'plain', ariaLabel: `${label}: ${name}`, onclick }, label);
    this.#undo = button('Undo learning', () => actions.unlearn());
    this.element = element(
      'li',
      { className: 'panel person' },
      element('header', {}, this.#portrait, element('div', {}, element('h3', { dir: 'auto' }, name), this.#counts)),
      this.#strip,
      this.plot.element,
      this.#refusals.element,
      element(
        'div',
        { className: 'row' },
        button('Rename', () => actions.rename()),
        button('Forget', () => actions.forget()),
        this.#undo,
      ),
    );
  }

  show({ samples, refused }: Member): void {
    const enrolled = samples.filter(({ kind }) => kind === 'enrolled');
    const learned = samples.filter(({ kind }) => kind === 'learned');
    const faces = this.#samples.sync([...enrolled, ...learned]);
    setChildren(this.#portrait, faces.slice(0, 1));
    setChildren(this.#strip, faces.slice(1));
    setText(this.#counts, `${enrolled.length} enrolled · ${learned.length} learned`);
    this.#undo.hidden = learned.length === 0;
    this.#refusals.show(refused);
    void this.plot.refresh();
  }
}
