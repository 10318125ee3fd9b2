// Checks the types of what callers pass. The C++ checks the values.
import { FamiliarError } from './errors.ts';

export function invalid(message: string): FamiliarError {
  return new FamiliarError('invalid-argument', message);
}

/** A value as a message names it. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return typeof value === 'number' || value === undefined || value === null ? String(value) : `of type ${typeof value}`;
}

/** `rule` finishes the sentence "It must be". */
export function check(holds: boolean, name: string, value: unknown, rule: string): asserts holds {
  if (!holds) throw invalid(`${name} is ${shown(value)}. It must be ${rule}.`);
}

type TypeName = 'boolean' | 'function' | 'number' | 'object' | 'string';

/** Checks that `options` is an object, and that each of the named options has its type or is left out. */
export function checkOptions<O extends object>(options: O, types: Partial<Record<keyof O, TypeName>>): void {
  check(typeof options === 'object' && options !== null, 'options', options, 'an object');
  for (const [name, type] of Object.entries(types)) {
    const value = options[name as keyof O];
    check(value === undefined || (typeof value === type && value !== null), name, value, `of type ${type as string}`);
  }
}

export function checkSignal(signal: AbortSignal | undefined): void {
  check(!signal || typeof signal.aborted === 'boolean', 'signal', signal, 'an AbortSignal');
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** A typed array would turn `null` into 0 and `'1'` into 1 without a word. */
export function numbersOf(name: string, values: unknown): ArrayLike<number> {
  check(isList(values), name, values, 'an array of numbers or a typed array');
  const list = values as ArrayLike<unknown>;
  const checked = Array.isArray(list) ? list.length : Math.min(list.length, 1);
  for (let i = 0; i < checked; i++) {
    if (typeof list[i] !== 'number') throw invalid(`${name}[${i}] is ${shown(list[i])}. It must be a number.`);
  }
  return list as ArrayLike<number>;
}
