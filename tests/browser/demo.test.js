// The demo without a camera: photos, the saved gallery and its failures, the samples, and working offline.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { launchOptions, serve } from '../support/browser.js';
import { describeInBrowser } from '../support/browser-suite.js';
import { DemoPage, demoSite, photoFile } from '../support/demo.js';
import { groupPhoto, scene } from '../support/scenes.js';

const portrait = async (person) => photoFile(`${person}.jpg`, await scene([{ person }]));

/** Flips a byte of one saved person. */
async function damageStorage() {
  const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await settled(indexedDB.open('familiar-faces:demo'));
  const cursor = await settled(database.transaction('people', 'readwrite').objectStore('people').openCursor());
  cursor.value[50] ^= 1;
  await settled(cursor.update(cursor.value));
  database.close();
}

describeInBrowser(
  'the demo',
  (site) => {
    test('keeps people across a reload, and renames, exports, forgets, imports and deletes them', async () => {
      const demo = await DemoPage.open(await site.open());
      const markup = '<img src=x onerror=alert(1)>';
      await demo.enrollFile('Person 5', await portrait(5));
      await demo.enrollFile('Person 6', await portrait(6));
      await demo.press('Rename: Person 6');
      await demo.answer('Rename', markup);
      await demo.card(markup).waitFor();

      await demo.reload();
      await demo.card(markup).locator('canvas').waitFor();
      await demo.checkAccessibility();
      await demo.press('Export');
      const [download] = await Promise.all([demo.page.waitForEvent('download'), demo.answer('Export', 'secret')]);
      await demo.press('Forget: Person 5');
      await demo.answer('Forget');
      await demo.see('Person 5 is forgotten');
      expect(await demo.savedThumbnails()).toBe(1);

      await demo.choose('Import', await download.path());
      await demo.answer('Import', 'wrong');
      await demo.see('That passphrase did not open the file');
      await demo.answer('Import', 'secret');
      await demo.card('Person 5').waitFor();

      await demo.press('Delete everything');
      await demo.answer('Delete everything');
      await demo.see('Everything is deleted');
      expect(await demo.savedThumbnails()).toBe(0);
      await demo.reload();
      await demo.see('Nobody yet');
      expect(demo.faults).toEqual([]);
    });

    test('talks back at a doubtful enrolment', async () => {
      const demo = await DemoPage.open(await site.open());
      await demo.choose('Enrol from a photo', await photoFile('wall.jpg', await scene([])));
      await demo.see('No face was found');
      await demo.enrollFile('Person 5', await portrait(5));
      for (const [file, name, doubt] of [
        [await portrait(5), 'Someone else', 'already enrolled as Person 5'],
        [await portrait(6), 'Person 5', 'does not look like'],
        [await photoFile('two.jpg', await groupPhoto([{ person: 10 }, { person: 11 }])), 'Two', 'several faces'],
      ]) {
        await demo.choose('Enrol from a photo', file);
        await demo.answer('Enrol', name);
        await demo.see(doubt);
        await demo.answer('Cancel');
      }
      expect(await demo.page.locator('#people > li').allInnerTexts()).toEqual([expect.stringContaining('1 enrolled')]);
    });

    test('tags a batch of dropped photos, reports each bad file, and enrols a group by its name', async () => {
      const demo = await DemoPage.open(await site.open());
      const { page } = demo;
      await demo.enrollFile('Person 5', await portrait(5));
      const photos = await Promise.all(
        [2, 3, 4].map(async (photo) =>
          photoFile(`party ${photo}.jpg`, await groupPhoto([5, 18].map((person) => ({ person, photo })))),
        ),
      );
      const files = [{ name: 'empty.jpg', buffer: [] }, ...photos, { name: 'notes.txt', buffer: Buffer.from('hello') }];
      const dataTransfer = await page.evaluateHandle(
        (list) => {
          const transfer = new DataTransfer();
          for (const [name, bytes] of list) transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        },
        files.map(({ name, buffer }) => [name, [...buffer]]),
      );
      await page.dispatchEvent('body', 'drop', { dataTransfer });

      await demo.see('Found 6 faces in 3 photos. 2 files could not be read.');
      expect(await page.locator('#photo-errors b').allInnerTexts()).toEqual(['empty.jpg', 'notes.txt']);
      const captions = () => page.locator('#album p b').allInnerTexts();
      expect(await captions()).toEqual(Array(3).fill('Person 5, 1 unnamed face'));

      await demo.checkAccessibility();
      await page.getByRole('textbox', { name: 'Name for a group of 3 faces' }).fill('Person 18');
      await page.keyboard.press('Enter');
      await page.locator('#groups-section').waitFor({ state: 'hidden' });
      await page.locator('#album').getByText('unnamed').first().waitFor({ state: 'detached' });
      expect(await captions()).toEqual(Array(3).fill(expect.stringContaining('Person 18')));
      expect(demo.faults).toEqual([]);
    });

    test('shows the gain of self-training and compares the methods, offline after the first visit', async () => {
      const { folders, headers } = await demoSite('offline');
      const server = await serve(folders, headers);
      const demo = await DemoPage.open(await site.open(server.url));
      const { page } = demo;
      await demo.see('now works offline too').finally(() => server.close());
      await demo.reload();

      await page.getByRole('link', { name: 'Try it without a camera' }).click();
      await demo.see('ready to learn from');
      await demo.press('Self-train');
      await demo.see('none of them under a wrong name');
      const [before, after, ...errors] = (await page.locator('#sample-scores b').allInnerTexts()).map(Number);
      expect(after).toBeGreaterThan(before);
      expect(errors).toEqual([0, 0, 0, 0]);

      await demo.see(/\d %/);
      const [lrc, , sdaSrc] = (await page.locator('#methods').getByText('%').allInnerTexts()).map(parseFloat);
      await demo.checkAccessibility();
      expect(lrc).toBeGreaterThan(50);
      expect(sdaSrc).toBeGreaterThan(lrc);
      expect(demo.faults).toEqual([]);
    });

    test('keeps damaged storage until the visitor repairs it, and rescues the others', async () => {
      const demo = await DemoPage.open(await site.open());
      await demo.enrollFile('Person 5', await portrait(5));
      await demo.enrollFile('Person 6', await portrait(6));
      await demo.page.evaluate(damageStorage);
      await demo.reload();
      await demo.reload();
      await demo.see('1 saved person could not be read');
      await demo.press('Repair');
      await Promise.all([demo.page.waitForEvent('load'), demo.answer('Repair')]);
      await demo.ready();
      expect(await demo.page.locator('.banner').count()).toBe(0);
      expect(await demo.page.locator('#people canvas').count()).toBe(1);
      expect(await demo.savedThumbnails()).toBe(1);
    });

    test('works in memory when the browser blocks storage', async () => {
      const profile = mkdtempSync(join(tmpdir(), 'familiar-faces-profile-'));
      const blockSiteData = { profile: { default_content_setting_values: { cookies: 2 } } };
      mkdirSync(join(profile, 'Default'));
      writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify(blockSiteData));
      const context = await chromium.launchPersistentContext(profile, launchOptions());
      onTestFinished(() => context.close().then(() => rmSync(profile, { recursive: true })));
      const page = await context.newPage();
      await page.goto(site.url);
      const demo = await DemoPage.open(page);
      await demo.see('lets the page save nothing');
      await demo.enrollFile('Person 5', await portrait(5));
      expect(await demo.card('Person 5').locator('canvas').count()).toBe(1);
    });

    test('says so when the storage is full, and enrols nobody', async () => {
      const demo = await DemoPage.open(await site.open());
      const session = await demo.page.context().newCDPSession(demo.page);
      await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(site.url).origin, quotaSize: 1 });
      await demo.choose('Enrol from a photo', await portrait(5));
      await demo.answer('Enrol', 'Person 5');
      await demo.see('storage is full');
      expect(await demo.card('Person 5').count()).toBe(0);
    });
  },
  () => demoSite('no-camera'),
);
