// Each network on our two binaries, against LiteRT.js on the same file.
import { figure, heading } from '../support/report.js';
import { enter, race } from './race.js';

/** Multiply-adds are those of the TFLite files. */
const NETWORKS = {
  'short-range': { side: 128, multiplyAdds: 31e6 },
  'full-range': { side: 192, multiplyAdds: 106e6 },
  mesh: { side: 192, multiplyAdds: 35e6 },
  embedder: { side: 112, multiplyAdds: 234e6 },
};

export async function raceNetworks(site) {
  const sides = Object.fromEntries(Object.entries(NETWORKS).map(([name, { side }]) => [name, side]));
  const pages = [
    await enter(site, 'litert', { networks: Object.keys(NETWORKS) }),
    await enter(site, 'networks', { sides, binary: 'core-relaxed.wasm' }),
    await enter(site, 'networks', { sides, binary: 'core.wasm' }),
  ];
  for (const [name, { multiplyAdds }] of Object.entries(NETWORKS)) {
    const [peer, relaxed, plain] = await race(pages, name);
    heading(`The ${name} network`);
    figure('LiteRT.js', peer, { unit: 'ms', digits: 2 });
    for (const [binary, ours, atLeast] of [
      ['relaxed', relaxed, 2],
      ['plain', plain, 1.3],
    ]) {
      const rate = (multiplyAdds / ours / 1e6).toFixed(1);
      figure(`${binary}: ${ours.toFixed(2)} ms, ${rate} G multiply-adds a second`, peer / ours, { unit: 'x', atLeast });
    }
  }
  await Promise.all(pages.map((page) => page.close()));
}
