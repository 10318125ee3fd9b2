// Measures speed and size in one Chromium: npm run bench -- [DATA_FOLDER] [--only PART]...
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { launchBrowser, serve } from '../../tests/support/browser.js';
import { build, root } from '../../tools/paths.js';
import { peerFolders } from '../support/peers.js';
import { timeCalls } from './calls.js';
import { raceLibraries, raceStartUp } from './libraries.js';
import { prepareMedia } from './media.js';
import { raceNetworks } from './networks.js';

const PARTS = { networks: raceNetworks, libraries: raceLibraries, 'start-up': raceStartUp, calls: timeCalls };
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true, default: Object.keys(PARTS) } },
});
if (!values.only.every((part) => Object.hasOwn(PARTS, part))) {
  throw new Error(`--only takes one of: ${Object.keys(PARTS).join(', ')}.`);
}

await import('../../tools/build.ts');
const { weightsFolder } = await import('../../tools/weights.ts');
const { media, folders } = await prepareMedia(positionals[0]);
const server = await serve({
  ...peerFolders(),
  ...folders,
  '/weights': weightsFolder,
  '/wasm': join(build, 'wasm'),
  '/support': join(root, 'tests/support'),
});
const browser = await launchBrowser();
console.log(`Chromium ${browser.version()} on ${cpus()[0].model}, one thread`);
try {
  for (const part of values.only) await PARTS[part]({ browser, url: server.url, media });
} finally {
  await browser.close();
  server.close();
}
