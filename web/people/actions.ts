// What the visitor can do to one person.
import type { SampleId } from 'familiar-faces';
import type { Roster } from '../gallery/roster.ts';
import { ask } from '../ui/dialog.ts';
import { showToast } from '../ui/notices.ts';
import { picture } from '../ui/pictures.ts';
import type { Learning } from './learning.ts';

export class PersonActions {
  readonly #name: string;
  readonly #roster: Roster;
  readonly #learning: Learning;

  constructor(name: string, roster: Roster, learning: Learning) {
    this.#name = name;
    this.#roster = roster;
    this.#learning = learning;
  }

  async review(id: SampleId): Promise<void> {
    const answer = await ask({
      title: `Is this ${this.#name}?`,
      picture: picture(this.#roster.thumbnails.get(id)),
      text: 'Self-training learned this face. Confirm it to keep it like an enrolled photo, or reject it to take it back.',
      choices: { Confirm: 'primary', Reject: 'danger' },
    });
    if (!answer) return;
    const confirmed = answer.choice === 'Confirm';
    await this.#roster.change((recognizer) => (confirmed ? recognizer.confirm(id) : recognizer.reject(id)));
    showToast(confirmed ? 'The face is confirmed.' : 'The face is rejected.');
  }

  async unlearn(): Promise<void> {
    // Otherwise the same faces would be learned again within seconds.
    this.#learning.pause();
    await this.#roster.change((recognizer) => recognizer.unlearn(this.#name));
    showToast(`${this.#name} is back to what you enrolled. Automatic learning is off.`);
  }

  async rename(): Promise<void> {
    const answer = await ask({
      title: `Rename ${this.#name}`,
      field: { label: 'Name', value: this.#name },
      choices: { Rename: 'primary' },
    });
    if (!answer || answer.value === this.#name) return;
    await this.#roster.change((recognizer) => recognizer.rename(this.#name, answer.value));
  }

  async forget(): Promise<void> {
    const answer = await ask({
      title: `Forget ${this.#name}?`,
      text: 'Their enrolled and learned faces are deleted from this browser. This cannot be undone.',
      choices: { Forget: 'danger' },
    });
    if (!answer) return;
    await this.#roster.change((recognizer) => recognizer.forget(this.#name));
    showToast(`${this.#name} is forgotten.`);
  }
}
