// Runs face-api.js and Human on the club's photos in Chromium, and plots their results beside ours.
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { launchBrowser, serve } from '../../tests/support/browser.js';
import { root } from '../../tools/paths.js';
import { centerFace } from '../support/club.js';
import { peerFolders } from '../support/peers.js';
import { figure, heading } from '../support/report.js';
import { cached } from './cache.js';
import { isHeldOut } from './halves.js';
import { plotCurves } from './plot.js';
import { missedAt, probe, runClub, withRole } from './protocol.js';
import { nearest } from './vectors.js';

const PHOTO = { width: 250, height: 250 };

/** These run in the page. Each sets `describe`, which gives the box and the descriptor of every face of an image. */
const PEERS = {
  'face-api.js': async () => {
    const faceapi = await (await load('/bench/support/pages/face-api.js')).startFaceApi();
    const options = new faceapi.TinyFaceDetectorOptions({ inputSize: 224 });
    globalThis.describe = async (image) =>
      (await faceapi.detectAllFaces(image, options).withFaceLandmarks().withFaceDescriptors()).map((face) => {
        const { x, y, width, height } = face.detection.box;
        return { box: { x, y, width, height }, embedding: [...face.descriptor] };
      });
  },
  Human: async () => {
    const human = await (await load('/bench/support/pages/human.js')).startHuman({ cached: false, maxDetected: 3 });
    globalThis.describe = async (image) =>
      (await human.detect(image)).face
        .filter(({ embedding }) => embedding?.length > 0)
        .map(({ box: [x, y, width, height], embedding }) => ({ box: { x, y, width, height }, embedding }));
  },
};

/** For each row, the peer's descriptor of the labelled face, or undefined if it found none. */
async function describeWithPeer(peer, folder, rows) {
  const site = await serve({ ...peerFolders(), '/data': folder });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    await page.evaluate(PEERS[peer]);
    const descriptors = [];
    for (const { path } of rows) {
      const faces = await page.evaluate(
        async (src) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          return describe(image);
        },
        `/data/${relative(folder, path)}`,
      );
      descriptors.push(centerFace(faces, PHOTO)?.embedding);
    }
    return descriptors;
  } finally {
    await browser.close();
    site.close();
  }
}

/** Both peers rank people by Euclidean distance. */
function negativeDistance(a, b) {
  return -Math.sqrt(a.reduce((sum, value, i) => sum + (value - b[i]) ** 2, 0));
}

async function outcomesOfPeer(peer, folder, rows, cache) {
  const descriptors = await cached(cache, peer, () => describeWithPeer(peer, folder, rows));
  const described = rows.map((row, i) => ({ ...row, face: descriptors[i] }));
  const people = withRole(described, 'enroll').flatMap(({ person, face }) => (face ? [[person, face]] : []));
  return probe(described, (face) => nearest(people, face, negativeDistance));
}

/** On the held-out half. Writes the plot of the docs. */
export async function comparePeers(recognizer, allRows, folder, cache) {
  heading('The held-out half: members missed at 1 % of strangers');
  const rows = allRows.filter(isHeldOut);
  const labeled = rows.filter(({ role }) => role !== 'unlabeled');
  const { before, after } = await runClub(recognizer, rows);
  const curves = [
    { label: 'Human', color: '#b5651d', outcomes: await outcomesOfPeer('Human', folder, labeled, cache) },
    { label: 'face-api.js', color: '#a05195', outcomes: await outcomesOfPeer('face-api.js', folder, labeled, cache) },
    { label: 'familiar-faces, one photo', color: '#3b82d6', outcomes: before },
    { label: 'familiar-faces, self-trained', color: '#1a9a6c', outcomes: after },
  ];
  for (const { label, outcomes } of curves) figure(label, missedAt(outcomes, 0.01), { unit: '%' });
  writeFileSync(join(root, 'docs/accuracy.svg'), plotCurves(curves));
}
