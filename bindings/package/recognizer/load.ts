// Fetches the binary and the four networks side by side, and builds the face pipeline from them.
import type { FacePipeline } from '#wasm/core.js';
import { type AssetName, loadAsset } from '../runtime/assets.ts';
import { type Core, startCore } from '../runtime/core.ts';
import type { Binary, LoadOptions } from '../runtime/options.ts';

export async function loadPipeline(
  options: LoadOptions,
): Promise<{ core: Core; binary: Binary; pipeline: FacePipeline }> {
  const starting = startCore(options);
  const load = (name: AssetName) =>
    loadAsset(name, options.assets, async (pack) => (await starting).core.call((module) => module.loadNetwork(pack))!);
  const [{ core, binary }, ...networks] = await Promise.all([
    starting,
    load('short-range.bin'),
    load('full-range.bin'),
    load('mesh.bin'),
    load('embedder.bin'),
  ]);
  const pipeline = core.call((module) => module.createPipeline(...networks))!;
  // The pipeline has taken what was in them.
  for (const network of networks) network.delete();
  return { core, binary, pipeline };
}
