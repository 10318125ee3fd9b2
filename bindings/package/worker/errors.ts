// Carries a FamiliarError between threads with its code.
import { transferHandlers } from 'comlink';
import { type ErrorCode, FamiliarError, reasonOf } from '../runtime/errors.ts';

interface SentError {
  code: ErrorCode;
  message: string;
}

/** Comlink's own handler keeps only the message. This copy of Comlink is bundled, so nobody else's is affected. */
export function keepErrorCodes(): void {
  transferHandlers.set('throw', {
    ...transferHandlers.get('throw')!,
    serialize({ value }: { value: unknown }): [SentError, Transferable[]] {
      const error = value instanceof FamiliarError ? value : new FamiliarError('internal', `${reasonOf(value)}.`);
      return [{ code: error.code, message: error.message }, []];
    },
    deserialize({ code, message }: SentError): never {
      throw new FamiliarError(code, message);
    },
  });
}
