// Packs the four networks into dist/, unless this packer already has.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type PackOptions, packTflite, sha256 } from '../bindings/package/packer/pack.ts';
import { build, dist } from './paths.js';
import { announce } from './shell.js';
import { NETWORK_NAMES, type NetworkName, readWeights } from './weights.ts';

// Only the embedder multiplies in bytes. Both binaries then find the same faces and cut the same crops, to the bit.
const OPTIONS: Record<NetworkName, PackOptions> = {
  'short-range': { center: 127.5, range: 127.5, toleratesBytes: false },
  'full-range': { center: 127.5, range: 127.5, toleratesBytes: false },
  mesh: { center: 0, range: 255, toleratesBytes: false, isMesh: true },
  embedder: { center: 127.5, range: 128, toleratesBytes: true },
};

const packer = readFileSync(join(dist, 'packer.wasm'));
const folder = join(build, 'packs');
mkdirSync(folder, { recursive: true });

for (const name of NETWORK_NAMES) {
  const tflite = readWeights(name);
  const kept = join(folder, sha256(Buffer.concat([packer, tflite, Buffer.from(JSON.stringify(OPTIONS[name]))])));
  if (!existsSync(kept)) {
    announce(`Packing the ${name} network`);
    writeFileSync(kept, (await packTflite(packer, tflite, OPTIONS[name])).pack);
  }
  copyFileSync(kept, join(dist, `${name}.bin`));
}
