#!/usr/bin/env node
// The `familiar-faces` command, which packs the user's own embedder.
import { readFile, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { packTflite } from './packer/pack.ts';
import { reasonOf } from './runtime/errors.ts';

const USAGE = `Usage: familiar-faces pack-embedder <model.tflite> <embedder.bin> [--center 127.5] [--range 128]

Packs a float TFLite face embedder that takes 112x112 RGB pixels as (byte - center) / range.`;

const INPUT_SIDE = 112;
/** Below this cosine to the float network, rounding starts to cost accuracy. */
const LEAST_FIDELITY = 0.995;

async function packEmbedder(source: string, target: string, center: number, range: number): Promise<string> {
  const packer = await readFile(new URL('./packer.wasm', import.meta.url));
  const tflite = await readFile(source);
  let packed = await packTflite(packer, tflite, { center, range, toleratesBytes: true });
  const { inputSide } = packed;
  if (inputSide !== INPUT_SIDE) throw new Error(`${source} takes ${inputSide}x${inputSide} pixels, not 112x112.`);
  if (packed.fidelity < LEAST_FIDELITY)
    packed = await packTflite(packer, tflite, { center, range, toleratesBytes: false });

  const fidelity = `Its cosine to the float network is at least ${packed.fidelity.toFixed(4)} on test pictures`;
  if (packed.fidelity < LEAST_FIDELITY)
    throw new Error(`${source} does not survive rounding. ${fidelity}, not ${LEAST_FIDELITY}.`);
  await writeFile(target, packed.pack);
  return `Wrote ${target}: ${packed.pack.length} bytes, ${packed.outputSize} numbers a face. ${fidelity}.`;
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      center: { type: 'string', default: '127.5' },
      range: { type: 'string', default: '128' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const [command, source, target, extra] = positionals;
  if (!values.help && (command !== 'pack-embedder' || !source || !target || extra)) throw new Error(USAGE);
  console.log(values.help ? USAGE : await packEmbedder(source!, target!, Number(values.center), Number(values.range)));
} catch (error) {
  console.error(reasonOf(error));
  process.exitCode = 1;
}
