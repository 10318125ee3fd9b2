// Says who is in each photo of a folder, as one line of JSON a photo.
import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { createRecognizer } from 'familiar-faces';
import sharp from 'sharp';

const [knownFolder, photoFolder] = process.argv.slice(2);
if (!photoFolder) {
  console.error('Usage: node tag-photos.js KNOWN PHOTOS\nKNOWN holds one photo of each person, such as Ada.jpg.');
  process.exit(2);
}

/** Upright RGBA, whatever the file's orientation and colour space. */
async function decode(path) {
  const { data, info } = await sharp(path)
    .autoOrient()
    .toColorspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** A bad file is reported, and does not stop the others. */
async function forEachPhoto(folder, use) {
  const files = await readdir(folder, { recursive: true });
  for (const file of files.filter((name) => /\.(jpe?g|png|webp|avif|gif|tiff?|heic)$/i.test(name)).sort()) {
    try {
      await use(file, await decode(join(folder, file)));
    } catch (error) {
      console.error(`Skipped ${file}: ${error.message}`);
    }
  }
}

const faces = await createRecognizer();
await forEachPhoto(knownFolder, (file, photo) => faces.enroll(parse(file).name, photo));

// The folder itself is the unlabelled data. Each face is found once, and named after self-training.
const found = new Map();
await forEachPhoto(photoFolder, async (file, photo) => {
  found.set(file, await faces.recognize(photo));
  await faces.addUnlabeled(found.get(file), { tag: file });
});
const { learned } = await faces.selfTrain();
console.error(`Learned ${learned.length} more views of the known people.`);

for (const [file, seen] of found) {
  const names = (await faces.recognize(seen)).flatMap((face) => face.name ?? []);
  console.log(JSON.stringify({ file, names, unnamed: seen.length - names.length }));
}
await faces.dispose();
