// Tests that every kind of file and element gives the same face as its pixels do, or an error that names the cause.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { serve } from '../support/browser.js';
import { describeInBrowser } from '../support/browser-suite.js';
import { scene, toSharp } from '../support/scenes.js';

const SIZE = { width: 420, height: 300 };

/** Tinted, so that swapped channels would show, and with the face off centre, so that a turn or a flip would. */
async function photo() {
  const gray = await scene([{ person: 5, x: 130, y: 120, width: 150 }], SIZE);
  const data = gray.data.map((value, index) => value * [1, 0.8, 0.6, 1][index % 4]);
  return toSharp({ ...SIZE, data });
}

/** A JPEG whose stored pixels are turned so that the EXIF `orientation` shows them upright. */
async function oriented(image, orientation) {
  const undo = { 6: 8, 8: 6 }[orientation] ?? orientation;
  const tagged = await image.withMetadata({ orientation: undo }).png().toBuffer();
  return sharp(await sharp(tagged).autoOrient().png().toBuffer())
    .withMetadata({ orientation })
    .jpeg({ quality: 95 });
}

async function cutOut(image) {
  const oval = `<svg width="${SIZE.width}" height="${SIZE.height}"><ellipse cx="130" cy="120" rx="90" ry="110"/></svg>`;
  return image.composite([{ input: Buffer.from(oval), blend: 'dest-in' }]).png();
}

const FORMS = {
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`JPEG in orientation ${n}`, (image) => oriented(image, n)]),
  ),
  'progressive JPEG': (image) => image.jpeg({ progressive: true }),
  'grey JPEG': (image) => image.toColourspace('b-w').jpeg(),
  'CMYK JPEG': (image) => image.flatten().toColourspace('cmyk').jpeg(),
  'PNG with alpha': cutOut,
  'PNG with a palette': (image) => image.png({ palette: true }),
  'PNG of 16 bits': (image) => image.toColourspace('rgb16').png(),
  WebP: (image) => image.webp(),
  AVIF: (image) => image.avif({ effort: 0, quality: 70 }),
  GIF: (image) => image.gif({ effort: 1 }),
};

/** Runs in the page. `look` gives the one face's name, nose and cosine to the reference, or the error. */
async function setUp(png) {
  const { createRecognizer } = await load('familiar-faces');
  const faces = await createRecognizer();
  const blobOf = (base64) => new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const bitmap = await createImageBitmap(blobOf(png));
  const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
  canvas.getContext('2d').drawImage(bitmap, 0, 0);
  const [reference] = await faces.recognize(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height));
  await faces.enroll('Ada', reference);
  const summary = ({ name, landmarks, embedding }) => ({
    name,
    offset: Math.hypot(landmarks[2].x - reference.landmarks[2].x, landmarks[2].y - reference.landmarks[2].y),
    cosine: embedding.reduce((sum, value, i) => sum + value * reference.embedding[i], 0),
  });
  const look = (source) =>
    faces.recognize(source).then(
      (found) => found.map(summary),
      (error) => `${error.code}: ${error.message}`,
    );
  Object.assign(globalThis, { blobOf, canvas, look, png });
}

function expectAda(found, minCosine) {
  expect(found).toMatchObject([{ name: 'Ada' }]);
  expect(found[0].offset).toBeLessThan(3);
  expect(found[0].cosine).toBeGreaterThan(minCosine);
}

