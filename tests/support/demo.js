// Builds the demo, and drives it by the names of its controls, as a visitor would.
import { join } from 'node:path';
import axe from 'axe-core';
import { buildDemo, DEMO_HEADERS } from '../../tools/demo.ts';
import { build } from '../../tools/paths.js';
import { toSharp } from './scenes.js';

/** Not at the root, to show that the demo works under any path. */
export const DEMO_PATH = 'some/sub-path/';

/** The `folders` and `headers` to serve. Each `name` has a copy of its own, so that suites can run side by side. */
export async function demoSite(name) {
  const folder = join(build, 'demo-copies', name);
  await buildDemo(folder);
  return { folders: { [`/${DEMO_PATH.slice(0, -1)}`]: folder }, headers: DEMO_HEADERS };
}

/** `picture` is RGBA. The result is a file for `DemoPage.choose`. */
export async function photoFile(name, picture) {
  return { name, mimeType: 'image/jpeg', buffer: await toSharp(picture).jpeg({ quality: 90 }).toBuffer() };
}

export class DemoPage {
  /** Requests to other origins, violations of the security policy, uncaught exceptions and logged errors. */
  faults = [];

  /** `page` shows any page of the demo's server. */
  static async open(page, hash = '') {
    const demo = new DemoPage();
    const { origin } = new URL(page.url());
    demo.page = page;
    page.setDefaultTimeout(90_000);
    page.context().on('request', (request) => {
      if (new URL(request.url()).origin !== origin) demo.faults.push(request.url());
    });
    page.on('console', (message) => message.type() === 'error' && demo.faults.push(message.text()));
    page.on('pageerror', (error) => demo.faults.push(error.message));
    await page.addInitScript(() => {
      addEventListener('securitypolicyviolation', (event) => console.error(`Violated ${event.violatedDirective}`));
    });
    await page.goto(`${origin}/${DEMO_PATH}${hash}`);
    await demo.ready();
    return demo;
  }

  ready() {
    return this.see(/WebAssembly, \w+ SIMD/);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  see(text, within = this.page) {
    return within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  press(name, within = this.page) {
    return within.getByRole('button', { name, exact: true }).first().click();
  }

  /** Presses a button of the open dialog, after typing `text` into its field. */
  async answer(choice, text) {
    const dialog = this.page.getByRole('dialog');
    if (text !== undefined) await dialog.locator('input').fill(text);
    await this.press(choice, dialog);
  }

  async choose(button, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press(button)]);
    await chooser.setFiles(files);
  }

  card(name) {
    return this.page.locator('#people > li').filter({ has: this.page.getByRole('heading', { name, exact: true }) });
  }

  async enrollFile(name, file) {
    await this.choose('Enrol from a photo', file);
    await this.answer('Enrol', name);
    await this.card(name).waitFor();
  }

  async enrollFrame(name) {
    await this.page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
    await this.see('Ready to enrol');
    await this.page.keyboard.press('Enter');
    await this.card(name).waitFor();
  }

  /** Adds to the faults what axe finds on the page as it is now, and whether it is wider than a small phone. */
  async checkAccessibility() {
    const { page } = this;
    const desktop = page.viewportSize();
    await page.evaluate(axe.source);
    for (const [colorScheme, size] of [
      ['dark', { width: 320, height: 640 }],
      ['light', desktop],
    ]) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await page.setViewportSize(size);
      // By default axe fetches the style sheets again.
      const { violations } = await page.evaluate(() =>
        globalThis.axe.run({ preload: false, resultTypes: ['violations'] }),
      );
      this.faults.push(...violations.map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes[0].html}`));
      if ((await page.evaluate(() => document.documentElement.scrollWidth)) > size.width) this.faults.push('Too wide');
    }
  }

  savedThumbnails() {
    return this.page.evaluate(async () => {
      const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await settled(indexedDB.open('familiar-faces-demo'));
      return settled(database.transaction('thumbnails').objectStore('thumbnails').count()).finally(() =>
        database.close(),
      );
    });
  }
}
