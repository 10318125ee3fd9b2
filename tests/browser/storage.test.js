// The storage option: reloads, dying tabs, two tabs, a full quota, a blocked store and damage.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../tools/paths.js';
import { describeInBrowser } from '../support/browser-suite.js';
import { launchOptions } from '../support/browser.js';

/** Runs in the page, and gives it the globals that the tests use. `gallery` is open unless `opening` failed. */
async function setUpTab() {
  const { syntheticFace } = await load('/support/synthetic-faces.js');
  const entry = await load('familiar-faces');
  const openGallery = (options) => entry.createGallery({ storage: 'test', ...options });
  const codeOf = (call) =>
    call.then(
      () => 'resolved',
      (error) => error instanceof entry.FamiliarError && error.code,
    );
  const names = async (of = gallery) => (await of.people()).map(({ name }) => name);
  const enroll = (name, person, options) => gallery.enroll(name, syntheticFace(person), options);
  const state = async (of = gallery) => ({
    file: await of.export(),
    decision: await of.recognize(syntheticFace(0, 9)),
  });
  /** The state of a gallery that is opened now. */
  const storedState = async () => state(await openGallery());
  Object.assign(globalThis, { entry, syntheticFace, openGallery, codeOf, names, enroll, state, storedState });
  globalThis.opening = openGallery().then((opened) => (globalThis.gallery = opened));
  await codeOf(opening);
}

/** A tab that hears nothing from the others, as when it was frozen or their message is still on its way. */
function deafen() {
  Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} });
}

