// Composes the benchmark's pictures from the sample faces, and finds the GRID clips.
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { groupPhoto, scene, toSharp } from '../../tests/support/scenes.js';
import { ORL_PEOPLE } from '../../tools/orl.ts';
import { build } from '../../tools/paths.js';

/** `media` has the URLs that pages load, and `folders` what must be served for them. */
export async function prepareMedia(dataFolder) {
  const folders = { '/pictures': join(build, 'bench') };
  mkdirSync(folders['/pictures'], { recursive: true });
  const save = async (name, pixels) => {
    await toSharp(await pixels).toFile(join(folders['/pictures'], `${name}.png`));
    return `/pictures/${name}.png`;
  };
  const portrait = (person) =>
    save(person, scene([{ person, photo: 1, x: 320, y: 240, width: 220 }], { width: 640, height: 480 }));
  const crowd = (count) => {
    const faces = Array.from({ length: count }, (_, index) => ({
      person: ORL_PEOPLE[index % 10],
      photo: 1 + Math.floor(index / 10),
    }));
    return save(`crowd-${count}`, groupPhoto(faces, { columns: Math.min(count, 6), width: 160 }));
  };
  const media = {
    photos: await Promise.all(ORL_PEOPLE.slice(0, 5).map(portrait)),
    crowds: { 3: await crowd(3), 30: await crowd(30) },
  };
  if (dataFolder) {
    folders['/clips'] = join(dataFolder, 'video/grid');
    media.clips = readdirSync(folders['/clips']).map((name) => `/clips/${name}`);
  }
  return { media, folders };
}
