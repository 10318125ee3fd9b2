// Declares a Vitest suite that runs in a browser, or says why it cannot.
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { browserPath, launchBrowser, NO_BROWSER, serve } from './browser.js';

/**
 * Like `describe`, with one browser and one server for the suite. With no browser installed the suite is skipped,
 * unless CI is set: then it fails.
 *
 * `define` gets a `site` with `browser` and `url`, which are set once tests run, and `open(path, contextOptions)`,
 * which gives a test a page with storage of its own and closes it afterwards. The default path is the blank page.
 * `setUp` may return, or resolve to, the options of `launchOptions` and the `folders` and `headers` of `serve`.
 */
export function describeInBrowser(title, define, setUp = async () => ({})) {
  const skipped = !browserPath && !process.env.CI;
  if (skipped) process.stderr.write(`Skipping the browser tests of "${title}". ${NO_BROWSER}\n`);
  describe.skipIf(skipped)(`${title}, in a browser`, () => {
    let server;
    const site = {
      async open(path = '', contextOptions = {}) {
        const context = await site.browser.newContext(contextOptions);
        onTestFinished(() => context.close());
        const page = await context.newPage();
        await page.goto(new URL(path, site.url).href);
        return page;
      },
    };
    beforeAll(async () => {
      const { folders, headers, ...options } = await setUp();
      server = await serve(folders, headers);
      site.url = server.url;
      site.browser = await launchBrowser(options);
    });
    afterAll(async () => {
      await site.browser?.close();
      server?.close();
    });
    define(site);
  });
}
