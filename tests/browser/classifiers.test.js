// Tests the classifiers in a browser, where images come as files and canvases.
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser-suite.js';

describeInBrowser('familiar-faces/classifiers', (site) => {
  test('classifies a file by canvases, and loads no network', async () => {
    const page = await site.open();
    const { labels, assets } = await page.evaluate(async () => {
      const { createClassifiers } = await load('familiar-faces/classifiers');
      const toolkit = await createClassifiers();
      const bar = (width, height) => {
        const canvas = new OffscreenCanvas(64, 64);
        const context = canvas.getContext('2d');
        context.fillStyle = 'orange';
        context.fillRect(0, 0, width, height);
        return canvas;
      };
      const images = [bar(64, 16), bar(16, 64), await bar(20, 60).convertToBlob()];
      const features = images.map((image) => toolkit.pixelFeatures(image, { width: 8, height: 8 }));
      const [wide, tall, probe] = await Promise.all(features);
      return {
        labels: toolkit.src([wide, tall], ['wide', 'tall']).classify([probe]).labels,
        assets: performance
          .getEntriesByType('resource')
          .flatMap(({ name }) => name.match(/[\w-]+\.(?:wasm|bin)$/) ?? []),
      };
    });
    expect({ labels, assets }).toEqual({ labels: ['tall'], assets: ['classifiers.wasm'] });
  });
});
