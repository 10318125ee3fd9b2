// Starts the core module, which holds the face pipeline and the gallery.
import { relaxedSimd } from 'wasm-feature-detect';
import glue, { type MainModule } from '#wasm/core.js';
import { readAsset } from './assets.ts';
import { Instance } from './instance.ts';
import type { Binary, LoadOptions } from './options.ts';

export type Core = Instance<MainModule>;

export async function startCore(options: LoadOptions): Promise<{ core: Core; binary: Binary }> {
  const binary = options.binary ?? ((await relaxedSimd()) ? 'relaxed' : 'plain');
  const bytes = await readAsset(binary === 'relaxed' ? 'core-relaxed.wasm' : 'core.wasm', options.assets);
  return { core: await Instance.start(glue, bytes), binary };
}
