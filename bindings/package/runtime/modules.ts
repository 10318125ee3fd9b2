// Starts a WebAssembly module from its asset, compiling each URL once.
import { exceptions, simd } from 'wasm-feature-detect';
import { assetFailure, type AssetName, type Assets, type AssetSource, locateAsset, readSource } from './assets.ts';
import { FamiliarError, reasonOf } from './errors.ts';
import { type Glue, Instance, type Module } from './instance.ts';

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

const compiledByUrl = new Map<string, Promise<WebAssembly.Module>>();

/** Fails unless this engine has what every binary needs. */
export async function requireEngine(): Promise<void> {
  if (typeof WebAssembly === 'object' && (await simd()) && (await exceptions())) return;
  throw new FamiliarError(
    'unsupported',
    'WebAssembly SIMD is missing or turned off. It needs Chrome 95, Firefox 100, Safari 16.4 or Node 20.16, or later.',
  );
}

function compile(name: AssetName, source: AssetSource): Promise<WebAssembly.Module> {
  if (typeof source !== 'string') return WebAssembly.compile(source);
  const compiled = compiledByUrl.get(source) ?? readSource(name, source).then((bytes) => WebAssembly.compile(bytes));
  compiledByUrl.set(source, compiled);
  return compiled;
}

async function explain(cause: unknown, name: AssetName, source: AssetSource): Promise<FamiliarError> {
  if (cause instanceof FamiliarError) return cause;
  if (cause instanceof RangeError) {
    const message = 'There is no memory for another WebAssembly instance. Dispose of those that are no longer needed.';
    return new FamiliarError('out-of-memory', message, { cause });
  }
  // A policy that forbids WebAssembly fails with the same error as a damaged file, but on any module.
  const forbidden = await WebAssembly.compile(new Uint8Array(EMPTY_MODULE)).then(
    () => false,
    () => true,
  );
  if (forbidden) {
    const message =
      "WebAssembly is forbidden here. Add 'wasm-unsafe-eval' to script-src in the Content Security Policy.";
    return new FamiliarError('unsupported', message, { cause });
  }
  return assetFailure(name, source, `it is cut short, damaged or from another release (${reasonOf(cause)})`, cause);
}

export async function startModule<M extends Module>(
  glue: Glue<M>,
  name: AssetName,
  assets: Assets | undefined,
): Promise<Instance<M>> {
  const source = locateAsset(name, assets);
  await requireEngine();
  try {
    return await Instance.start(glue, await compile(name, source));
  } catch (error) {
    if (typeof source === 'string') compiledByUrl.delete(source);
    throw await explain(error, name, source);
  }
}
