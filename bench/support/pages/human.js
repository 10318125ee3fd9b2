// Starts Human in a page, on its WebAssembly back end, with only the detector, the mesh and the descriptor.
import { Human } from '../../peers/node_modules/@vladmandic/human/dist/human.esm.js';

export async function startHuman({ cached, maxDetected = 1 }) {
  const off = { enabled: false };
  const human = new Human({
    backend: 'wasm',
    wasmPath: '/bench/peers/node_modules/@tensorflow/tfjs-backend-wasm/dist/',
    modelBasePath: '/bench/peers/node_modules/@vladmandic/human/models/',
    cacheModels: false,
    warmup: 'none',
    ...(cached ? {} : { cacheSensitivity: 0 }),
    face: { detector: { maxDetected }, iris: off, emotion: off },
    filter: off,
    body: off,
    hand: off,
    gesture: off,
  });
  await human.load();
  if (human.tf.getBackend() !== 'wasm') throw new Error('Human did not start on WebAssembly.');
  return human;
}
