// Small galleries of synthetic faces, and ways to compare them.
import { createGallery } from 'familiar-faces';
import { onTestFinished } from 'vitest';
import { syntheticFace } from './synthetic-faces.js';

/** It is disposed when the test ends. */
export async function emptyGallery(options) {
  const gallery = await createGallery(options);
  onTestFinished(() => gallery.dispose());
  return gallery;
}

/** The nth name is the synthetic person n, enrolled from photo 0. */
export async function galleryOf(names, options) {
  const gallery = await emptyGallery(options);
  for (const [person, name] of names.entries()) await gallery.enroll(name, syntheticFace(person));
  return gallery;
}

/** Self-trains on photos 1 to 3 of these people. */
export async function learnFrom(gallery, people) {
  for (const person of people) for (const photo of [1, 2, 3]) await gallery.addUnlabeled(syntheticFace(person, photo));
  return gallery.selfTrain();
}

/** The decisions, with their scores, on a new photo of each of the first eight synthetic people. */
export function decisionsOf(gallery) {
  return Promise.all(Array.from({ length: 8 }, (_, person) => gallery.recognize(syntheticFace(person, 99))));
}

/** All that a caller can see of a gallery. */
export async function stateOf(gallery) {
  const file = Buffer.from(await gallery.export()).toString('base64');
  return {
    file,
    people: await gallery.people(),
    pool: await gallery.unlabeled(),
    decisions: await decisionsOf(gallery),
  };
}

/** The code of the `FamiliarError` that `call` rejects with, or else what happened. */
export function codeOf(call) {
  return call.then(
    () => 'resolved',
    (error) => (error.name === 'FamiliarError' ? error.code : String(error)),
  );
}
