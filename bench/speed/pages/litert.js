// LiteRT.js on the four TFLite files.
import { loadAndCompile, loadLiteRt, Tensor } from '../../peers/node_modules/@litertjs/core/dist/index.js';
import { time } from './timing.js';

export async function setUp({ networks }) {
  await loadLiteRt('/bench/peers/node_modules/@litertjs/core/wasm/');
  const jobs = {};
  for (const name of networks) {
    const model = await loadAndCompile(`/weights/${name}.tflite`, { accelerator: 'wasm' });
    const shape = [...model.getInputDetails()[0].shape];
    const input = new Tensor(new Float32Array(shape.reduce((a, b) => a * b)).map(Math.random), shape);
    const run = async () => (await model.run([input])).forEach((output) => output.delete());
    // The embedder's file has a batch of two.
    jobs[name] = async () => (await time(run, 4)) / shape[0];
  }
  return jobs;
}
