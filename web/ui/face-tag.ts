// Draws a frame around a face, with its name.
import type { Box, Face } from 'familiar-faces';
import { element, setText } from './dom.ts';
import type { Size } from './pictures.ts';
import { PROBLEMS, verdict } from './wording.ts';

export class FaceTag {
  readonly #label = element('span');
  readonly element = element('div', { className: 'face-tag' }, this.#label);

  /** `box` is in the same units as `within`, the size of the parent element. */
  show(face: Face, box: Box, within: Size): void {
    const [problem] = face.quality.problems;
    setText(this.#label, face.status === 'low-quality' && problem ? PROBLEMS[problem].label : verdict(face));
    this.element.dataset.status = face.status;
    // Where the face reaches the bottom, the name moves inside its frame.
    this.element.classList.toggle('low', box.y + box.height > 0.9 * within.height);
    Object.assign(this.element.style, {
      left: `${(100 * box.x) / within.width}%`,
      top: `${(100 * box.y) / within.height}%`,
      width: `${(100 * box.width) / within.width}%`,
      height: `${(100 * box.height) / within.height}%`,
    });
  }
}
