// Export and import: the format, merging, encryption, and damage.
import { createDecipheriv, createHash, pbkdf2Sync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { codeOf, decisionsOf, emptyGallery, galleryOf, learnFrom, stateOf } from '../support/galleries.js';
import { syntheticFace } from '../support/synthetic-faces.js';

const passphrase = 'crème brûlée';
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const summary = async (gallery) => (await gallery.people()).map(({ name, enrolled }) => [name, enrolled]);

/** A copy of `file`, changed by `edit` and with its checksum made right again. */
function edited(file, edit) {
  const copy = Buffer.from(file);
  edit(copy);
  copy.writeUInt32LE(crc32(copy.subarray(0, -4)), copy.length - 4);
  return copy;
}

async function trainedGallery() {
  const gallery = await galleryOf(['Cy', 'Ada', 'Ben']);
  await gallery.setMetadata('Ada', { consent: [1, 'two'] });
  expect((await learnFrom(gallery, [0, 1, 2, 6, 7])).learned.length).toBeGreaterThan(3);
  return gallery;
}

describe('a round trip', () => {
  test.each([{}, { passphrase }])('with %o keeps the people, the samples and every score', async (options) => {
    const [original, copy] = [await trainedGallery(), await emptyGallery()];
    await copy.import(await original.export(options), options);
    expect(await stateOf(copy)).toEqual({ ...(await stateOf(original)), pool: [] });
    expect(await copy.samples('Ada')).toEqual(await original.samples('Ada'));
  });

  test('of one person holds nobody else', async () => {
    const [original, copy] = [await trainedGallery(), await emptyGallery()];
    await copy.import((await original.export({ name: 'Ben' })).buffer);
    expect(await summary(copy)).toEqual([['Ben', 1]]);
    expect(await codeOf(original.export({ name: 'Nobody' }))).toBe('unknown-person');
  });

  test('reads the file at the call, so the caller may reuse its buffer', async () => {
    const [file, copy] = [await (await galleryOf(['Ada'])).export(), await emptyGallery()];
    const importing = copy.import(file);
    file.fill(0);
    await importing;
    expect(await summary(copy)).toEqual([['Ada', 1]]);
  });
});

describe('importing into a gallery with people', () => {
  test('unites the samples of a name on both sides, and a second time changes nothing', async () => {
    const [here, there] = [await galleryOf(['Ada', 'Ben']), await galleryOf(['Ada', 'Ben', 'Cy'])];
    for (const name of ['Ada', 'Ben']) await here.setMetadata(name, 'here');
    await there.setMetadata('Ada', 'there');
    await here.import(await there.export());
    const merged = await stateOf(here);
    expect(merged.people).toMatchObject([
      { name: 'Ada', enrolled: 2, metadata: 'there' },
      { name: 'Ben', enrolled: 2, metadata: 'here' },
      { name: 'Cy', enrolled: 1, metadata: null },
    ]);
    await here.import(await there.export());
    expect(await stateOf(here)).toEqual(merged);
  });

  test('does not bring back the old name of someone renamed', async () => {
    const gallery = await galleryOf(['Ada']);
    const backup = await gallery.export();
    await gallery.rename('Ada', 'Eve');
    await gallery.import(backup);
    expect(await summary(gallery)).toEqual([['Eve', 1]]);
  });

  test('with replace gives just the file', async () => {
    const [here, there] = [await galleryOf(['Ada', 'Dee', 'Eve', 'Fay']), await trainedGallery()];
    await here.import(await there.export(), { replace: true });
    expect(await stateOf(here)).toEqual({ ...(await stateOf(there)), pool: [] });
  });

  test('changes nobody if its last person goes past a limit', async () => {
    const here = await emptyGallery();
    for (let photo = 0; photo < 100; photo++) await here.enroll('Zed', syntheticFace(1, photo));
    const before = await stateOf(here);
    expect(await codeOf(here.import(await (await galleryOf(['Ada', 'Zed'])).export()))).toBe('limit-exceeded');
    await here.unlearnAll();
    expect(await stateOf(here)).toEqual(before);
  });
});

describe('a file is refused, with the state untouched,', () => {
  /** The distinct errors of importing each file into a trained gallery, by merging and by replacing in turn. */
  async function refusals(files, options) {
    const gallery = await trainedGallery();
    const before = await stateOf(gallery);
    const errors = new Map();
    let replace = false;
    for (const file of files) {
      const error = await gallery.import(file, { ...options, replace: (replace = !replace) }).catch((thrown) => thrown);
      errors.set(error?.name === 'FamiliarError' && error.code, error?.message);
    }
    // Anything that a failure had left staged would come out with this write.
    await gallery.rename('Ada', 'Ada');
    expect(await stateOf(gallery)).toEqual(before);
    return Object.fromEntries(errors);
  }
  const only = (code, words = '') => ({ [code]: expect.stringContaining(words) });

  describe.each([{}, { passphrase }])('with %o,', (options) => {
    async function smallFile() {
      const gallery = await galleryOf(['Dee', 'Eve']);
      await learnFrom(gallery, [0]);
      return gallery.export(options);
    }

    test('when cut at every length', async () => {
      const file = await smallFile();
      const cuts = Array.from(file, (_, length) => file.subarray(0, length));
      expect(await refusals(cuts, options)).toEqual(only('damaged-gallery'));
    });

    test('with each byte changed in turn', async () => {
      const file = await smallFile();
      const changed = Array.from(file, (byte, place) => file.with(place, byte ^ (1 + (place % 255))));
      expect(await refusals(changed, options)).toEqual(only('damaged-gallery'));
    });
  });

  test('from a newer version', async () => {
    const newer = edited(fixture('gallery-v1.bin'), (file) => file.writeUInt32LE(2, 8));
    const body = Buffer.from(fixture('gallery-v1-encrypted.bin').subarray(0, -32)).fill(2, 8, 9);
    const newerCipher = Buffer.concat([body, createHash('sha256').update(body).digest()]);
    expect(await refusals([newer, newerCipher])).toEqual(only('newer-gallery', 'version 2'));
  });

  test('from another embedder', async () => {
    const file = await (await galleryOf(['Dee'], { embedder: 'arcface-r100' })).export();
    expect(await refusals([file])).toEqual(only('wrong-embedder', 'arcface-r100'));
  });

  test('whose metadata is not JSON', async () => {
    const file = edited(await (await galleryOf(['Dee'])).export(), (bytes) =>
      bytes.write('{{{{', bytes.indexOf('null')),
    );
    expect(await refusals([file])).toEqual(only('damaged-gallery', 'JSON'));
  });

  test('that is something else, or too large', async () => {
    expect(await refusals([Buffer.from('<!doctype html><p>Not found')])).toEqual(
      only('damaged-gallery', 'not a gallery'),
    );
    expect(await refusals([new Uint8Array(2 ** 29 + 1)])).toEqual(only('limit-exceeded'));
  });

  test('with a wrong passphrase or none', async () => {
    const files = [fixture('gallery-v1-encrypted.bin')];
    expect(await refusals(files, { passphrase: 'wrong' })).toEqual(only('wrong-passphrase', 'does not open'));
    expect(await refusals(files)).toEqual(only('wrong-passphrase', 'is encrypted'));
  });
});

describe('encryption', () => {
  test('is as documented, and never the same twice', async () => {
    const gallery = await galleryOf(['Ada']);
    const [sealed, again] = [await gallery.export({ passphrase }), await gallery.export({ passphrase })];
    const key = pbkdf2Sync(passphrase, sealed.subarray(12, 28), 600_000, 32, 'sha256');
    const cipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(28, 40));
    cipher.setAAD(sealed.subarray(0, 40)).setAuthTag(sealed.subarray(-48, -32));
    const plain = Buffer.concat([cipher.update(sealed.subarray(40, -48)), cipher.final()]);
    expect(plain.equals(await gallery.export())).toBe(true);
    expect(again.subarray(12, 28)).not.toEqual(sealed.subarray(12, 28));
    expect(again.subarray(28, 40)).not.toEqual(sealed.subarray(28, 40));
  });

  test('refuses an empty passphrase', async () => {
    expect(await codeOf((await emptyGallery()).export({ passphrase: '' }))).toBe('invalid-argument');
  });
});

// These files are never made again: every release must open them as they are.
test.each([
  ['gallery-v1.bin', {}],
  ['gallery-v1-encrypted.bin', { passphrase: passphrase.normalize('NFD') }],
])('%s still opens', async (name, options) => {
  const gallery = await emptyGallery();
  await gallery.import(fixture(name), options);
  const [enrolledAt, learnedAt] = [Date.UTC(2026, 0, 1), Date.UTC(2026, 0, 2)];
  expect(await gallery.people()).toEqual([
    { name: 'Ada', enrolled: 2, learned: 3, metadata: { consent: true }, enrolledAt, learnedAt },
    { name: 'Zoë 張 😀', enrolled: 1, learned: 0, metadata: null, enrolledAt, learnedAt: null },
  ]);
  expect((await decisionsOf(gallery)).slice(0, 3).map((decision) => decision.name)).toEqual(['Ada', 'Zoë 張 😀', null]);
});
