// Tests that another embedder names nobody until it has a calibration of its own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { calibrate, createRecognizer } from 'familiar-faces';
import { expect, test } from 'vitest';
import { ORL_PEOPLE, orlPhoto } from '../../tools/orl.ts';
import { dist } from '../../tools/paths.js';

/** The built-in embedder under another identity. */
async function otherEmbedder() {
  const builtIn = await createRecognizer();
  const { embedder } = await builtIn.info();
  await builtIn.dispose();
  const pack = readFileSync(join(dist, 'embedder.bin'));
  pack.write('0'.repeat(embedder.length), pack.indexOf(embedder));
  pack.writeUInt32LE(crc32(pack.subarray(0, -4)), pack.length - 4);
  return { 'embedder.bin': pack };
}

test('it describes faces without a calibration, and recognises them with one', async () => {
  const assets = await otherEmbedder();
  const refusal = { code: 'invalid-argument', message: expect.stringContaining('calibrate()') };
  await expect(createRecognizer({ assets, storage: 'people' })).rejects.toMatchObject(refusal);

  const bare = await createRecognizer({ assets });
  await expect(bare.enroll('Ada', orlPhoto(5, 1))).rejects.toMatchObject(refusal);
  await expect(bare.track(orlPhoto(5, 1))).rejects.toMatchObject(refusal);
  const people = [];
  for (const person of ORL_PEOPLE) {
    const faces = await Promise.all([1, 2, 3].map((photo) => bare.recognize(orlPhoto(person, photo))));
    people.push(faces.map(([face]) => face.embedding));
  }
  await bare.dispose();

  const calibration = await calibrate(people);
  const short = { ...calibration, center: calibration.center.slice(1) };
  await expect(createRecognizer({ assets, calibration: short })).rejects.toThrow(/dimension, which is 192/);

  const faces = await createRecognizer({ assets, calibration });
  await faces.enroll('Ada', orlPhoto(5, 1));
  expect(await faces.track(orlPhoto(5, 4))).toMatchObject([{ name: 'Ada' }]);
  expect(await faces.track(orlPhoto(11, 4))).toMatchObject([{ name: null }]);
  await faces.dispose();
});
