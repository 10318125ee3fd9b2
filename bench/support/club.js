// Reads the club protocol's table, photos and reference embeddings from the data folder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';

const DIMENSION = 192;

/** Each photo as `{ role, person, path }`, with the path made whole. */
export function readClub(folder) {
  const [, ...lines] = readFileSync(join(folder, 'club.tsv'), 'utf8').trim().split('\n');
  return lines.map((line) => {
    const [role, person, path] = line.trim().split('\t');
    return { role, person, path: join(folder, path) };
  });
}

/** The float pipeline's embeddings in the table's order. `condition` is `clear`, `masked` or `small`. */
export function readEmbeddings(folder, condition) {
  const values = new Float32Array(new Uint8Array(readFileSync(join(folder, `embeddings/${condition}.f32`))).buffer);
  return Array.from({ length: values.length / DIMENSION }, (_, row) =>
    values.slice(row * DIMENSION, (row + 1) * DIMENSION),
  );
}

/** A file's path, or a sharp image, as `{ data, width, height }` in RGBA. */
export async function pixelsOf(image) {
  const source = typeof image === 'string' ? sharp(image) : image;
  const { data, info } = await source.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** The labelled face of an LFW photo: the one nearest the centre, if its box holds the centre. */
export function centerFace(faces, { width, height }) {
  const offset = ({ box }) => ({ x: box.x + box.width / 2 - width / 2, y: box.y + box.height / 2 - height / 2 });
  const distance = (face) => Math.hypot(offset(face).x, offset(face).y);
  return faces
    .filter((face) => Math.abs(offset(face).x) < face.box.width / 2 && Math.abs(offset(face).y) < face.box.height / 2)
    .sort((a, b) => distance(a) - distance(b))[0];
}
