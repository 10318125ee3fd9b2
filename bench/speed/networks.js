// Each network on our two binaries, against LiteRT.js on the same file.
import { figure, heading } from '../support/report.js';
import { measureLimits } from './limits.js';
import { enter, race } from './race.js';

/** The embedder's file has 234 million multiply-adds, of which fusing removes 13. */
const NETWORKS = {
  'short-range': { side: 128, multiplyAdds: 31e6 },
  'full-range': { side: 192, multiplyAdds: 106e6 },
  mesh: { side: 192, multiplyAdds: 35e6 },
  embedder: { side: 112, multiplyAdds: 221e6, usesBytes: true },
};

export async function raceNetworks(site) {
  // First, because the peer goes on compiling in the background, which delays the optimisation of these loops.
  const limits = await measureLimits(site);
  const sides = Object.fromEntries(Object.entries(NETWORKS).map(([name, { side }]) => [name, side]));
  const pages = [
    await enter(site, 'litert', { networks: Object.keys(NETWORKS) }),
    await enter(site, 'networks', { sides, binary: 'core-relaxed.wasm' }),
    await enter(site, 'networks', { sides, binary: 'core.wasm' }),
  ];
  heading('The arithmetic limit of one core, in billions of multiply-adds a second');
  figure('16-bit products', limits.words / 1e6);
  figure('8-bit products', limits.bytes / 1e6);

  for (const [name, { multiplyAdds, usesBytes }] of Object.entries(NETWORKS)) {
    const [peer, relaxed, plain] = await race(pages, name);
    heading(`The ${name} network`);
    figure('LiteRT.js', peer, { unit: 'ms', digits: 2 });
    for (const [binary, ours, atLeast] of [
      ['relaxed', relaxed, 2],
      ['plain', plain, 1.3],
    ]) {
      const limit = usesBytes && binary === 'relaxed' ? limits.bytes : limits.words;
      const share = ((100 * multiplyAdds) / ours / limit).toFixed(0);
      figure(`${binary}: ${ours.toFixed(2)} ms, ${share} % of the limit`, peer / ours, { unit: 'x', atLeast });
    }
  }
  await Promise.all(pages.map((page) => page.close()));
}
