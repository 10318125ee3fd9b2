// Takes pixel features from any image source.
import type { Picture } from '#wasm/classifiers.js';
import { PictureLoader } from '../recognizer/pictures.ts';
import type { ImageSource } from '../recognizer/types.ts';
import { invalid } from '../runtime/arguments.ts';
import { toOptions } from './options.ts';
import type { Toolbox } from './residents.ts';
import type { PixelOptions } from './types.ts';

/** x and y of each landmark, or nothing without a face. */
function landmarksOf({ face }: PixelOptions): Float32Array {
  if (!face) return new Float32Array();
  if (!Array.isArray(face.landmarks) || face.landmarks.length !== 5) {
    throw invalid('face.landmarks must be five points: the eyes, the nose tip and the mouth corners.');
  }
  return Float32Array.from(face.landmarks.flatMap((point) => [point?.x, point?.y]));
}

export class PixelReader {
  readonly #toolbox: Toolbox;
  #intake: { picture: Picture; loader: PictureLoader } | undefined;

  constructor(toolbox: Toolbox) {
    this.#toolbox = toolbox;
  }

  async features(image: ImageSource, options: PixelOptions): Promise<Float32Array> {
    toOptions(options, { width: 'integer', height: 'integer', face: 'object' });
    const { width, height } = options;
    if (width === undefined || height === undefined) throw invalid('pixelFeatures needs a width and a height.');
    const landmarks = landmarksOf(options);
    const { picture, loader } = (this.#intake ??= this.#start());
    return loader.with(image, () => this.#toolbox.call(() => picture.features(width, height, landmarks)));
  }

  /** A handle would keep the memory of a disposed module alive. */
  clear(): void {
    this.#intake = undefined;
  }

  #start() {
    const picture = this.#toolbox.call((module) => new module.Picture());
    return { picture, loader: new PictureLoader(this.#toolbox, picture) };
  }
}
