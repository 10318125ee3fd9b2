// Times the public calls that have no peer. Each job returns milliseconds by label.
import { createGallery, createRecognizer, deleteStorage } from 'familiar-faces';
import { createRecognizer as createInWorker } from 'familiar-faces/worker';
import { frameOf } from './media.js';
import { insist, time } from './timing.js';
import { randomVector, viewOf } from './vectors.js';

const REPEATS = 20;

async function enrollMany(gallery, count, prefix) {
  const people = Array.from({ length: count }, () => randomVector(192));
  const views = people.map(viewOf);
  const milliseconds = await time((index) => gallery.enroll(`${prefix} ${index}`, views[index]), count);
  return { people, milliseconds };
}

async function people(count) {
  const gallery = await createGallery();
  await enrollMany(gallery, count - REPEATS, 'early');
  const times = { enroll: (await enrollMany(gallery, REPEATS, 'late')).milliseconds };
  let file;
  times.people = await time(() => gallery.people());
  times.export = await time(async () => (file = await gallery.export()));
  times['export with a passphrase'] = await time(() => gallery.export({ passphrase: 'open sesame' }));
  times.import = await time(() => gallery.import(file, { replace: true }));
  times.rename = await time((index) => gallery.rename(`early ${index}`, `renamed ${index}`), REPEATS);
  times.forget = await time((index) => gallery.forget(`late ${index}`), REPEATS);
  await gallery.dispose();

  let stored = await createGallery({ storage: 'bench' });
  times['import, saved to storage'] = await time(() => stored.import(file));
  times['enroll, saved to storage'] = (await enrollMany(stored, REPEATS, 'saved')).milliseconds;
  await stored.dispose();
  times['open from storage'] = await time(async () => (stored = await createGallery({ storage: 'bench' })));
  insist((await stored.people()).length === count + REPEATS, 'keep everyone');
  await stored.dispose();
  await deleteStorage('bench');
  return times;
}

/** Ten unlabelled faces for each person: five of theirs, and five of one stranger. */
async function learning(count) {
  const gallery = await createGallery();
  const { people: members } = await enrollMany(gallery, count, 'member');
  const pool = [...members, ...members.map(() => randomVector(192))].flatMap((person) =>
    Array.from({ length: 5 }, () => viewOf(person)),
  );
  const times = { addUnlabeled: await time((index) => gallery.addUnlabeled(pool[index]), pool.length) };
  for (const labeler of ['sda-src', 'nearest-mean']) {
    times.unlearnAll = await time(() => gallery.unlearnAll());
    times[`selfTrain, ${labeler}`] = await time(async () =>
      insist((await gallery.selfTrain({ labeler })).learned.length > count, 'learn'),
    );
  }
  times['the first decision after it'] = await time(() => gallery.recognize(pool[0]));
  times.suggestPeople = await time(async () =>
    insist((await gallery.suggestPeople()).length > count / 2, 'find the strangers'),
  );
  times['forget, after learning'] = await time(async (index) => {
    await gallery.forget(`member ${index}`);
    await gallery.recognize(pool[0]);
  }, 5);
  await gallery.dispose();
  return times;
}

async function sourcesOf(canvas) {
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, 'image/jpeg', 0.9));
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
  canvas.getContext('2d').drawImage(canvas, 0, 0);
  await Promise.all([image.decode(), video.play()]);
  return {
    pixels: canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height),
    canvas,
    ImageBitmap: await createImageBitmap(canvas),
    VideoFrame: new VideoFrame(canvas, { timestamp: 0 }),
    'video element': video,
    'image element': image,
    'JPEG Blob': blob,
  };
}

export function setUp({ photos, crowds }) {
  const timeFaces = async (faces, source, least) => {
    const call = async () => insist((await faces.recognize(source)).length >= least, 'find the faces');
    await time(call, 3);
    return time(call, least > 1 ? 3 : REPEATS);
  };
  return {
    people,
    learning,
    async crowd(count) {
      const faces = await createRecognizer();
      return { recognize: await timeFaces(faces, await frameOf(crowds[count]), count) };
    },
    async sources(where) {
      const faces = await (where === 'worker' ? createInWorker() : createRecognizer());
      const times = {};
      for (const [label, source] of Object.entries(await sourcesOf(await frameOf(photos[0])))) {
        times[label] = await timeFaces(faces, source, 1);
      }
      await faces.dispose();
      return times;
    },
  };
}
