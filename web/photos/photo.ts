// One photo of the album: a preview with a tag on each face.
import type { Face, Recognizer } from 'familiar-faces';
import type { Roster } from '../gallery/roster.ts';
import { element, setText } from '../ui/dom.ts';
import { FaceTag } from '../ui/face-tag.ts';
import { cutThumbnail, type Size } from '../ui/pictures.ts';
import { count } from '../ui/wording.ts';

const PREVIEW_SIDE = 480;

export class Photo {
  readonly element: HTMLElement;
  faces: Face[] = [];
  readonly #size: Size;
  readonly #tags = element('div', { className: 'overlay', ariaHidden: 'true' });
  readonly #names = element('b');

  /** Also hands the faces to the unlabelled pool, for self-training and grouping. */
  static async read(file: File, { recognizer, thumbnails }: Roster): Promise<Photo> {
    const faces = await recognizer.recognize(file);
    const image = await createImageBitmap(file);
    try {
      const ids = await recognizer.addUnlabeled(faces);
      ids.forEach((id, index) => faces[index] && thumbnails.set(id, cutThumbnail(image, image, faces[index].box)));
      return new Photo(file.name, image, faces);
    } finally {
      image.close();
    }
  }

  private constructor(fileName: string, image: ImageBitmap, faces: Face[]) {
    const { width, height } = (this.#size = { width: image.width, height: image.height });
    const scale = Math.min(1, PREVIEW_SIDE / Math.max(width, height));
    const preview = element('canvas', { width: Math.ceil(scale * width), height: Math.ceil(scale * height) });
    const context = preview.getContext('2d')!;
    context.imageSmoothingQuality = 'high';
    context.drawImage(image, 0, 0, preview.width, preview.height);
    this.element = element(
      'li',
      {},
      element('div', { className: 'preview' }, preview, this.#tags),
      element('p', {}, this.#names, element('span', { className: 'quiet' }, fileName)),
    );
    this.element.style.setProperty('--aspect', String(width / height));
    this.#show(faces);
  }

  /** Names the faces again, without looking for them again. */
  async retag(recognizer: Recognizer): Promise<void> {
    this.#show(await recognizer.recognize(this.faces));
  }

  #show(faces: Face[]): void {
    this.faces = faces;
    const tags = faces.map((face) => {
      const tag = new FaceTag();
      tag.show(face, face.box, this.#size);
      return tag.element;
    });
    this.#tags.replaceChildren(...tags);
    const names = faces.flatMap(({ name }) => name ?? []);
    if (names.length < faces.length) names.push(count(faces.length - names.length, 'unnamed face'));
    setText(this.#names, names.join(', ') || 'No faces');
  }
}
