// The entry `familiar-faces/classifiers`: the two papers' methods as published, on any vectors, with no network.
export { createClassifiers } from './classifiers/toolkit.ts';
export type * from './classifiers/types.ts';
export { type ErrorCode, FamiliarError } from './runtime/errors.ts';
