// Starts the core module, which holds the face pipeline and the gallery.
import { relaxedSimd } from 'wasm-feature-detect';
import glue, { type MainModule } from '#wasm/core.js';
import { check } from './arguments.ts';
import { FamiliarError } from './errors.ts';
import type { Instance } from './instance.ts';
import { requireEngine, startModule } from './modules.ts';
import type { Binary, LoadOptions } from './options.ts';

export type Core = Instance<MainModule>;

async function chooseBinary(wanted: Binary | undefined): Promise<Binary> {
  check([undefined, 'plain', 'relaxed'].includes(wanted), 'binary', wanted, '"plain" or "relaxed"');
  await requireEngine();
  if (await relaxedSimd()) return wanted ?? 'relaxed';
  if (wanted !== 'relaxed') return 'plain';
  throw new FamiliarError('unsupported', 'This engine lacks relaxed SIMD. Leave the binary option out.');
}

export async function startCore(options: LoadOptions): Promise<{ core: Core; binary: Binary }> {
  const binary = await chooseBinary(options.binary);
  const core = await startModule(glue, binary === 'relaxed' ? 'core-relaxed.wasm' : 'core.wasm', options.assets);
  return { core, binary };
}
