// The demo's camera view, with a clip as the camera: one person in front, and a stranger behind them.
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser-suite.js';
import { DemoPage, demoSite } from '../support/demo.js';
import { writeClip } from '../support/scenes.js';

const SHOTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((photo) => ({
  frames: 20,
  faces: [
    { person: 16, photo, x: 210, width: 270 },
    { person: 18, photo, x: 520, width: 115 },
  ],
}));

/** Notes the text of every tag that is ever drawn, for the person in front and for the one behind. */
function recordTags() {
  const overlay = document.getElementById('overlay');
  globalThis.tags = { front: new Set(), behind: new Set() };
  new MutationObserver(() => {
    // The video is mirrored.
    for (const tag of overlay.children) tags[parseFloat(tag.style.left) > 40 ? 'front' : 'behind'].add(tag.textContent);
  }).observe(overlay, { subtree: true, childList: true });
}

describeInBrowser(
  'the demo with a camera',
  (site) => {
    test('enrols, recognises and self-trains, leaves a stranger unnamed, and asks no other origin', async () => {
      const demo = await DemoPage.open(await site.open());
      const { page } = demo;
      const card = demo.card('Person 16');
      await page.evaluate(recordTags);
      await demo.see('Your browser will ask first');
      expect(await page.locator('video').evaluate((video) => video.srcObject)).toBeNull();

      await demo.press('Turn on the camera');
      await demo.enrollFrame('Person 16');
      await demo.see('Person 16', page.locator('#overlay'));
      await demo.see(/\d ms a frame/);
      await demo.see(/1 enrolled · ([2-9]|\d\d) learned/, card);
      await demo.see(/enrolled only [\d.]+ now [\d.]+/, card);
      await demo.see(/refused, and why/, card);
      await page.getByRole('textbox', { name: 'Name' }).fill('Someone else');
      await demo.see('Already enrolled as Person 16');

      const track = await page.locator('video').evaluateHandle((video) => video.srcObject.getTracks()[0]);
      await demo.press('Turn off the camera');
      expect(await track.evaluate(({ readyState }) => readyState)).toBe('ended');
      const seen = await page.evaluate(() => ({ front: [...tags.front], behind: [...tags.behind] }));
      expect(seen.front).toContain('Person 16');
      expect(seen.behind).toContain('Unknown');
      expect(seen.behind).not.toContain('Person 16');

      await demo.press('Undo learning: Person 16');
      await demo.see('1 enrolled · 0 learned', card);
      expect(await demo.savedThumbnails()).toBe(1);
      await page.getByLabel('Labels proposed by').selectOption('Nearest mean');
      await demo.press('Self-train now');
      await demo.see(/Self-training learned [2-9]/);

      await demo.press('Review a face learned for Person 16');
      await demo.answer('Confirm');
      await demo.see(/2 enrolled/, card);
      await demo.press('Review a face learned for Person 16');
      await demo.answer('Reject');
      await demo.see('The face is rejected');
      await demo.press('Self-train now');
      await card.getByText(/refused, and why/).click();
      await demo.see('You rejected it', card);
      await demo.checkAccessibility();
      expect(demo.faults).toEqual([]);
    });

    test('says why the camera did not start, and lets the visitor try again', async () => {
      const demo = await DemoPage.open(await site.open());
      await demo.page.evaluate(() => {
        navigator.mediaDevices.getUserMedia = async () => {
          delete navigator.mediaDevices.getUserMedia;
          throw new DOMException('', 'NotAllowedError');
        };
      });
      await demo.press('Turn on the camera');
      await demo.see('Permission to use the camera was refused');
      await demo.page.keyboard.press('Enter');
      await demo.see('Unknown');
      await demo.checkAccessibility();
      expect(demo.faults).toEqual([]);
    });
  },
  async () => ({ ...(await demoSite('camera')), camera: await writeClip('demo', SHOTS) }),
);
