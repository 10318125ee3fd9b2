// Keeps a name tag over each face in the video.
import type { TrackedFace } from 'familiar-faces';
import { toDisplay } from 'familiar-faces/camera';
import { byId, KeyedViews, setChildren } from '../ui/dom.ts';
import { FaceTag } from '../ui/face-tag.ts';

export class Overlay {
  readonly #video: HTMLVideoElement;
  readonly #tags = new KeyedViews(
    (face: TrackedFace) => face.trackId,
    () => new FaceTag(),
  );

  constructor(video: HTMLVideoElement) {
    this.#video = video;
  }

  show(faces: TrackedFace[]): void {
    // Everything is measured before anything moves, so that the page is laid out once.
    const size = { width: this.#video.offsetWidth, height: this.#video.offsetHeight };
    const placed = faces.map((face) => ({ face, box: toDisplay(this.#video, face.box) }));
    const tags = this.#tags.sync(faces).map((tag) => tag.element);
    for (const { face, box } of placed) this.#tags.get(face.trackId)?.show(face, box, size);
    setChildren(byId('overlay'), tags);
  }
}
