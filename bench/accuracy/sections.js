// The parts of the accuracy benchmark, in order. It imports the package, so it loads only after the build.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createGallery, createRecognizer } from 'familiar-faces';
import { measureAblation } from './ablation.js';
import { measureAgreement } from './agreement.js';
import { measureClear, measureDegraded, measureGrouping, measureSizes } from './club.js';
import { rowsFromEmbeddings, rowsFromPhotos, withoutPhotos } from './faces.js';
import { measureHostilePools, measureOpenDoor } from './hostile.js';
import { comparePeers } from './peers.js';

export async function measureAccuracy(table, { folder, cache, peers, binary }) {
  const photos = await rowsFromPhotos(table, { cache, binary });
  const stored = existsSync(join(folder, 'embeddings')) ? rowsFromEmbeddings(table, folder) : undefined;
  const [recognizer, gallery] = [await createRecognizer({ binary }), await createGallery({ binary })];

  await measureAgreement(recognizer, photos.clear);
  const whole = await measureClear(recognizer, photos.clear);
  await measureSizes(recognizer, photos.clear, whole);
  for (const condition of ['masked', 'small']) {
    await measureDegraded(recognizer, photos[condition], `${condition}, from the photos`);
    if (stored) await measureDegraded(gallery, stored[condition], `${condition}, from the stored embeddings`, 20);
  }
  await measureHostilePools(gallery, withoutPhotos(photos.clear));
  await measureOpenDoor(recognizer, photos);
  await measureGrouping(recognizer, photos.clear);
  await measureAblation(
    gallery,
    Object.entries(photos).map(([condition, rows]) => [condition, withoutPhotos(rows)]),
  );
  if (peers) await comparePeers(recognizer, photos.clear, folder, cache);
}
