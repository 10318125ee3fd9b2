// The public API against face-api.js and Human.
import { figure, heading, median } from '../support/report.js';
import { enter, race, raceTimes, runJob } from './race.js';

const OURS = { library: 'familiarFaces' };
const FACE_API = { library: 'faceApi' };
const HUMAN = { library: 'human', cached: false };

async function started(site, options) {
  const page = await enter(site, 'library', { ...site.media, ...options });
  await runJob(page, 'start');
  if (options.library === OURS.library) await runJob(page, 'enroll');
  return page;
}

function compare(label, ours, peer, atLeast) {
  figure(`${label}: ${ours.toFixed(2)} ms against ${peer.toFixed(2)} ms`, peer / ours, { unit: 'x', atLeast });
}

export async function raceLibraries(site) {
  const pages = [];
  for (const options of [OURS, { ...OURS, binary: 'plain' }, FACE_API, HUMAN, { ...HUMAN, cached: true }]) {
    pages.push(await started(site, options));
  }
  const [ours, plain, faceApi, human, cachedHuman] = pages;

  heading('recognize: a 640x480 canvas with one face');
  const recognize = await race([ours, plain, faceApi, human], 'recognize', 15);
  compare('face-api.js, tiny detector at 160', recognize[0], recognize[2], 2.5);
  compare('Human, uncached', recognize[0], recognize[3], 6);
  compare('face-api.js, with our plain binary', recognize[1], recognize[2]);

  heading('track: the mean over all frames of the GRID clips');
  if (site.media.clips) {
    const track = await raceTimes([ours, cachedHuman], 'track', site.media.clips.length);
    compare('Human with its cache on', ...track.map((times) => times.reduce((a, b) => a + b) / times.length), 4);
  } else {
    console.log('  Not measured: pass the data folder that holds video/grid.');
  }

  heading('One face against 10,000 people');
  compare("Human's match.find", ...(await race([ours, human], 'match', 15)), 15);
  await Promise.all(pages.map((page) => page.close()));
}

/** In a new browser context, so with nothing cached. */
async function startOnce(site, options) {
  const page = await enter(site, 'library', { ...options, photos: site.media.photos.slice(0, 1) });
  const milliseconds = await runJob(page, 'start');
  const files = await page.evaluate(() => performance.getEntriesByType('resource').map((entry) => entry.toJSON()));
  await page.close();
  const ofLibrary = files.filter(({ name }) => /\/(dist|node_modules)\//.test(name));
  return { milliseconds, bytes: ofLibrary.reduce((sum, file) => sum + file.decodedBodySize, 0) };
}

export async function raceStartUp(site) {
  const runs = [[], [], []];
  for (let round = 0; round < 9; round++) {
    for (const [index, options] of [OURS, FACE_API, HUMAN].entries()) runs[index].push(await startOnce(site, options));
  }
  const [ours, faceApi, human] = runs.map((starts) => median(starts.map(({ milliseconds }) => milliseconds)));
  heading('From import to the first result');
  compare('face-api.js', ours, faceApi, 3);
  compare('Human', ours, human, 3);

  heading('Bytes fetched for a first face, uncompressed');
  figure('familiar-faces', runs[0][0].bytes / 1e6, { unit: 'MB', digits: 2, atMost: 3.2 });
  figure('face-api.js', runs[1][0].bytes / 1e6, { unit: 'MB', digits: 2 });
  figure('Human', runs[2][0].bytes / 1e6, { unit: 'MB', digits: 2 });
}
