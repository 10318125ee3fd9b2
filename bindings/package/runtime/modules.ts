// Starts a WebAssembly module from its asset, compiling each URL once.
import { exceptions, simd } from 'wasm-feature-detect';
import { assetFailure, type AssetName, type Assets, type AssetSource, locateAsset, readSource } from './assets.ts';
import { FamiliarError, reasonOf } from './errors.ts';
import { type Glue, Instance, type Module } from './instance.ts';

/** Of the binaries that were built with this code, which tools/bundle.ts fills in. */
declare const BINARY_SIZES: Record<string, number>;

const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

const compiledByUrl = new Map<string, Promise<WebAssembly.Module>>();

/** Fails unless this engine has what every binary needs. */
export async function requireEngine(): Promise<void> {
  if (typeof WebAssembly === 'object' && (await simd()) && (await exceptions())) return;
  throw new FamiliarError(
    'unsupported',
    'WebAssembly SIMD is missing or turned off. It needs Chrome 98, Firefox 105, Safari 16.4 or Node 20.16, or later.',
  );
}

async function compile(name: AssetName, source: AssetSource): Promise<WebAssembly.Module> {
  const bytes = await readSource(name, source);
  // A copy left over from another release would link to this glue without complaint, and then misbehave.
  if (bytes.length === BINARY_SIZES[name]) return WebAssembly.compile(bytes);
  const sizes = `${bytes.length} bytes and not ${BINARY_SIZES[name]}`;
  throw assetFailure(name, source, `it has ${sizes}, so it is cut short or from another release`);
}

function compileOnce(name: AssetName, source: AssetSource): Promise<WebAssembly.Module> {
  if (typeof source !== 'string') return compile(name, source);
  if (!compiledByUrl.has(source)) compiledByUrl.set(source, compile(name, source));
  return compiledByUrl.get(source)!;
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
  return assetFailure(name, source, `it is damaged (${reasonOf(cause)})`, cause);
}

export async function startModule<M extends Module>(
  glue: Glue<M>,
  name: AssetName,
  assets: Assets | undefined,
): Promise<Instance<M>> {
  const source = locateAsset(name, assets);
  await requireEngine();
  try {
    return await Instance.start(glue, await compileOnce(name, source));
  } catch (error) {
    if (typeof source === 'string') compiledByUrl.delete(source);
    throw await explain(error, name, source);
  }
}
