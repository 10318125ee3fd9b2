// The public types of the classifiers.
import type { ImageSource, Point } from '../recognizer/types.ts';
import type { LoadOptions } from '../runtime/options.ts';

/** A string or an integer. */
export type Label = string | number;

/** A list of equally long vectors, or one flat array that holds them one after another. Values are rounded to float. */
export type Vectors = readonly ArrayLike<number>[] | { data: ArrayLike<number>; dimension: number };

/** Each list has an entry for each probe. */
export interface Classification<L extends Label> {
  /** The class with the least residual, or `null` if no class explains any of the probe, as when it is zero. */
  labels: (L | null)[];
  /** Of every class, in the order of the classifier's `classes`. */
  residuals: Float32Array[];
}

/** The coefficients that are not zero, and the index of the sample that each belongs to. */
export interface SparseCode {
  samples: Int32Array;
  coefficients: Float32Array;
}

export interface SparseClassification<L extends Label> extends Classification<L> {
  /** The sparsity concentration index: 1 if one class holds the whole code, 0 if it is spread evenly. */
  concentrations: Float32Array;
  codes: SparseCode[];
  /** With `occlusion`: what the identity block absorbed of each probe. */
  occlusions?: Float32Array[];
}

export interface Classifier<L extends Label, Result = Classification<L>> {
  /** The distinct labels, in the order of their first appearance. */
  readonly classes: readonly L[];
  classify(probes: Vectors): Result;
}

export type SparseClassifier<L extends Label> = Classifier<L, SparseClassification<L>>;

export interface LrcOptions {
  /** The default is `svd`, or `ridge` if `ridge` is given. */
  solver?: 'quasi-inverse' | 'ridge' | 'svd';
  /** For the ridge solver. The default, 0.001, suits samples of unit length. */
  ridge?: number;
}

export interface ElrcOptions extends LrcOptions {
  /** For the svd solver: keeps only this many leading directions of the variants. */
  rank?: number;
}

export interface DictionaryOptions {
  /** Each sample minus its class's `mean` (the default), minus its class's first sample, or all `pairs`. */
  differences?: 'mean' | 'reference' | 'pairs';
}

/** Samples and probes are scaled to unit length first. */
export interface L1Options {
  /** The lasso form: minimises |y - X a|^2 / 2 + penalty |a|_1. The default is 0.05, or 0 with `occlusion`. */
  penalty?: number;
  /** The error-bounded form instead: minimises |a|_1 subject to |y - X a| <= tolerance. */
  tolerance?: number;
  /** Codes each probe over only this many samples, the most similar. Much faster on large galleries, but not exact. */
  candidates?: number;
}

export interface SrcOptions extends L1Options {
  /** Appends the identity to the samples, to absorb occluded pixels. It excludes `tolerance` and `candidates`. */
  occlusion?: boolean;
  /** With `occlusion`: a probe is done when a step changes its solution by less than this. The default is 0.001. */
  precision?: number;
  /** With `occlusion`: the most steps for a probe. The default is 1,000. */
  iterations?: number;
}

export interface Projection {
  readonly mean: Float32Array;
  /** Each of unit length, the strongest first. */
  readonly directions: Float32Array[];
  /** Of each direction: its variance for PCA, and its generalised eigenvalue for LDA and SDA. */
  readonly eigenvalues: Float32Array;
  /** The coordinates of each vector, less the mean, along the directions. */
  project(vectors: Vectors): Float32Array[];
}

export interface PcaOptions {
  /** The most directions to keep. By default, all that the data has. */
  dimensions?: number;
}

export interface LdaOptions extends PcaOptions {
  /** The weight of the identity, which keeps the problem regular. The default, 0.1, suits samples of unit length. */
  beta?: number;
}

export interface SdaOptions extends LdaOptions {
  /** The weight of smoothness along the neighbour graph. The default is 0.1. */
  alpha?: number;
  /** The graph's k. The default is 5. */
  neighbors?: number;
}

/** An unlabelled sample that self-training labelled. */
export interface Promotion<L extends Label> {
  /** Its place among the unlabelled samples. */
  index: number;
  label: L;
  /** Of its class, in that round's subspace: 0 is a perfect fit and 1 none. */
  residual: number;
  /** The sparsity concentration index of its code. */
  concentration: number;
}

export interface Round<L extends Label> {
  /** Counted from 1. */
  round: number;
  /** The best fit first. */
  promoted: Promotion<L>[];
  /** How many samples are still unlabelled. */
  remaining: number;
}

export interface SelfTrainingOptions<L extends Label> extends SdaOptions, L1Options {
  /** The default is `sda`. All three keep one direction fewer than there are classes, unless `dimensions` is given. */
  projection?: 'pca' | 'lda' | 'sda';
  /** How many samples each class may gain in a round. The default is 1. */
  perRound?: number;
  /** By default the loop runs until every sample is labelled. */
  maxRounds?: number;
  onRound?: (round: Round<L>) => unknown;
  signal?: AbortSignal;
}

/** `classify` projects the probes and then applies SRC. Its codes count the given samples, and then the promoted ones. */
export interface SelfTrained<L extends Label> extends SparseClassifier<L> {
  /** Of each unlabelled sample: the label it was promoted with, or else the final classifier's. */
  readonly labels: (L | null)[];
  readonly rounds: Round<L>[];
  /** `stalled` means that no sample resembles those that are left. */
  readonly stopped: 'all-labeled' | 'max-rounds' | 'stalled';
  readonly projection: Projection;
}

export interface PixelOptions {
  width: number;
  height: number;
  /** A face that the recognizer found in this image. The features then cover its aligned square, not the whole image. */
  face?: { landmarks: readonly Point[] };
}

export type ClassifiersOptions = Pick<LoadOptions, 'assets'>;

/** Inputs are copied, results are plain arrays, and a model needs no freeing. */
export interface Classifiers {
  /** Linear regression classification. */
  lrc<L extends Label>(samples: Vectors, labels: ArrayLike<L>, options?: LrcOptions): Classifier<L>;
  /** LRC extended by an intraclass variant dictionary. */
  elrc<L extends Label>(
    samples: Vectors,
    labels: ArrayLike<L>,
    variants: Vectors,
    options?: ElrcOptions,
  ): Classifier<L>;
  /** The variants for `elrc`, from generic people or from the gallery's own samples. */
  variantDictionary(samples: Vectors, labels: ArrayLike<Label>, options?: DictionaryOptions): Float32Array[];
  /** Sparse representation-based classification. */
  src<L extends Label>(samples: Vectors, labels: ArrayLike<L>, options?: SrcOptions): SparseClassifier<L>;

  pca(samples: Vectors, options?: PcaOptions): Projection;
  lda(samples: Vectors, labels: ArrayLike<Label>, options?: LdaOptions): Projection;
  /** Semi-supervised discriminant analysis. */
  sda(samples: Vectors, labels: ArrayLike<Label>, unlabeled: Vectors, options?: SdaOptions): Projection;

  /** The closed-set loop: every unlabelled sample is taken to belong to one of the classes. It yields between rounds. */
  selfTrain<L extends Label>(
    samples: Vectors,
    labels: ArrayLike<L>,
    unlabeled: Vectors,
    options?: SelfTrainingOptions<L>,
  ): Promise<SelfTrained<L>>;

  /** The image in grey, resized, row by row, at unit length. */
  pixelFeatures(image: ImageSource, options: PixelOptions): Promise<Float32Array>;

  /** Frees all memory at once. Every model from this object stops working. */
  dispose(): void;
}
