// The entry that runs a recognizer on a camera or on any video element.
export { createCamera, watchVideo } from './camera/create.ts';
export { toDisplay } from './camera/display.ts';
export type * from './camera/types.ts';
