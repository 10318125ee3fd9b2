// Starts the classifiers' module and offers its methods.
import glue from '#wasm/classifiers.js';
import { startModule } from '../runtime/modules.ts';
import { fitElrc, fitSrc, LRC_OPTIONS } from './models.ts';
import { toOptions } from './options.ts';
import { PixelReader } from './pixels.ts';
import { LDA_OPTIONS, PCA_OPTIONS, projectionOf, PROJECTIONS, SDA_OPTIONS } from './projections.ts';
import { Residents } from './residents.ts';
import { selfTrain } from './self-training.ts';
import type { Classifiers, ClassifiersOptions, Label, Vectors } from './types.ts';
import { fromRows, indexLabels, NO_ROWS, toRows } from './vectors.ts';

/** Loads `classifiers.wasm`, and nothing else. */
export async function createClassifiers(load: ClassifiersOptions = {}): Promise<Classifiers> {
  const toolbox = await startModule(glue, 'classifiers.wasm', load?.assets);
  const residents = new Residents(toolbox);
  const pixels = new PixelReader(toolbox);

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

    pixelFeatures: (image, options) => pixels.features(image, options),

    dispose() {
      residents.clear();
      pixels.clear();
      toolbox.dispose();
    },
  };
}
