// Packs a TFLite file for the engine, in Node.
import { createHash } from 'node:crypto';
import glue from '#wasm/packer.js';
import { Instance } from '../runtime/instance.ts';

export interface PackOptions {
  /** The network wants its pixels as `(byte - center) / range`. */
  center: number;
  range: number;
  /** Lets the relaxed binary multiply in 8 bits. */
  toleratesBytes: boolean;
  /** Keeps only the points of Face Mesh that the pipeline reads. */
  isMesh?: boolean;
}

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** `packer` is the content of packer.wasm. */
export async function packTflite(
  packer: Uint8Array<ArrayBuffer>,
  tflite: Uint8Array,
  options: PackOptions,
): Promise<{ pack: Uint8Array; inputSide: number; outputSize: number; fidelity: number }> {
  const instance = await Instance.start(glue, packer);
  return instance.call((module) => module.pack(tflite, { isMesh: false, ...options, identity: sha256(tflite) }));
}
