// What the learner is told about one face.
import type { Quality, SampleId, Vector } from './types.ts';

export interface Observation {
  embedding: Vector;
  /**
   * A face that scores under 0.15 is never named or learned. One with a problem is refused for enrolment, and is
   * `low-quality` unless it matches all the same. Without this field a face counts as good.
   */
  quality?: Quality;
  /** The name that this face's track had last. It is kept at a somewhat lower score than a new name needs. */
  previousName?: string | null;
  /** Faces with the same number, above 0, are one person followed through a video. Never reuse a number. */
  track?: number;
  /** If the face is in the pool, enrolling it keeps this id. */
  sampleId?: SampleId;
}
