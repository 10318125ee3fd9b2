// `familiar-faces/worker` behaves as the main entry does.
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser-suite.js';
import { scene, toSharp } from '../support/scenes.js';

const photoUrl = async (person, photo) => {
  const png = await toSharp(await scene([{ person, photo }], { width: 320, height: 280 }))
    .png()
    .toBuffer();
  return `data:image/png;base64,${png.toString('base64')}`;
};
const urls = await Promise.all([1, 2, 3, 4].map((photo) => photoUrl(16, photo)));

describeInBrowser('the worker entry', (site) => {
  /** A page with `faces`, a recognizer in a worker that knows Ada, and her `photos` as Blobs. */
  async function openWithAda() {
    const page = await site.open();
    await page.evaluate(async (urls) => {
      globalThis.photos = await Promise.all(urls.map(async (url) => (await fetch(url)).blob()));
      globalThis.entry = await load('familiar-faces/worker');
      globalThis.faces = await entry.createRecognizer();
      globalThis.codeOf = (call) =>
        call.then(
          () => 'resolved',
          (error) => error instanceof entry.FamiliarError && error.code,
        );
      await faces.enroll('Ada', photos[0]);
    }, urls);
    return page;
  }

  test('has the methods of the main entry, gives its results, and runs no WebAssembly in the page', async () => {
    const page = await openWithAda();
    const { fetched, missing, results } = await page.evaluate(async () => {
      const fetched = performance.getEntriesByType('resource').map(({ name }) => name);
      const main = await (await load('familiar-faces')).createRecognizer();
      await main.import(await faces.export());
      const missing = Object.keys(faces).filter((method) => typeof main[method] !== 'function');
      const results = await Promise.all([faces, main].map((either) => either.recognize(photos[1])));
      return { fetched, missing, results };
    });
    expect(fetched.filter((url) => /\.(wasm|bin)$/.test(url))).toEqual([]);
    expect(missing).toEqual([]);
    expect(results[0]).toMatchObject([{ name: 'Ada' }]);
    expect(results[0]).toEqual(results[1]);
  });

  test("takes every image source, and leaves the caller's own usable", async () => {
    const page = await openWithAda();
    const seen = await page.evaluate(async (url) => {
      const bitmap = await createImageBitmap(photos[1]);
      const { width, height } = bitmap;
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const offscreen = new OffscreenCanvas(width, height);
      const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
      for (const surface of [canvas, offscreen]) surface.getContext('2d').drawImage(bitmap, 0, 0);
      await video.play();
      const imageData = offscreen.getContext('2d').getImageData(0, 0, width, height);
      const padded = new Uint8Array(imageData.data.length + 8);
      padded.set(imageData.data, 4);
      const [face] = await faces.recognize(photos[1]);
      const sources = {
        loadingImage: Object.assign(new Image(), { src: url }),
        file: new File([photos[1]], 'ada.png'),
        imageData,
        partOfABuffer: { data: padded.subarray(4, -4), width, height },
        canvas,
        offscreen,
        video,
        bitmap,
        frame: new VideoFrame(canvas, { timestamp: 0 }),
        face,
        faces: [face],
        reactiveFace: new Proxy({ ...face, box: new Proxy(face.box, {}) }, {}),
      };
      const seen = {};
      for (const [kind, source] of Object.entries(sources)) {
        await faces.recognize(source);
        const [again] = await faces.recognize(source);
        seen[kind] = again.name === 'Ada' && Math.abs(again.box.x - face.box.x) < 2;
      }
      return seen;
    }, urls[1]);
    expect(Object.keys(seen).filter((kind) => !seen[kind])).toEqual([]);
  });

  test('reads its arguments at the call, and runs calls in order', async () => {
    const page = await openWithAda();
    const people = await page.evaluate(async () => {
      const bitmap = await createImageBitmap(photos[1]);
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
      context.drawImage(bitmap, 0, 0);
      const pixels = context.getImageData(0, 0, bitmap.width, bitmap.height);
      const metadata = { since: new Date(0) };
      const calls = [
        faces.enroll('Ada', bitmap),
        faces.enroll('Ada', pixels, { metadata }),
        faces.rename('Ada', 'Eve'),
      ];
      bitmap.close();
      pixels.data.fill(0);
      metadata.since = 'changed';
      await Promise.all(calls);
      return faces.people();
    });
    expect(people).toMatchObject([{ name: 'Eve', enrolled: 3, metadata: { since: '1970-01-01T00:00:00.000Z' } }]);
  });

  test('fails with the codes of the main entry', async () => {
    const page = await openWithAda();
    await page.route('**/elsewhere.png', (route) =>
      route.fulfill({ body: Buffer.from(urls[0].split(',')[1], 'base64') }),
    );
    const [inWorker, inPage] = await page.evaluate(async () => {
      const foreign = Object.assign(new Image(), { src: `http://localhost:${location.port}/elsewhere.png` });
      await foreign.decode();
      const closed = await createImageBitmap(photos[0]);
      closed.close();
      const cyclic = {};
      cyclic.self = cyclic;
      const failures = async (either) => ({
        person: await codeOf(either.forget('Nobody')),
        face: await codeOf(either.enroll('Ben', new ImageData(64, 64))),
        file: await codeOf(either.import(new Uint8Array(64))),
        length: await codeOf(either.recognize({ data: new Uint8Array(5), width: 2, height: 2 })),
        blob: await codeOf(either.recognize(new Blob(['text']))),
        tainted: await either.recognize(foreign).catch(({ message }) => message.includes('CORS')),
        closed: await codeOf(either.track(closed)),
        video: await codeOf(either.track(document.createElement('video'))),
        source: await codeOf(either.recognize('photo.jpg')),
        name: await codeOf(either.forget(() => {})),
        metadata: await codeOf(either.setMetadata('Ada', cyclic)),
        options: await codeOf(either.selfTrain(null)),
        onProgress: await codeOf(either.selfTrain({ onProgress: 7 })),
        signal: await codeOf(either.selfTrain({ signal: 7 })),
      });
      return [await failures(faces), await failures(await (await load('familiar-faces')).createRecognizer())];
    });
    expect(inWorker).toMatchObject({
      person: 'unknown-person',
      face: 'no-face',
      file: 'damaged-gallery',
      tainted: true,
    });
    expect(inWorker).toEqual(inPage);
  });

  test('reports progress, and an abort or a throwing listener changes nothing', async () => {
    const page = await openWithAda();
    const outcome = await page.evaluate(async () => {
      for (const photo of photos.slice(1)) await faces.addUnlabeled(photo);
      const controller = new AbortController();
      const thrown = new Error('from the listener');
      const failures = [
        await codeOf(faces.selfTrain({ signal: AbortSignal.abort() })),
        await codeOf(faces.selfTrain({ signal: controller.signal, onProgress: () => controller.abort() })),
        await faces.selfTrain({ onProgress: () => Promise.reject(thrown) }).catch((error) => error === thrown),
      ];
      const [{ learned: before }] = await faces.people();
      const progress = [];
      const { learned } = await faces.selfTrain({ onProgress: (share) => void progress.push(share) });
      return { failures, before, after: learned.length, progress };
    });
    expect(outcome).toMatchObject({ failures: ['aborted', 'aborted', true], before: 0 });
    expect(outcome.after).toBeGreaterThan(0);
    expect(outcome.progress).toEqual(outcome.progress.toSorted((a, b) => a - b));
    expect(outcome.progress.at(-1)).toBe(1);
  });

  test('dispose settles the calls under way, refuses later ones and ends the worker', async () => {
    const page = await openWithAda();
    const ended = page.workers()[0].waitForEvent('close');
    const codes = await page.evaluate(async () => {
      const stuck = () => new Promise(() => {});
      const calls = [
        faces.rename('Ada', 'Eve'),
        faces.selfTrain({ onProgress: stuck }),
        faces.dispose(),
        faces.people(),
      ];
      return [...(await Promise.all(calls.map(codeOf))), await codeOf(faces.people()), await codeOf(faces.dispose())];
    });
    expect(codes).toEqual(['resolved', 'disposed', 'resolved', 'disposed', 'disposed', 'resolved']);
    await ended;
  });

  test('finds relative assets from the page, and says when its own script or an asset is missing', async () => {
    const page = await site.open();
    const create = (assets) =>
      page.evaluate(async (assets) => {
        const { createRecognizer } = await load('familiar-faces/worker');
        return createRecognizer({ assets }).then(
          () => 'created',
          ({ code, message }) => `${code}: ${message}`,
        );
      }, assets);
    expect(await create('dist')).toBe('created');
    expect(await create('nowhere')).toMatch(/^asset-failed: .*\d\/nowhere\/.*404/);
    await page
      .context()
      .route('**/worker-thread.js', (route) => route.fulfill({ contentType: 'text/html', body: '<p>' }));
    expect(await create()).toMatch(/^asset-failed: .*worker-thread\.js/);
    await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(1);
  });
});
