// Holds what a page downloads to recognise its first face.
import { expect, test } from 'vitest';
import { orlPhoto } from '../../tools/orl.ts';
import { describeInBrowser } from '../support/browser-suite.js';

describeInBrowser('the download', (site) => {
  test.for(['plain', 'relaxed'])('is at most 3.2 MB, uncompressed, with the %s binary', async (binary) => {
    const page = await site.open();
    const { data, width } = orlPhoto(5, 1);
    const { found, bytes } = await page.evaluate(
      async ([options, pixels, pixelsWide]) => {
        const faces = await (await load('familiar-faces')).createRecognizer(options);
        return {
          found: (await faces.recognize(new ImageData(Uint8ClampedArray.from(pixels), pixelsWide))).length,
          bytes: performance.getEntriesByType('resource').reduce((sum, file) => sum + file.decodedBodySize, 0),
        };
      },
      [{ binary }, [...data], width],
    );
    expect(found).toBe(1);
    // The lower bound shows that the weights were counted.
    expect(bytes).toBeGreaterThan(2e6);
    expect(bytes).toBeLessThanOrEqual(3.2e6);
  });
});
