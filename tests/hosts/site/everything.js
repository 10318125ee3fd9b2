// Uses every entry of the package in a browser, and shows the outcome in the page's <output>.
import * as main from 'familiar-faces';
import { createCamera } from 'familiar-faces/camera';
import { createClassifiers } from 'familiar-faces/classifiers';
import * as worker from 'familiar-faces/worker';
import { job } from './job.js';

/** Takes turns with the image sources that a browser has. */
function asSource({ data, width, height }, turn) {
  const image = new ImageData(data, width, height);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d').putImageData(image, 0, 0);
  const sources = [
    () => new Promise((resolve) => canvas.toBlob(resolve)),
    () => image,
    () => createImageBitmap(canvas),
    () => Object.assign(new Image(), { src: canvas.toDataURL() }),
    () => (globalThis.VideoFrame ? new VideoFrame(canvas, { timestamp: 0 }) : canvas),
    () => canvas,
  ];
  return sources[turn]();
}

async function tryEveryEntry() {
  const photos = await (await fetch(new URL('./photos.bin', import.meta.url))).bytes();
  const faces = await main.createRecognizer();
  const { binary } = await faces.info();
  const camera = createCamera(faces, document.createElement('video')).state;
  await faces.dispose();
  const toolkit = await createClassifiers();
  const { labels } = await (
    await toolkit.lrc(
      [
        [1, 0, 0],
        [0, 1, 0],
      ],
      ['x', 'y'],
    )
  ).classify([[0.1, 1, 0]]);
  return {
    binary,
    camera,
    labels,
    main: await job(main.createRecognizer, photos, { asSource, storage: 'main' }),
    worker: await job(worker.createRecognizer, photos, { asSource, storage: 'worker' }),
  };
}

export async function showEverything() {
  const outcome = await tryEveryEntry().catch((error) => ({ failure: `${error.code}: ${error.message}` }));
  document.querySelector('output').textContent = JSON.stringify(outcome);
}
