// Turns the faces of each frame into one enter, identified and leave for each person's stay in view.
import type { TrackedFace } from '../recognizer/types.ts';
import type { Emit, Visit } from './types.ts';

/** A face with no name enters only after this long: it may be a glimpse, or someone whose visit is still open. */
const ENTER_AFTER_MS = 300;

interface Stay extends Visit {
  firstSeenMs: number;
  lastSeenMs: number;
  announced: 'nothing' | 'enter' | 'identified';
}

export class Visits {
  readonly #emit: Emit;
  readonly #leaveAfterMs: number;
  readonly #stays = new Set<Stay>();
  #nextId = 1;

  constructor(emit: Emit, leaveAfterMs: number) {
    this.#emit = emit;
    this.#leaveAfterMs = leaveAfterMs;
  }

  update(faces: TrackedFace[], timeMs: number): void {
    const seen = new Set(faces.map((face) => this.#record(face, timeMs)));
    // A listener may call `endAll`, which also ends this loop: a Set skips what is deleted while it is iterated.
    for (const stay of this.#stays) {
      if (seen.has(stay)) this.#announce(stay);
      else if (timeMs - stay.lastSeenMs >= this.#leaveAfterMs) this.#end(stay);
    }
  }

  endAll(): void {
    for (const stay of this.#stays) this.#end(stay);
  }

  #record(face: TrackedFace, timeMs: number): Stay {
    const stays = [...this.#stays];
    const stay = stays.find(({ name }) => name !== null && name === face.name) ??
      stays.findLast((other) => continues(other, face)) ?? {
        id: this.#nextId++,
        name: null,
        face,
        firstSeenMs: timeMs,
        lastSeenMs: timeMs,
        announced: 'nothing',
      };
    this.#stays.add(Object.assign(stay, { name: stay.name ?? face.name, face, lastSeenMs: timeMs }));
    return stay;
  }

  #announce(stay: Stay): void {
    const { id, name, face } = stay;
    if (stay.announced === 'nothing' && (name !== null || stay.lastSeenMs - stay.firstSeenMs >= ENTER_AFTER_MS)) {
      stay.announced = 'enter';
      this.#emit('enter', { id, name, face });
    }
    if (stay.announced === 'enter' && name !== null && this.#stays.has(stay)) {
      stay.announced = 'identified';
      this.#emit('identified', { id, name, face });
    }
  }

  #end(stay: Stay): void {
    this.#stays.delete(stay);
    if (stay.announced !== 'nothing') this.#emit('leave', { id: stay.id, name: stay.name, face: stay.face });
  }
}

/** A track keeps a named visit open through poor frames, but not once it is taken for someone else or for a stranger. */
function continues(visit: Visit, face: TrackedFace): boolean {
  if (visit.face.trackId !== face.trackId) return false;
  return visit.name === null || face.status === 'uncertain' || face.status === 'low-quality';
}
