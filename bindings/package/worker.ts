// The `familiar-faces/worker` entry: the recognizer, off the main thread.
export type * from './gallery/types.ts';
export type * from './recognizer/types.ts';
export type { AssetName, Assets } from './runtime/assets.ts';
export { type ErrorCode, FamiliarError } from './runtime/errors.ts';
export type * from './runtime/options.ts';
export { deleteStorage, readStorage } from './storage/database.ts';
export { createRecognizer } from './worker/recognizer.ts';
