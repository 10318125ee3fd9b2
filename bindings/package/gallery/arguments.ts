// Checks the learner's arguments, and copies them into the forms that the core takes.
import { check, checkOptions, invalid, numbersOf } from '../runtime/arguments.ts';
import { reasonOf } from '../runtime/errors.ts';
import type { Observation } from './observation.ts';
import type { Calibration, Vector } from './types.ts';

export function checkName(name: string, field = 'name'): void {
  check(typeof name === 'string' && name !== '', field, name, 'a string that is not empty');
  // UTF-8 cannot hold half of a surrogate pair, so two such names could become one.
  if (/\p{Surrogate}/u.test(name)) throw invalid(`${field} has half of a surrogate pair. It must be valid Unicode.`);
}

export function checkWholeNumber(name: string, value: number): void {
  check(Number.isSafeInteger(value) && value >= 0, name, value, 'a whole number that is not negative');
}

export function toJson(metadata: unknown): string {
  let json: string | undefined;
  try {
    json = JSON.stringify(metadata);
  } catch (error) {
    throw invalid(`metadata cannot be written as JSON: ${reasonOf(error)}.`);
  }
  check(json !== undefined, 'metadata', metadata, 'a JSON value');
  return json;
}

export function toFloats(name: string, vector: Vector): Float32Array {
  return new Float32Array(numbersOf(name, vector));
}

/** The vectors of each person. */
export function toPeople(name: string, people: Vector[][]): Float32Array[][] {
  check(Array.isArray(people), name, people, 'an array that holds an array of vectors for each person');
  return Array.from(people, (vectors, person) => {
    check(Array.isArray(vectors), `${name}[${person}]`, vectors, "an array of one person's vectors");
    return Array.from(vectors, (vector, i) => toFloats(`${name}[${person}][${i}]`, vector));
  });
}

export function toCoreCalibration(calibration: Calibration): Calibration | { center: Float32Array } {
  for (const field of ['mean', 'deviation', 'tail', 'samePerson'] as const) {
    check(typeof calibration[field] === 'number', `calibration.${field}`, calibration[field], 'a number');
  }
  return { ...calibration, center: toFloats('calibration.center', calibration.center) };
}

/** With every field set. */
export function toCoreObservation(observation: Observation): object {
  checkOptions(observation, { quality: 'object' });
  const { embedding, quality = { score: 1, problems: [] }, previousName, track = 0, sampleId = 0 } = observation;
  check(typeof quality.score === 'number', 'quality.score', quality.score, 'a number');
  check(Array.isArray(quality.problems), 'quality.problems', quality.problems, 'an array');
  check(typeof (previousName ?? '') === 'string', 'previousName', previousName, 'a string or null');
  checkWholeNumber('track', track);
  checkWholeNumber('sampleId', sampleId);
  return {
    embedding: toFloats('embedding', embedding),
    quality: quality.score,
    problems: quality.problems.join(', '),
    previousName: previousName ?? '',
    track,
    sampleId,
  };
}
