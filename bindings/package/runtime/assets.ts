// Finds and reads the binaries and weights.
import { check, invalid, shown } from './arguments.ts';
import { FamiliarError, reasonOf } from './errors.ts';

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

/**
 * The URL of a folder that holds the assets, or the URL or bytes of some of them. The rest come from the package.
 * A relative URL is relative to the page, or in Node to the working directory.
 */
export type Assets = string | URL | Partial<Record<AssetName, string | URL | Uint8Array | ArrayBuffer>>;

/** @internal An absolute URL, or the bytes themselves. */
export type AssetSource = string | Uint8Array<ArrayBuffer>;

/** A retry of these bypasses the browser's cache, which may hold the bad answer. */
const failedUrls = new Set<string>();

function absolute(url: string | URL): URL {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  try {
    if (base || /^\w{2,}:/.test(String(url))) return new URL(url, base);
    return process.getBuiltinModule('node:url').pathToFileURL(String(url));
  } catch {
    throw invalid(`assets holds ${shown(url)}, which is not a URL.`);
  }
}

function sourceOf(name: string, given: unknown): AssetSource {
  if (typeof given === 'string' || given instanceof URL) return absolute(given).href;
  check(given instanceof Uint8Array || given instanceof ArrayBuffer, `assets["${name}"]`, given, 'a URL or bytes');
  return new Uint8Array(given as ArrayBuffer);
}

/** @internal Checks the `assets` option, and spells it out in a form that means the same in a worker. */
export function resolveAssets(assets: Assets = {}): Partial<Record<AssetName, AssetSource>> {
  const names = Object.keys(BUNDLED);
  if (typeof assets === 'string' || assets instanceof URL) {
    const inFolder = (name: string) => {
      const url = absolute(assets);
      url.pathname = url.pathname.replace(/\/?$/, `/${name}`);
      return url.href;
    };
    return Object.fromEntries(names.map((name) => [name, inFolder(name)]));
  }
  const isRecord = Object.prototype.toString.call(assets) === '[object Object]';
  check(isRecord, 'assets', assets, "a folder's URL, or an object keyed by file name");
  const given = Object.entries(assets).filter(([, source]) => source !== undefined);
  for (const [name] of given) check(names.includes(name), 'A key of assets', name, `one of ${names.join(', ')}`);
  return Object.fromEntries(given.map(([name, source]) => [name, sourceOf(name, source)]));
}

/** @internal */
export function locateAsset(name: AssetName, assets?: Assets): AssetSource {
  return resolveAssets(assets)[name] ?? BUNDLED[name]().href;
}

/** @internal The error for an asset that is missing or unusable. `problem` continues "Could not load x: ". */
export function assetFailure(name: AssetName, source: AssetSource, problem: string, cause?: unknown): FamiliarError {
  const original = `node_modules/familiar-faces/dist/${name}`;
  if (typeof source !== 'string') {
    const message = `Could not load ${name} from the bytes in the assets option: ${problem}. Pass those of ${original}.`;
    return new FamiliarError('asset-failed', message, { cause });
  }
  failedUrls.add(source);
  const cure = `Serve ${original} at that URL, or give its URL or bytes in the assets option, and try again.`;
  return new FamiliarError('asset-failed', `Could not load ${name} from ${source}: ${problem}. ${cure}`, { cause });
}

async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  // Bundlers ignore `getBuiltinModule`, where an import of node:fs would break a browser build.
  if (url.startsWith('file:') && !globalThis.location) {
    const files = process.getBuiltinModule('node:fs/promises');
    return files.readFile(process.getBuiltinModule('node:url').fileURLToPath(url));
  }
  const response = await fetch(url, { cache: failedUrls.delete(url) ? 'reload' : 'default' });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  // Development servers answer an unknown path with the app's own page and status 200.
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    throw new Error('the server answered with an HTML page');
  }
  return bytes;
}

/** @internal */
export async function readSource(name: AssetName, source: AssetSource): Promise<Uint8Array<ArrayBuffer>> {
  if (typeof source !== 'string') return source;
  return download(source).catch((cause: unknown) => {
    throw assetFailure(name, source, reasonOf(cause), cause);
  });
}

/** @internal Reads a packed network and hands it to `open`. If that finds a download damaged, the error has its URL. */
export async function loadAsset<T>(
  name: AssetName,
  assets: Assets | undefined,
  open: (bytes: Uint8Array<ArrayBuffer>) => T | Promise<T>,
): Promise<T> {
  const source = locateAsset(name, assets);
  const bytes = await readSource(name, source);
  try {
    return await open(bytes);
  } catch (error) {
    const damaged = error instanceof FamiliarError && error.code === 'invalid-model';
    throw damaged && typeof source === 'string' ? assetFailure(name, source, reasonOf(error), error) : error;
  }
}
