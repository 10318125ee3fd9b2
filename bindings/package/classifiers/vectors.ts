// Converts vectors and labels for the module, and its matrices back. The C++ checks the values.
import type { Rows } from '#wasm/classifiers.js';
import { check, invalid, isList, numbersOf } from '../runtime/arguments.ts';
import { isInteger } from './options.ts';
import type { Label, Vectors } from './types.ts';

export const NO_ROWS: Rows = { data: new Float32Array(), dimension: 0 };

function joined(name: string, vectors: unknown[]): Rows {
  const rows = Array.from(vectors, (row, i) => numbersOf(`${name}[${i}]`, row));
  const dimension = rows[0]?.length ?? 0;
  if (rows.length > 0 && dimension === 0) throw invalid(`${name}[0] is empty. A vector needs at least one value.`);
  const odd = rows.findIndex(({ length }) => length !== dimension);
  if (odd >= 0) throw invalid(`${name}[${odd}] has ${rows[odd]!.length} values and ${name}[0] ${dimension}.`);
  const data = new Float32Array(rows.length * dimension);
  rows.forEach((row, i) => data.set(row, i * dimension));
  return { data, dimension };
}

/** Always a copy. */
export function toRows(name: string, vectors: Vectors): Rows {
  if (Array.isArray(vectors)) return joined(name, vectors);
  if (typeof vectors !== 'object' || vectors === null || !('data' in vectors)) {
    throw invalid(`${name} must be a list of vectors, such as [vector], or { data, dimension }.`);
  }
  const { dimension } = vectors;
  const data = new Float32Array(numbersOf(`${name}.data`, vectors.data));
  const divides = isInteger(dimension) && dimension > 0 && data.length % dimension === 0;
  check(divides, `${name}.dimension`, dimension, `a divisor of the data's length, ${data.length}`);
  return { data, dimension };
}

/** Views of one buffer. */
export function fromRows({ data, dimension }: Rows): Float32Array[] {
  const length = data.length && data.length / dimension;
  return Array.from({ length }, (_, i) => data.subarray(i * dimension, (i + 1) * dimension));
}

/** The distinct labels, and each sample's place among them. */
export function indexLabels<L extends Label>(labels: ArrayLike<L>): { classes: readonly L[]; indices: Int32Array } {
  check(isList(labels), 'labels', labels, 'a list, with a label for each sample');
  const places = new Map<L, number>();
  const indices = Int32Array.from(labels, (label, i) => {
    check(typeof label === 'string' || Number.isInteger(label), `labels[${i}]`, label, 'a string or an integer');
    if (!places.has(label)) places.set(label, places.size);
    return places.get(label)!;
  });
  return { classes: Object.freeze([...places.keys()]), indices };
}
