// Finds and reads the binaries and weights.
import { FamiliarError } from './errors.ts';

// Bundlers copy an asset only if they see this exact form, with a literal path.
const BUNDLED = {
  'core.wasm': () => new URL('./core.wasm', import.meta.url),
  'core-relaxed.wasm': () => new URL('./core-relaxed.wasm', import.meta.url),
  'classifiers.wasm': () => new URL('./classifiers.wasm', import.meta.url),
  'short-range.bin': () => new URL('./short-range.bin', import.meta.url),
  'full-range.bin': () => new URL('./full-range.bin', import.meta.url),
  'mesh.bin': () => new URL('./mesh.bin', import.meta.url),
  'embedder.bin': () => new URL('./embedder.bin', import.meta.url),
};

export type AssetName = keyof typeof BUNDLED;

/** The URL of a folder that holds the assets, or the URL or bytes of some of them. The rest come from the package. */
export type Assets = string | URL | Partial<Record<AssetName, string | URL | Uint8Array | ArrayBuffer>>;

export async function readAsset(name: AssetName, _assets?: Assets): Promise<Uint8Array<ArrayBuffer>> {
  const url = BUNDLED[name]();
  if (url.protocol === 'file:') return process.getBuiltinModule('node:fs/promises').readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new FamiliarError('asset-failed', `${url.href} answered ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}