describeInBrowser('Image sources', (site) => {
  let page;
  const lookAtFile = (bytes) => page.evaluate((file) => look(blobOf(file)), bytes.toString('base64'));

  beforeAll(async () => {
    page = await site.browser.newPage();
    await page.goto(site.url);
    await page.evaluate(setUp, (await (await photo()).png().toBuffer()).toString('base64'));
  });

  test.for(Object.keys(FORMS))('a %s shows the same person in the same place', async (form) => {
    const file = (await (await FORMS[form](await photo())).toBuffer()).toString('base64');
    const results = await page.evaluate(async (base64) => {
      const blob = blobOf(base64);
      const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
      return [await look(image), await look(blob), await look(await createImageBitmap(blob))];
    }, file);
    expect(results).toHaveLength(3);
    for (const found of results) expectAda(found, 0.85);
  });

  test.for(['with', 'without'])(
    'canvases, bitmaps, frames and videos give what their pixels do, %s WebCodecs',
    async (codecs) => {
      const results = await page.evaluate(async (hide) => {
        const offscreen = new OffscreenCanvas(canvas.width, canvas.height);
        offscreen.getContext('2d').drawImage(canvas, 0, 0);
        const video = Object.assign(document.createElement('video'), {
          muted: true,
          srcObject: canvas.captureStream(),
        });
        canvas.getContext('2d').drawImage(offscreen, 0, 0);
        await video.play();
        const frame = new VideoFrame(canvas, { timestamp: 0 });
        const original = VideoFrame;
        if (hide) globalThis.VideoFrame = undefined;
        const found = await Promise.all([canvas, offscreen, await createImageBitmap(canvas), frame, video].map(look));
        globalThis.VideoFrame = original;
        frame.close();
        return found;
      }, codecs === 'without');
      expect(results).toHaveLength(5);
      for (const found of results) expectAda(found, 0.99);
    },
  );

  test('a frame in YUV, or one that is turned for display, gives the same face', async () => {
    const [yuv, turned] = await page.evaluate(async () => {
      const { width, height } = canvas;
      const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
      const planes = new Uint8Array(width * height * 1.5).fill(128);
      for (let i = 0; i < width * height; i++) planes[i] = 16 + data[i * 4 + 1];
      const gray = new VideoFrame(planes, { format: 'I420', codedWidth: width, codedHeight: height, timestamp: 0 });
      const inverted = new OffscreenCanvas(width, height).getContext('2d');
      inverted.setTransform(-1, 0, 0, -1, width, height);
      inverted.drawImage(canvas, 0, 0);
      return [await look(gray), await look(new VideoFrame(inverted.canvas, { timestamp: 0, rotation: 180 }))];
    });
    expectAda(yuv, 0.85);
    expectAda(turned, 0.99);
    expect(yuv[0].cosine).toBeLessThan(turned[0].cosine);
  });

  test('a canvas is read as it is at the call', async () => {
    const found = await page.evaluate(() => {
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      context.drawImage(canvas, 0, 0);
      const pending = look(context.canvas);
      context.reset();
      return Promise.all([pending, look(context.canvas)]);
    });
    expect(found).toMatchObject([[{ name: 'Ada' }], []]);
  });

  test('a photo of several strips is read whole, and does not show through a transparent one', async () => {
    const extended = (await photo()).extend({ right: 1628, bottom: 900 });
    expectAda(await lookAtFile(await extended.jpeg({ quality: 95 }).toBuffer()), 0.9);
    const low = await scene([{ person: 5, x: 500, y: 1024 }], { width: 2048, height: 1200 });
    expect(await lookAtFile(await toSharp(low).jpeg().toBuffer())).toMatchObject([{ name: 'Ada' }]);
    const clear = sharp({ create: { width: 2048, height: 1024, channels: 4, background: '#0000' } });
    expect(await lookAtFile(await clear.png().toBuffer())).toEqual([]);
  });

  test('a file that cannot be decoded is told why', async () => {
    const half = (bytes) => bytes.subarray(0, bytes.length >> 1);
    const avif = await (await photo()).avif({ effort: 0 }).toBuffer();
    const heic = Buffer.from(avif.toString('latin1').replaceAll('avif', 'heic').replaceAll('av01', 'hvc1'), 'latin1');
    expect(await lookAtFile(Buffer.alloc(0))).toBe('invalid-image: The file is empty.');
    expect(await lookAtFile(Buffer.from('<!doctype html>'))).toMatch(/^invalid-image: The file is not an image/);
    expect(await lookAtFile(heic)).toMatch(/^invalid-image: The file is HEIC/);
    for (const form of ['JPEG in orientation 1', 'progressive JPEG', 'PNG with alpha', 'WebP', 'AVIF', 'GIF']) {
      const file = await (await FORMS[form](await photo())).toBuffer();
      expect(await lookAtFile(half(file))).toMatch(/^invalid-image: .*truncated/);
    }
  });

  test('a file past the limit is refused by its header', async () => {
    const file = await (await photo()).png().toBuffer();
    file.writeUInt32BE(30_000, 16);
    file.writeUInt32BE(20_000, 20);
    expect(await lookAtFile(file)).toMatch(/^image-too-large: The image is 30000x20000, but the limits are 268 mega/);
  });

  test('an element with nothing to show is told why', async () => {
    const errors = await page.evaluate(async () => {
      const bitmap = await createImageBitmap(canvas);
      const frame = new VideoFrame(canvas, { timestamp: 0 });
      bitmap.close();
      frame.close();
      const missing = Object.assign(new Image(), { src: '/missing.jpg' });
      return Promise.all(
        [missing, document.createElement('video'), new OffscreenCanvas(0, 0), bitmap, frame].map(look),
      );
    });
    const causes = [/failed to load/, /no frame yet/, /height of 0/, /Bitmap is closed/, /Frame is closed/];
    expect(errors).toEqual(
      causes.map((cause) => expect.stringMatching(new RegExp(`^invalid-image: .*${cause.source}`))),
    );
  });

  test('a tainted canvas is told so, and does not spoil the next picture', async ({ onTestFinished }) => {
    const folder = mkdtempSync(join(tmpdir(), 'familiar-faces-'));
    await (await photo()).toFile(join(folder, 'photo.png'));
    const otherOrigin = await serve({ '/photos': folder });
    onTestFinished(() => {
      otherOrigin.close();
      rmSync(folder, { recursive: true });
    });
    const [image, tainted, next] = await page.evaluate(async (src) => {
      const foreign = Object.assign(new Image(), { src });
      await foreign.decode();
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      context.drawImage(foreign, 0, 0);
      return [await look(foreign), await look(context.canvas), await look(blobOf(png))];
    }, `${otherOrigin.url}photos/photo.png`);
    expect(image).toMatch(/^invalid-image: The image is tainted.*CORS/);
    expect(tainted).toBe(image);
    expectAda(next, 0.99);
  });
});
