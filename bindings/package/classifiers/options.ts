// Checks the names and types of options, and converts them for the module. The C++ has their defaults and ranges.
import { check, checkOptions, invalid, shown } from '../runtime/arguments.ts';

/** A list holds an option's choices, in the order of the C++ enumeration. */
type Kind = 'number' | 'integer' | 'boolean' | 'function' | 'object' | readonly string[];

/** Whether it fits an `int`. */
export function isInteger(value: unknown): boolean {
  return typeof value === 'number' && value === (value | 0);
}

function converted(name: string, value: unknown, kind: Kind): unknown {
  if (typeof kind !== 'string') {
    check(kind.includes(value as string), name, value, `one of ${kind.join(', ')}`);
    return kind.indexOf(value as string);
  }
  if (kind === 'integer') check(isInteger(value), name, value, 'a 32-bit integer');
  else check(typeof value === kind && value !== null, name, value, `of type ${kind}`);
  return value;
}

/** The options that are set, with each choice as its number. A misspelt name is an error, not a silent default. */
export function toOptions<O extends object>(options: O, kinds: Record<keyof O, Kind>): Record<string, unknown> {
  checkOptions(options, {});
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const [unknown] = given.find(([name]) => !Object.hasOwn(kinds, name)) ?? [];
  if (unknown !== undefined) {
    throw invalid(`There is no option ${shown(unknown)} here. The options are ${Object.keys(kinds).join(', ')}.`);
  }
  return Object.fromEntries(given.map(([name, value]) => [name, converted(name, value, kinds[name as keyof O])]));
}

/** Fails if any of the named options is set, because it would have no effect. */
export function forbid<O extends object>(options: O, names: (keyof O & string)[], condition: string): void {
  const name = names.find((candidate) => options[candidate] !== undefined);
  if (name) throw invalid(`${name} does not apply ${condition}.`);
}
