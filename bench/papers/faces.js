// Reads the ORL and Extended Yale B faces, and scores answers against their people.
import { globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import sharp from 'sharp';
import { ORL_HEIGHT, ORL_WIDTH } from '../../tools/orl.ts';

/** The largest angle between light and camera, in degrees, in each of Yale B's five subsets. */
const SUBSET_ANGLES = [12.5, 25.5, 51.5, 77.5, 180];

/** `{ person, shot, gray }`, both counted from 0. */
export function readOrl(folder) {
  return Array.from({ length: 400 }, (_, i) => {
    const [person, shot] = [Math.floor(i / 10), i % 10];
    const data = readFileSync(join(folder, `orl/s${person + 1}/${shot + 1}.pgm`)).subarray(-ORL_WIDTH * ORL_HEIGHT);
    return { person, shot, gray: { data, width: ORL_WIDTH, height: ORL_HEIGHT } };
  });
}

/** `{ person, angle, subset, gray }`, in the order of the files' names. */
export function readYale(folder) {
  const paths = globSync(join(folder, 'yaleb/*/*.png')).sort();
  if (paths.length === 0) throw new Error(`There are no Yale B faces in ${join(folder, 'yaleb')}.`);
  const people = [...new Set(paths.map(dirname))];
  const read = async (path) => {
    const [, azimuth, elevation] = /A([+-]\d+)E([+-]\d+)/.exec(basename(path)).map((text) => (text * Math.PI) / 180);
    const angle = (Math.acos(Math.cos(azimuth) * Math.cos(elevation)) * 180) / Math.PI;
    const subset = SUBSET_ANGLES.findIndex((limit) => angle < limit) + 1;
    const { data, info } = await sharp(path).extractChannel(0).raw().toBuffer({ resolveWithObject: true });
    return {
      person: people.indexOf(dirname(path)),
      angle,
      subset,
      gray: { data, width: info.width, height: info.height },
    };
  };
  return Promise.all(paths.map(read));
}

export const vectorsOf = (photos) => photos.map(({ vector }) => vector);

/** The first two arguments of every fit. */
export const labeled = (photos) => [vectorsOf(photos), photos.map(({ person }) => person)];

export function percentRight(labels, photos) {
  return (100 * photos.filter(({ person }, i) => labels[i] === person).length) / photos.length;
}
