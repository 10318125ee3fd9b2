// Our engine on the four packs, below the public API. A run includes copying the picture in and the result out.
import glue from '/wasm/core.js';
import { insist, time } from './timing.js';

export async function setUp({ sides, binary }) {
  const compiled = await WebAssembly.compileStreaming(fetch(`/dist/${binary}`));
  const core = await glue({
    instantiateWasm: (imports, receive) => void WebAssembly.instantiate(compiled, imports).then(receive),
  });
  const jobs = {};
  for (const [name, side] of Object.entries(sides)) {
    const network = core.loadNetwork(await (await fetch(`/dist/${name}.bin`)).bytes());
    const rgba = new Uint8Array(side * side * 4).map(() => Math.random() * 256);
    jobs[name] = () => time(() => insist(network.run(rgba)?.length > 0, 'run'), 4);
  }
  return jobs;
}