describeInBrowser(
  'storage',
  (site) => {
    async function openTab(context, before) {
      const page = context ? await context.newPage() : await site.open();
      if (context) await page.goto(site.url);
      if (before) await page.evaluate(before);
      await page.evaluate(setUpTab);
      return page;
    }
    const expectAgreement = async (page) =>
      expect(await page.evaluate(() => storedState())).toEqual(await page.evaluate(() => state()));

    /** Opens one profile on the disk, each time in a new browser. */
    function profile() {
      const folder = mkdtempSync(join(tmpdir(), 'familiar-faces-profile-'));
      let context;
      onTestFinished(async () => {
        await context?.close();
        rmSync(folder, { recursive: true, force: true });
      });
      return async () => {
        await context?.close();
        return (context = await chromium.launchPersistentContext(folder, launchOptions()));
      };
    }

    test('every kind of change survives a reload, and the pool does not', async () => {
      const page = await openTab();
      const before = await page.evaluate(async () => {
        for (const [person, name] of ['Ada', 'Ben', 'Cy', '__proto__'].entries()) await enroll(name, person);
        for (const person of [0, 1, 7])
          for (const photo of [1, 2, 3]) await gallery.addUnlabeled(syntheticFace(person, photo));
        await gallery.selfTrain();
        const [, first, second] = await gallery.samples('Ada');
        await Promise.all([gallery.confirm(first.id), gallery.reject(second.id), gallery.unlearn('Ben')]);
        const cy = await gallery.export({ name: 'Cy' });
        await Promise.all([gallery.forget('Cy'), gallery.rename('Ben', 'Eve'), gallery.setMetadata('Ada', [1])]);
        await gallery.import(cy);
        return state();
      });
      await page.reload();
      await page.evaluate(setUpTab);
      expect(await page.evaluate(() => state())).toEqual(before);
      expect(await page.evaluate(() => names())).toEqual(['Ada', 'Cy', 'Eve', '__proto__']);
      expect(await page.evaluate(() => gallery.unlabeled())).toEqual([]);
      expect(await page.evaluate(async () => names(await openGallery({ storage: 'another' })))).toEqual([]);
    });

    test('a change writes only the people that it touches, and forget leaves no record', async () => {
      const page = await openTab();
      const { written, stored } = await page.evaluate(async () => {
        for (let person = 0; person < 5; person++) await enroll(`Person ${person}`, person);
        const put = Reflect.get(IDBObjectStore.prototype, 'put');
        let written = 0;
        IDBObjectStore.prototype.put = function (value, key) {
          written += value instanceof Uint8Array;
          return put.call(this, value, key);
        };
        await enroll('Benedict', 5);
        await gallery.rename('Benedict', 'Bertram');
        await gallery.forget('Bertram');
        return { written, stored: (await entry.readStorage('test')).map((file) => new TextDecoder().decode(file)) };
      });
      expect(written).toBe(2);
      expect(stored).toEqual(Array(5).fill(expect.stringContaining('Person')));
    });

    test('a change that has resolved survives a crash of the tab and a restart of the browser', async () => {
      const restart = profile();
      const page = await openTab(await restart());
      const session = await page.context().newCDPSession(page);
      await page.evaluate(() => enroll('Ada', 0));
      session.send('Page.crash').catch(() => {});
      await page.waitForEvent('crash');
      expect(await (await openTab(await restart())).evaluate(() => names())).toEqual(['Ada']);
    });

    test('a tab that closes in mid-write leaves none of the change, and frees the lock', async () => {
      const page = await openTab();
      await page.evaluate(async () => {
        await enroll('Ada', 0);
        const other = await entry.createGallery();
        for (let person = 1; person < 9; person++) await other.enroll(`Person ${person}`, syntheticFace(person));
        // The first of the new records is written, and then requests without end keep the transaction open.
        const put = Reflect.get(IDBObjectStore.prototype, 'put');
        const file = await other.export();
        await new Promise((halfway) => {
          IDBObjectStore.prototype.put = function (value, key) {
            const stall = () => (this.count().onsuccess = stall);
            const request = put.call(this, value, key);
            if (this.name === 'people') request.addEventListener('success', () => halfway(void stall()));
            return request;
          };
          void gallery.import(file, { replace: true });
        });
      });
      expect(await page.evaluate(() => names())).toEqual(['Ada']);
      const context = page.context();
      await page.close();
      const next = await openTab(context);
      await next.evaluate(() => enroll('Ben', 1));
      expect(await next.evaluate(() => names())).toEqual(['Ada', 'Ben']);
    });

    test('two tabs that enrol at once keep every enrolment, and come to agree', async () => {
      const first = await openTab();
      const tabs = [first, await openTab(first.context())];
      const enrolMany = (tab) =>
        Promise.all(
          Array.from({ length: 10 }, (_, turn) => [
            enroll(`Tab ${tab}, person ${turn}`, 1 + 10 * tab + turn),
            gallery.enroll('Ada', syntheticFace(0, 10 * tab + turn)),
          ]).flat(),
        );
      await Promise.all(tabs.map((page, tab) => page.evaluate(enrolMany, tab)));
      const stored = await first.evaluate(() => storedState());
      for (const page of tabs)
        await expect.poll(() => page.evaluate(() => state()), { timeout: 30_000 }).toEqual(stored);
      const people = await first.evaluate(() => gallery.people());
      expect(people.map(({ enrolled }) => enrolled)).toEqual([20, ...Array(20).fill(1)]);
    });

    test('a tab that has not heard of a forget cannot bring the person back', async () => {
      const first = await openTab();
      await first.evaluate(() => Promise.all([enroll('Ada', 0), enroll('Ben', 1)]));
      const stale = await openTab(first.context(), deafen);
      await stale.exposeFunction('forgetElsewhere', () => first.evaluate(() => gallery.forget('Ben')));
      const outcome = await stale.evaluate(async () => {
        for (const person of [0, 1]) await gallery.addUnlabeled(syntheticFace(person, 1));
        const { learned } = await gallery.selfTrain({ onProgress: (share) => share === 1 && forgetElsewhere() });
        return { learned, pool: await gallery.unlabeled(), code: await codeOf(gallery.setMetadata('Ben', 1)) };
      });
      expect(outcome).toMatchObject({ learned: [{ name: 'Ada' }], pool: [], code: 'unknown-person' });
      expect(await stale.evaluate(async () => names(await openGallery()))).toEqual(['Ada']);
    });

    test('deleting the storage empties the open galleries, and none writes its people back', async () => {
      const first = await openTab();
      await first.evaluate(() => enroll('Ada', 0));
      const stale = await openTab(first.context(), deafen);
      await first.evaluate(() => entry.deleteStorage('test'));
      await expect.poll(() => first.evaluate(() => names()), { timeout: 30_000 }).toEqual([]);
      await stale.evaluate(() => enroll('Ben', 1));
      expect(await stale.evaluate(async () => names(await openGallery()))).toEqual(['Ben']);
    });

    test('a full quota fails the change in memory too, and forgetting still works', async () => {
      const restart = profile();
      await (await openTab(await restart())).evaluate(() => Promise.all([enroll('Ada', 0), enroll('Ben', 1)]));
      // A running browser remembers how much room it last saw.
      const context = await restart();
      const session = await context.newCDPSession(context.pages()[0]);
      const origin = new URL(site.url).origin;
      await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
      const page = await openTab(context);

      const codes = await page.evaluate(() =>
        Promise.all([enroll('Cy', 2), gallery.rename('Ada', 'Eve'), gallery.forget('Ben')].map(codeOf)),
      );
      expect(codes).toEqual(['storage-full', 'storage-full', 'resolved']);
      expect(await page.evaluate(() => names())).toEqual(['Ada']);
      await expectAgreement(page);

      await page.evaluate(() => gallery.forgetAll());
      expect(await page.evaluate(() => entry.readStorage('test'))).toEqual([]);

      await session.send('Storage.overrideQuotaForOrigin', { origin });
      await page.evaluate(() => enroll('Cy', 2));
      await expectAgreement(page);
    });

    test('storage that is blocked, from the start or in mid-write, fails and changes nothing', async () => {
      const page = await openTab();
      const codes = await page.evaluate(async () => {
        await Promise.all([enroll('Ada', 0), enroll('Ben', 1)]);
        const blocked = async (prototype, method, call) => {
          const original = prototype[method];
          prototype[method] = () => {
            throw new DOMException('The user denied permission to access the database.', 'SecurityError');
          };
          return codeOf(call()).finally(() => (prototype[method] = original));
        };
        return [
          await blocked(IDBFactory.prototype, 'open', () => openGallery()),
          await blocked(IDBFactory.prototype, 'open', () => gallery.forget('Ada')),
          await blocked(IDBObjectStore.prototype, 'delete', () => gallery.rename('Ada', 'Eve')),
          await blocked(IDBFactory.prototype, 'open', () => gallery.export()),
        ];
      });
      expect(codes).toEqual(['storage-blocked', 'storage-blocked', 'storage-blocked', 'resolved']);
      expect(await page.evaluate(() => names())).toEqual(['Ada', 'Ben']);
      await expectAgreement(page);
    });

    test("another embedder's storage is refused and kept", async () => {
      const page = await openTab();
      await page.evaluate(() => enroll('Ada', 0));
      expect(await page.evaluate(() => codeOf(openGallery({ embedder: 'another' })))).toBe('wrong-embedder');
      await expectAgreement(page);
    });

    test.each(['a flipped bit', 'not bytes'])(
      'a record that is %s is reported and kept, and the rest can be rescued',
      async (damage) => {
        const page = await openTab();
        const damaged = await page.evaluate(async (damage) => {
          await Promise.all([enroll('Ada', 0), enroll('Ben', 1)]);
          const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
          const database = await result(indexedDB.open('familiar-faces:test'));
          const cursor = await result(database.transaction('people', 'readwrite').objectStore('people').openCursor());
          await result(cursor.update(damage === 'not bytes' ? 'text' : cursor.value.with(200, cursor.value[200] ^ 1)));
          database.close();
          return entry.readStorage('test');
        }, damage);
        await page.reload();
        await page.evaluate(setUpTab);
        expect(await page.evaluate(() => opening.catch(({ code, message }) => `${code}: ${message}`))).toMatch(
          /^damaged-gallery: .*"test".*readStorage/,
        );
        expect(await page.evaluate(() => entry.readStorage('test'))).toEqual(damaged);

        const rescued = await page.evaluate(async () => {
          const files = await entry.readStorage('test');
          await entry.deleteStorage('test');
          const fresh = await openGallery();
          await Promise.allSettled(files.map((file) => fresh.import(file)));
          return names(await openGallery());
        });
        expect(rescued).toHaveLength(1);
      },
    );
  },
  () => ({ folders: { '/support': join(root, 'tests/support') } }),
);
