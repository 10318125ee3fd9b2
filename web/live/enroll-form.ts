// Enrols the face in front of the camera, with guidance until the view is good.
import type { Face } from 'familiar-faces';
import { enroll, findPortrait } from '../gallery/enroll.ts';
import type { Roster } from '../gallery/roster.ts';
import type { Learning } from '../people/learning.ts';
import { byId, setText } from '../ui/dom.ts';
import { showToast } from '../ui/notices.ts';
import { guide } from './guidance.ts';

/** Advice must hold for this long before it is shown, or it would flicker and a screen reader would never finish. */
const STEADY_MS = 300;

export class EnrollForm {
  readonly #roster: Roster;
  readonly #learning: Learning;
  readonly #name = byId<HTMLInputElement>('enroll-name');
  readonly #guidance = byId('guidance');
  #pending = { text: '', sinceMs: 0 };
  #busy = false;

  constructor(roster: Roster, learning: Learning, video: HTMLVideoElement) {
    this.#roster = roster;
    this.#learning = learning;
    byId('enroll-form').onsubmit = (event) => {
      event.preventDefault();
      if (this.#busy) return;
      this.#busy = true;
      void this.#submit(video).finally(() => (this.#busy = false));
    };
  }

  guide(faces: Face[]): void {
    const { tone, text } = guide(faces, this.#name.value.trim(), this.#learning.automatic);
    if (text !== this.#pending.text) this.#pending = { text, sinceMs: performance.now() };
    if (performance.now() - this.#pending.sinceMs < STEADY_MS) return;
    this.#guidance.dataset.tone = tone;
    setText(this.#guidance, text);
  }

  async #submit(video: HTMLVideoElement): Promise<void> {
    const name = this.#name.value.trim();
    if (name === '') return showToast('Type a name first.');
    if (video.readyState < video.HAVE_CURRENT_DATA) return showToast('The camera has no picture yet.');
    const frame = await createImageBitmap(video);
    try {
      const portrait = await findPortrait(this.#roster, frame);
      if (!portrait || !(await enroll(this.#roster, name, portrait))) return;
    } finally {
      frame.close();
    }
    this.#name.value = '';
    await this.#learning.trainIfAutomatic();
  }
}
