// Wraps a fitted projection, and names the options of PCA, LDA and SDA.
import type { ProjectionData } from '#wasm/classifiers.js';
import type { Toolbox } from './residents.ts';
import type { Projection } from './types.ts';
import { fromRows, toRows } from './vectors.ts';

/** In the order of the C++ enumeration. */
export const PROJECTIONS = ['pca', 'lda', 'sda'] as const;

export const PCA_OPTIONS = { dimensions: 'integer' } as const;
export const LDA_OPTIONS = { ...PCA_OPTIONS, beta: 'number' } as const;
export const SDA_OPTIONS = { ...LDA_OPTIONS, alpha: 'number', neighbors: 'integer' } as const;

export function projectionOf(toolbox: Toolbox, { mean, directions, eigenvalues }: ProjectionData): Projection {
  return {
    mean: mean.data,
    directions: fromRows(directions),
    eigenvalues: eigenvalues.data,
    project(vectors) {
      const rows = toRows('vectors', vectors);
      return fromRows(toolbox.call((module) => module.project(mean, directions, rows)));
    },
  };
}
