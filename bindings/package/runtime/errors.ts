// The one error type of the package.

export type ErrorCode =
  // Any call
  | 'invalid-argument'
  | 'limit-exceeded'
  | 'disposed'
  | 'aborted'
  | 'out-of-memory'
  | 'internal'
  // Loading
  | 'unsupported'
  | 'asset-failed'
  | 'invalid-model'
  | 'broken-simd'
  // Images
  | 'invalid-image'
  | 'image-too-large'
  // Enrolment
  | 'no-face'
  | 'several-faces'
  | 'low-quality'
  | 'already-enrolled'
  | 'different-person'
  // People and samples
  | 'unknown-person'
  | 'unknown-sample'
  | 'name-taken'
  // Gallery files and storage
  | 'damaged-gallery'
  | 'newer-gallery'
  | 'wrong-embedder'
  | 'wrong-passphrase'
  | 'storage-full'
  | 'storage-blocked'
  // Camera
  | 'camera-denied'
  | 'camera-unavailable'
  // Classifiers
  | 'degenerate-data';

/** Every failure of the package. `code` is stable and meant for programs; `message` names the cause for people. */
export class FamiliarError extends Error {
  override readonly name = 'FamiliarError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** @internal What was thrown, as a clause for another error's message. */
export function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
}

/** @internal */
export function disposedError(): FamiliarError {
  return new FamiliarError('disposed', 'This object was disposed. Create a new one.');
}
