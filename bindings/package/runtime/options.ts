// The options that choose which binary runs and where it comes from.
import type { Assets } from './assets.ts';

/** `relaxed` uses relaxed SIMD, which Safari and Node 20 lack. */
export type Binary = 'plain' | 'relaxed';

export interface LoadOptions {
  /** Where the binaries and weights are. By default they are found beside the package's code. */
  assets?: Assets;
  /** By default, `relaxed` where it runs. */
  binary?: Binary;
}
