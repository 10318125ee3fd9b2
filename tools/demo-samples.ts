// Lays the ORL faces out on one sheet, as the demo's sample set.
import sharp from 'sharp';
import { ORL_HEIGHT, ORL_PEOPLE, ORL_WIDTH, orlPhoto } from './orl.ts';

/** A row for each person, and a column for each photo. */
export const SAMPLE_SHEET = { people: ORL_PEOPLE, photos: 10, width: ORL_WIDTH, height: ORL_HEIGHT };

export async function writeSampleSheet(path: string): Promise<void> {
  const { people, photos, width, height } = SAMPLE_SHEET;
  const cells = people.flatMap((person, row) =>
    Array.from({ length: photos }, (_, column) => ({
      input: Buffer.from(orlPhoto(person, column + 1).data),
      raw: { width, height, channels: 4 as const },
      left: column * width,
      top: row * height,
    })),
  );
  await sharp({ create: { width: photos * width, height: people.length * height, channels: 3, background: 'black' } })
    .composite(cells)
    .webp({ quality: 90 })
    .toFile(path);
}
