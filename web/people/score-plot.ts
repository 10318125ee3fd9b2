// Plots the looks at a person, hardest first: each one's score from the enrolled photo alone against its score now.
import type { Face } from 'familiar-faces';
import { element, setText } from '../ui/dom.ts';
import type { Look, Looks } from './looks.ts';

/** Keeps small differences looking small. */
const LEAST_SPAN = 0.3;

function svg(tag: string, attributes: Record<string, string>, ...children: Element[]): Element {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export class ScorePlot {
  readonly #looks: Looks;
  #latest: Look | undefined;
  readonly #gain = svg('polygon', { class: 'gain' });
  readonly #lines = { alone: svg('polyline', { class: 'alone' }), now: svg('polyline', { class: 'now' }) };
  readonly #dot = svg('polyline', { class: 'now dot' });
  readonly #hardest = { alone: element('b'), now: element('b') };
  readonly #axis = { top: element('span'), bottom: element('span') };
  readonly element = element(
    'figure',
    { className: 'plot', hidden: true },
    svg(
      'svg',
      { viewBox: '0 0 1 1', preserveAspectRatio: 'none', 'aria-hidden': 'true' },
      ...[this.#gain, this.#lines.alone, this.#lines.now, this.#dot],
    ),
    element('div', { className: 'axis scores-axis', ariaHidden: 'true' }, this.#axis.top, this.#axis.bottom),
    element('div', { className: 'axis', ariaHidden: 'true' }, element('span', {}, 'Hardest view'), 'Easiest'),
    element(
      'figcaption',
      {},
      'Lowest score',
      element('span', { className: 'alone' }, ' enrolled only ', this.#hardest.alone),
      element('span', { className: 'now' }, ' now ', this.#hardest.now),
    ),
  );

  constructor(looks: Looks) {
    this.#looks = looks;
  }

  async add(face: Face): Promise<void> {
    this.#latest = await this.#looks.add(face);
    this.#draw();
  }

  async refresh(): Promise<void> {
    await this.#looks.rescore();
    this.#draw();
  }

  #draw(): void {
    const looks = this.#looks.hardestFirst();
    if (looks.length < 2) return;
    const scores = looks.flatMap(({ alone, now }) => [alone, now]);
    const top = Math.ceil(10 * Math.max(...scores)) / 10;
    const bottom = Math.min(Math.floor(10 * Math.min(...scores)) / 10, top - LEAST_SPAN);
    const points = (series: 'alone' | 'now') =>
      looks.map((look, index) => `${index / (looks.length - 1)},${(top - look[series]) / (top - bottom)}`);

    for (const series of ['alone', 'now'] as const) {
      this.#lines[series].setAttribute('points', points(series).join(' '));
      setText(this.#hardest[series], Math.min(...looks.map((look) => look[series])).toFixed(2));
    }
    this.#gain.setAttribute('points', [...points('now'), ...points('alone').reverse()].join(' '));
    // A line of no length with round ends stays a circle however the plot is stretched.
    const latest = points('now').find((_, index) => looks[index] === this.#latest);
    this.#dot.setAttribute('points', latest ? `${latest} ${latest}` : '');
    setText(this.#axis.top, top.toFixed(1));
    setText(this.#axis.bottom, bottom.toFixed(1));
    this.element.hidden = false;
  }
}
