// Writes club.tsv, the club protocol's table, for a data folder that holds LFW in lfw/.
import { createHash } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FEWEST_MEMBER_PHOTOS = 5;
const MOST_MEMBER_PHOTOS = 21;

function rolesOf(person, photos) {
  const [first, second] = createHash('sha256').update(person).digest();
  if (first % 2 === 1) return [];
  if (photos.length < FEWEST_MEMBER_PHOTOS) return photos.map(() => (second % 4 === 0 ? 'unlabeled' : 'stranger'));
  return photos.slice(0, MOST_MEMBER_PHOTOS).map((_, i) => (i === 0 ? 'enroll' : i % 2 === 1 ? 'unlabeled' : 'member'));
}

export function writeClubTable(folder) {
  const lines = readdirSync(join(folder, 'lfw'))
    .sort()
    .flatMap((person) => {
      const photos = readdirSync(join(folder, 'lfw', person)).sort();
      return rolesOf(person, photos).map((role, i) => `${role}\t${person}\tlfw/${person}/${photos[i]}\n`);
    });
  writeFileSync(join(folder, 'club.tsv'), `role\tperson\tpath\n${lines.join('')}`);
}
