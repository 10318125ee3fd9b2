// Lists the people of the gallery, and plots the scores of the faces that are seen of them.
import type { Face } from 'familiar-faces';
import { enroll, findPortrait } from '../gallery/enroll.ts';
import type { Member, Roster } from '../gallery/roster.ts';
import { ask } from '../ui/dialog.ts';
import { byId, KeyedViews, setChildren } from '../ui/dom.ts';
import { onFilesChosen } from '../ui/files.ts';
import { picture } from '../ui/pictures.ts';
import { PersonActions } from './actions.ts';
import { PersonCard } from './card.ts';
import type { Learning } from './learning.ts';

export class PeoplePanel {
  readonly #roster: Roster;
  readonly #cards: KeyedViews<Member, string, PersonCard>;

  constructor(roster: Roster, learning: Learning) {
    this.#roster = roster;
    this.#cards = new KeyedViews(
      ({ name }) => name,
      ({ name }) => new PersonCard(name, roster, new PersonActions(name, roster, learning)),
    );
    roster.on('change', () => this.#show(roster.members));
    onFilesChosen('add-photo', 'enroll-file', async ([file]) => {
      if (await this.#enrollFile(file)) await learning.trainIfAutomatic();
    });
  }

  /** Adds a face to its person's plot, if it has a name. */
  async plot(face: Face): Promise<void> {
    if (face.name !== null) await this.#cards.get(face.name)?.plot.add(face);
  }

  #show(members: Member[]): void {
    const list = byId('people');
    const hadFocus = list.contains(document.activeElement);
    const cards = this.#cards.sync(members);
    for (const member of members) this.#cards.get(member.name)?.show(member);
    setChildren(
      list,
      cards.map((card) => card.element),
    );
    byId('nobody').hidden = members.length > 0;
    if (hadFocus && !list.contains(document.activeElement)) byId('people-title').focus({ preventScroll: true });
  }

  async #enrollFile(file: File): Promise<boolean> {
    const portrait = await findPortrait(this.#roster, file);
    if (!portrait) return false;
    const answer = await ask({
      title: 'Who is this?',
      picture: picture(portrait.thumbnail),
      field: { label: 'Name', value: portrait.face.name ?? '' },
      choices: { Enrol: 'primary' },
    });
    return answer !== undefined && enroll(this.#roster, answer.value, portrait);
  }
}
