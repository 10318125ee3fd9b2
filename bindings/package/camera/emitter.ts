// Delivers a camera's events to its listeners.
import { check } from '../runtime/arguments.ts';
import type { CameraEvents, Emit } from './types.ts';

type Type = keyof CameraEvents;

const TYPES: Type[] = ['frame', 'enter', 'identified', 'leave', 'trained', 'state', 'error'];

export class Emitter {
  // An EventTarget reports a listener's exception and carries on, so a fault in the app does not stop the camera.
  readonly #target = new EventTarget();

  on<T extends Type>(type: T, listener: (event: CameraEvents[T]) => void): () => void {
    check(TYPES.includes(type), 'type', type, `one of ${TYPES.join(', ')}`);
    check(typeof listener === 'function', 'listener', listener, 'a function');
    const deliver = (event: Event) => {
      event.preventDefault();
      listener((event as CustomEvent<CameraEvents[T]>).detail);
    };
    this.#target.addEventListener(type, deliver);
    return () => this.#target.removeEventListener(type, deliver);
  }

  /** An error that nobody listens for is reported as uncaught. */
  readonly emit: Emit = (type, detail) => {
    const unheard = this.#target.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));
    if (unheard && type === 'error') reportError(detail);
  };
}
