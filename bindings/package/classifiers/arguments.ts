// Checks the types of the classifiers' arguments and converts them for the module, which checks their values.
import type { Rows } from '#wasm/classifiers.js';
import { FamiliarError } from '../runtime/errors.ts';
import type { Label, Vectors } from './types.ts';

export function invalid(message: string): FamiliarError {
  return new FamiliarError('invalid-argument', message);
}

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return typeof value === 'number' || value === undefined || value === null ? String(value) : `of type ${typeof value}`;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** A typed array would turn `null` into 0 and `'1'` into 1 without a word. */
function numbersOf(name: string, values: unknown): ArrayLike<number> {
  if (!isList(values)) throw invalid(`${name} is ${shown(values)}. It must be an array of numbers or a typed array.`);
  const checked = Array.isArray(values) ? values.length : Math.min(values.length, 1);
  for (let i = 0; i < checked; i++) {
    if (typeof values[i] !== 'number') throw invalid(`${name}[${i}] is ${shown(values[i])}. It must be a number.`);
  }
  return values as ArrayLike<number>;
}

/** Always a copy. */
export function toRows(name: string, vectors: Vectors): Rows {
  if (Array.isArray(vectors)) {
    const rows = Array.from(vectors, (row, i) => numbersOf(`${name}[${i}]`, row));
    const dimension = rows[0]?.length ?? 0;
    if (rows.length > 0 && dimension === 0) throw invalid(`${name}[0] is empty. A vector needs at least one value.`);
    const data = new Float32Array(rows.length * dimension);
    rows.forEach((row, i) => {
      if (row.length !== dimension)
        throw invalid(`${name}[${i}] has ${row.length} values and ${name}[0] ${dimension}.`);
      data.set(row, i * dimension);
    });
    return { data, dimension };
  }
  if (typeof vectors !== 'object' || vectors === null || !('data' in vectors)) {
    throw invalid(`${name} must be a list of vectors, such as [vector], or { data, dimension }.`);
  }
  const { dimension } = vectors;
  const data = new Float32Array(numbersOf(`${name}.data`, vectors.data));
  if (!isCount(dimension) || dimension < 1 || data.length % dimension !== 0) {
    throw invalid(
      `${name}.dimension is ${shown(dimension)}. It must divide the ${data.length} values of ${name}.data.`,
    );
  }
  return { data, dimension };
}

/** Views of one buffer. */
export function fromRows({ data, dimension }: Rows): Float32Array[] {
  const length = data.length && data.length / dimension;
  return Array.from({ length }, (_, i) => data.subarray(i * dimension, (i + 1) * dimension));
}

export const NO_ROWS: Rows = { data: new Float32Array(), dimension: 0 };

/** The distinct labels, and each sample's place among them. */
export function indexLabels<L extends Label>(labels: ArrayLike<L>): { classes: readonly L[]; indices: Int32Array } {
  if (!isList(labels)) throw invalid(`labels is ${shown(labels)}. It must be a list, with a label for each sample.`);
  const places = new Map<L, number>();
  const indices = Int32Array.from(labels, (label, i) => {
    if (typeof label !== 'string' && !Number.isInteger(label)) {
      throw invalid(`labels[${i}] is ${shown(label)}. It must be a string or an integer.`);
    }
    if (!places.has(label)) places.set(label, places.size);
    return places.get(label)!;
  });
  return { classes: Object.freeze([...places.keys()]), indices };
}

function isCount(value: unknown): boolean {
  return typeof value === 'number' && value === (value | 0);
}

/** A list holds an option's choices, in the order of the C++ enumeration. */
export type Kind = 'number' | 'integer' | 'boolean' | 'function' | 'object' | readonly string[];

/** The options that are set, with each choice as its number. A misspelt name is an error, not a silent default. */
export function toOptions<O extends object>(options: O, kinds: Record<keyof O, Kind>): Record<string, unknown> {
  if (typeof options !== 'object' || options === null) throw invalid(`options is ${shown(options)}, not an object.`);
  const convert = (name: string, value: unknown) => {
    if (!Object.hasOwn(kinds, name)) {
      throw invalid(`There is no option ${shown(name)} here. The options are ${Object.keys(kinds).join(', ')}.`);
    }
    const kind: Kind = kinds[name as keyof O];
    if (typeof kind !== 'string') {
      if (kind.includes(value as string)) return kind.indexOf(value as string);
      throw invalid(`${name} is ${shown(value)}. It must be one of ${kind.join(', ')}.`);
    }
    if (kind === 'integer' ? isCount(value) : typeof value === kind && value !== null) {
      return value;
    }
    throw invalid(
      `${name} is ${shown(value)}. It must be ${kind === 'integer' ? 'a 32-bit integer' : `of type ${kind}`}.`,
    );
  };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, convert(name, value)]));
}

/** Fails if any of the named options is set, because it would have no effect. */
export function forbid<O extends object>(options: O, names: (keyof O & string)[], condition: string): void {
  const name = names.find((candidate) => options[candidate] !== undefined);
  if (name) throw invalid(`${name} does not apply ${condition}.`);
}
