// Gives each row of the club's table its face, from the photos or from the stored embeddings.
import { createRecognizer } from 'familiar-faces';
import { centerFace, pixelsOf, readEmbeddings } from '../support/club.js';
import { cached } from './cache.js';
import { CONDITIONS } from './degrade.js';

async function findFaces(title, rows, pixelsFor, binary) {
  const recognizer = await createRecognizer({ binary });
  const faces = [];
  for (const [index, row] of rows.entries()) {
    const pixels = await pixelsFor(row, index);
    faces.push(pixels && centerFace(await recognizer.recognize(pixels), pixels));
    if (process.stderr.isTTY) process.stderr.write(`\r${title}: ${index + 1} of ${rows.length}\r`);
  }
  await recognizer.dispose();
  return faces;
}

/** People are always enrolled from a clear photo. */
function withFaces(rows, clear, faces) {
  return rows.map((row, i) => ({ ...row, face: row.role === 'enroll' ? clear[i] : faces[i] }));
}

/** Adds the `photo` to enrol from. Where a bystander's face is the largest, the member's `face` has to serve. */
async function withEnrollmentPhotos(rows, binary) {
  const recognizer = await createRecognizer({ binary });
  const result = [];
  for (const row of rows) {
    const photo = row.role === 'enroll' && (await pixelsOf(row.path));
    const faces = photo ? await recognizer.recognize(photo) : [];
    result.push(faces.length > 0 && centerFace(faces, photo) === faces[0] ? { ...row, photo } : row);
  }
  await recognizer.dispose();
  return result;
}

/** For a gallery, which takes no photo. */
export function withoutPhotos(rows) {
  return rows.map((row) => ({ ...row, photo: undefined }));
}

/** The rows of each condition. `face` is undefined where none was found. */
export async function rowsFromPhotos(table, { cache, binary }) {
  const rows = await withEnrollmentPhotos(table, binary);
  const clear = await cached(cache, 'clear', () => findFaces('clear', rows, ({ path }) => pixelsOf(path), binary));
  const conditions = { clear: withFaces(rows, clear, clear) };
  for (const [name, degrade] of Object.entries(CONDITIONS)) {
    const pixelsFor = ({ role, path }, i) => (role !== 'enroll' && clear[i] ? degrade(path, clear[i], i) : undefined);
    conditions[name] = withFaces(
      rows,
      clear,
      await cached(cache, name, () => findFaces(name, rows, pixelsFor, binary)),
    );
  }
  return conditions;
}

export function rowsFromEmbeddings(rows, folder) {
  const read = (name) => readEmbeddings(folder, name).map((embedding) => ({ embedding }));
  const clear = read('clear');
  return Object.fromEntries(['clear', 'masked', 'small'].map((name) => [name, withFaces(rows, clear, read(name))]));
}
