// Loads the sample faces, which the build lays out on one sheet: a row for each person, a column for each photo.

/** Written in by the build. */
declare const SAMPLE_SHEET: { people: number[]; photos: number; width: number; height: number };

const MEMBERS = 10;
/** Each person's last photos are held back for testing. */
export const TEST_PHOTOS = 3;

export interface SamplePerson {
  name: string;
  /** The others are never enrolled. */
  isMember: boolean;
  photos: ImageData[];
}

export async function loadSampleSet(): Promise<SamplePerson[]> {
  const { people, photos, width, height } = SAMPLE_SHEET;
  const response = await fetch('samples.webp');
  if (!response.ok) throw new Error(`The sample faces could not be loaded (${response.status}).`);
  const sheet = await createImageBitmap(await response.blob());
  const context = new OffscreenCanvas(sheet.width, sheet.height).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(sheet, 0, 0);
  sheet.close();
  return people.map((number, row) => ({
    name: `Person ${number}`,
    isMember: row < MEMBERS,
    photos: Array.from({ length: photos }, (_, column) =>
      context.getImageData(column * width, row * height, width, height),
    ),
  }));
}
