// Offers each group of unlabelled faces that look like one new person for naming.
import type { UnlabeledFace } from 'familiar-faces';
import { enroll } from '../gallery/enroll.ts';
import type { Roster } from '../gallery/roster.ts';
import type { Learning } from '../people/learning.ts';
import { byId, element, KeyedViews, setChildren } from '../ui/dom.ts';
import { picture } from '../ui/pictures.ts';
import { count } from '../ui/wording.ts';

const FACES_SHOWN = 5;

export class Groups {
  readonly #roster: Roster;
  readonly #learning: Learning;
  readonly #cards = new KeyedViews(
    (faces: UnlabeledFace[]) => faces.map(({ sampleId }) => sampleId).join(),
    (faces) => this.#makeCard(faces),
  );

  constructor(roster: Roster, learning: Learning) {
    this.#roster = roster;
    this.#learning = learning;
  }

  async refresh(): Promise<void> {
    const groups = await this.#roster.recognizer.suggestPeople();
    const list = byId('groups');
    const hadFocus = list.contains(document.activeElement);
    setChildren(list, this.#cards.sync(groups.map(({ faces }) => faces)));
    byId('groups-section').hidden = groups.length === 0;
    if (hadFocus && !list.contains(document.activeElement))
      (list.querySelector('input') ?? byId('people-title')).focus();
  }

  #makeCard(faces: UnlabeledFace[]): HTMLElement {
    const shown = faces.slice(0, FACES_SHOWN).map(({ sampleId }) => picture(this.#roster.thumbnails.get(sampleId)));
    const size = count(faces.length, 'face');
    const name = element('input', {
      ariaLabel: `Name for a group of ${size}`,
      placeholder: 'Name',
      required: true,
      pattern: '.*\\S.*',
    });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      void this.#name(faces, name.value.trim());
    };
    return element(
      'li',
      { className: 'panel' },
      element('div', { className: 'strip' }, ...shown),
      element('p', { className: 'quiet' }, size),
      element('form', { onsubmit }, name, element('button', { className: 'primary' }, 'Enrol')),
    );
  }

  /** The most typical good face is enrolled. Self-training then decides on the rest, as on any other faces. */
  async #name(faces: UnlabeledFace[], name: string): Promise<void> {
    const face = faces.find(({ quality }) => quality.problems.length === 0) ?? faces[0];
    if (!face) return;
    const portrait = { source: face, face, thumbnail: this.#roster.thumbnails.get(face.sampleId) };
    if (await enroll(this.#roster, name, portrait)) await this.#learning.trainIfAutomatic();
  }
}
