// Converts between the core's sightings and the caller's faces.
import type { Sighting } from '#wasm/core.js';
import { toFloats } from '../gallery/arguments.ts';
import type { SampleId } from '../gallery/types.ts';
import { check } from '../runtime/arguments.ts';
import { FamiliarError } from '../runtime/errors.ts';
import type { Face, QualityProblem } from './types.ts';

/** A face before anyone has decided who it is. */
export type Description = Pick<Face, 'box' | 'landmarks' | 'quality' | 'embedding'>;

/** A second face with this share of the largest one's area could be the one that the caller means. */
const COMPARABLE_AREA = 0.36;

export function descriptionOf({ geometry, quality, problems, embedding }: Sighting): Description {
  const at = (index: number) => geometry[index]!;
  return {
    box: { x: at(0), y: at(1), width: at(2), height: at(3) },
    landmarks: [4, 6, 8, 10, 12].map((index) => ({ x: at(index), y: at(index + 1) })),
    quality: { score: quality, problems: problems as QualityProblem[] },
    embedding,
  };
}

/** Checks a face that a caller passed, and copies what describes it. The learner checks the values. */
export function copyOf(face: Description & { sampleId?: SampleId }): Description {
  const { box, landmarks, quality, embedding, sampleId } = face ?? {};
  const whole = typeof box?.width === 'number' && Array.isArray(landmarks) && Array.isArray(quality?.problems);
  check(whole, 'face', face, 'one that an earlier call returned, with its box, landmarks, quality and embedding');
  return {
    box: { ...box },
    landmarks: landmarks.map((point) => ({ ...point })),
    quality: { score: quality.score, problems: [...quality.problems] },
    embedding: toFloats('face.embedding', embedding),
    ...(sampleId !== undefined && { sampleId }),
  };
}

function areaOf({ box }: Description): number {
  return box.width * box.height;
}

export function largestFirst<T extends Description>(faces: T[]): T[] {
  return faces.sort((a, b) => areaOf(b) - areaOf(a));
}

/** The one face of `faces`, largest first, that an enrolment is about. */
export function subjectOf([largest, ...others]: Description[], force: boolean | undefined): Description {
  if (!largest) throw new FamiliarError('no-face', 'No face was found in the photo.');
  const rivals = others.filter((other) => areaOf(other) >= COMPARABLE_AREA * areaOf(largest)).length;
  if (rivals > 0 && !force) {
    const cure = 'Pass one of the faces that recognize() returns, or set force to take the largest.';
    throw new FamiliarError('several-faces', `The photo has ${rivals + 1} faces of comparable size. ${cure}`);
  }
  return largest;
}
