// Loading in a page that forbids something: by its Content Security Policy, or by being on plain HTTP.
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser-suite.js';

describeInBrowser('loading', (site) => {
  /** The blank page as if it came from `url` with these headers. Every request is answered by the test's own server. */
  async function openAs(url, headers = {}) {
    const page = await site.open();
    await page.route(`${url}**`, async (route) => {
      const response = await route.fetch({ url: route.request().url().replace(url, site.url) });
      await route.fulfill({ response, headers: { ...response.headers(), ...headers } });
    });
    await page.goto(url);
    return page;
  }

  const outcomeOf = (page, options) =>
    page.evaluate(async (options) => {
      try {
        await (await (await load('familiar-faces')).createGallery(options)).export(options);
        return 'works';
      } catch ({ code, message }) {
        return `${code}: ${message}`;
      }
    }, options);

  test('a policy that forbids WebAssembly is told what to allow', async () => {
    const under = async (allowed) =>
      outcomeOf(await openAs(site.url, { 'content-security-policy': `script-src 'self' 'unsafe-inline' ${allowed}` }));
    expect(await under('')).toMatch(/^unsupported: .*wasm-unsafe-eval/);
    expect(await under("'wasm-unsafe-eval'")).toBe('works');
  });

  test('on plain HTTP everything works but storage and passphrases, which say why', async () => {
    const page = await openAs('http://plain.test/');
    expect(await outcomeOf(page)).toBe('works');
    expect(await outcomeOf(page, { storage: 'a' })).toMatch(/^storage-blocked: .*https/);
    expect(await outcomeOf(page, { passphrase: 'a' })).toMatch(/^unsupported: .*https/);
  });
});
