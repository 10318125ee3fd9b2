// Starts the classifiers' module and offers its methods.
import glue from '#wasm/classifiers.js';
import { PictureLoader } from '../recognizer/pictures.ts';
import { startModule } from '../runtime/modules.ts';
import { fromRows, indexLabels, invalid, NO_ROWS, toOptions, toRows } from './arguments.ts';
import { fitElrc, fitSrc, LRC_OPTIONS } from './models.ts';
import { LDA_OPTIONS, PCA_OPTIONS, projectionOf, PROJECTIONS, SDA_OPTIONS } from './projections.ts';
import { Residents } from './residents.ts';
import { selfTrain } from './self-training.ts';
import type { Classifiers, ClassifiersOptions, Label, PixelOptions, Vectors } from './types.ts';

/** x and y of each landmark, or nothing without a face. */
function landmarksOf({ face }: PixelOptions): Float32Array {
  if (!face) return new Float32Array();
  if (!Array.isArray(face.landmarks) || face.landmarks.length !== 5) {
    throw invalid('face.landmarks must be five points: the eyes, the nose tip and the mouth corners.');
  }
  return Float32Array.from(face.landmarks.flatMap((point) => [point?.x, point?.y]));
}

/** Loads `classifiers.wasm`, and nothing else. */
export async function createClassifiers(load: ClassifiersOptions = {}): Promise<Classifiers> {
  const toolbox = await startModule(glue, 'classifiers.wasm', load?.assets);
  const residents = new Residents(toolbox);
  const picture = toolbox.call((module) => new module.Picture());
  const pictures = new PictureLoader(toolbox, picture);

  const discriminant = (samples: Vectors, labels: ArrayLike<Label>, unlabeled: Vectors, given: object) => {
    const data = [toRows('samples', samples), indexLabels(labels).indices, toRows('unlabeled', unlabeled)] as const;
    const fitted = toolbox.call((module) => module.fitDiscriminant(...data, given));
    return projectionOf(toolbox, fitted);
  };

  return {
    lrc(samples, labels, options = {}) {
      toOptions(options, LRC_OPTIONS);
      return fitElrc(residents, toRows('samples', samples), labels, NO_ROWS, options);
    },
    elrc: (samples, labels, variants, options = {}) =>
      fitElrc(residents, toRows('samples', samples), labels, toRows('variants', variants), options),
    variantDictionary(samples, labels, options = {}) {
      const given = toOptions(options, { differences: ['mean', 'reference', 'pairs'] });
      const data = [toRows('samples', samples), indexLabels(labels).indices] as const;
      return fromRows(toolbox.call((module) => module.variantDictionary(...data, given)));
    },
    src: (samples, labels, options = {}) => fitSrc(residents, toRows('samples', samples), labels, options),

    pca(samples, options = {}) {
      const data = [toRows('samples', samples), toOptions(options, PCA_OPTIONS)] as const;
      const fitted = toolbox.call((module) => module.fitPca(...data));
      return projectionOf(toolbox, fitted);
    },
    lda: (samples, labels, options = {}) =>
      discriminant(samples, labels, [], { ...toOptions(options, LDA_OPTIONS), projection: PROJECTIONS.indexOf('lda') }),
    sda: (samples, labels, unlabeled, options = {}) =>
      discriminant(samples, labels, unlabeled, toOptions(options, SDA_OPTIONS)),
    selfTrain: (samples, labels, unlabeled, options = {}) =>
      selfTrain(toolbox, residents, samples, labels, unlabeled, options),

    async pixelFeatures(image, options) {
      toOptions(options, { width: 'integer', height: 'integer', face: 'object' });
      const { width, height } = options;
      if (width === undefined || height === undefined) throw invalid('pixelFeatures needs a width and a height.');
      const landmarks = landmarksOf(options);
      return pictures.with(image, () => toolbox.call(() => picture.features(width, height, landmarks)));
    },

    dispose() {
      residents.clear();
      toolbox.dispose();
    },
  };
}
