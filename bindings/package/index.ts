// The package's main entry.
export { calibrate } from './gallery/calibrate.ts';
export { createGallery } from './gallery/gallery.ts';
export type * from './gallery/types.ts';
export { createRecognizer } from './recognizer/recognizer.ts';
export type * from './recognizer/types.ts';
export type { AssetName, Assets } from './runtime/assets.ts';
export { type ErrorCode, FamiliarError } from './runtime/errors.ts';
export type * from './runtime/options.ts';
export { deleteStorage, readStorage } from './storage/database.ts';
