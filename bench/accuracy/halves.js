// Splits the club's people into the half that the learner's constants were chosen on, and the rest.
import { createHash } from 'node:crypto';

export function isHeldOut({ person }) {
  return createHash('sha256').update(person).digest()[2] % 2 === 1;
}
