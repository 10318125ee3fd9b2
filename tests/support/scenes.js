// Composes camera frames, group photos and clips from the ORL faces.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { ORL_HEIGHT, ORL_WIDTH, orlPhoto } from '../../tools/orl.ts';
import { build } from '../../tools/paths.js';

/**
 * A picture as `{ data, width, height }` in RGBA. Each face is `{ person, photo = 1, x, y, width = 184, roll = 0 }`:
 * an ORL photo, `width` pixels wide, centred at `x` and `y` (by default in the middle) and turned clockwise by `roll`
 * degrees. The face itself takes about four fifths of that width. Later faces cover earlier ones.
 */
export async function scene(faces, { width = 640, height = 480, background = '#303030' } = {}) {
  const layers = await Promise.all(faces.map((face) => layer({ x: width / 2, y: height / 2, ...face }, width, height)));
  const data = await sharp({ create: { width, height, channels: 4, background } })
    .composite(layers.filter(Boolean))
    .raw()
    .toBuffer();
  return { data, width, height };
}

/** The part of one face that lies within the frame, if any does. */
async function layer({ person, photo = 1, x, y, width = 2 * ORL_WIDTH, roll = 0 }, frameWidth, frameHeight) {
  const { data, info } = await toSharp(orlPhoto(person, photo))
    .resize(Math.round(width), Math.round((width * ORL_HEIGHT) / ORL_WIDTH))
    .rotate(roll, { background: '#0000' })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const [cornerX, cornerY] = [Math.round(x - info.width / 2), Math.round(y - info.height / 2)];
  const [left, top] = [Math.max(cornerX, 0), Math.max(cornerY, 0)];
  const size = {
    width: Math.min(cornerX + info.width, frameWidth) - left,
    height: Math.min(cornerY + info.height, frameHeight) - top,
  };
  if (size.width <= 0 || size.height <= 0) return undefined;
  const input = await toSharp({ ...info, data })
    .extract({ left: left - cornerX, top: top - cornerY, ...size })
    .raw()
    .toBuffer();
  return { input, raw: { ...size, channels: 4 }, left, top };
}

/** A `scene` of `faces`, each `{ person, photo }`, in rows of `columns` from the top left. */
export function groupPhoto(faces, { columns = Math.min(faces.length, 6), width = 138 } = {}) {
  const cell = Math.round(width * 1.5);
  const placed = faces.map((face, index) => ({
    x: ((index % columns) + 0.5) * cell,
    y: (Math.floor(index / columns) + 0.5) * cell,
    width,
    ...face,
  }));
  return scene(placed, { width: columns * cell, height: Math.ceil(faces.length / columns) * cell });
}

/** For encoding a picture: `await toSharp(picture).png().toBuffer()`. */
export function toSharp({ data, width, height }) {
  return sharp(data, { raw: { width, height, channels: 4 } });
}

/**
 * Writes an MJPEG clip for the `camera` of `launchOptions`, and returns its path. Each shot is `{ faces, frames }`:
 * a `scene` held for that many frames, at 30 a second.
 */
export async function writeClip(name, shots) {
  const frames = await Promise.all(
    shots.map(async (shot) => {
      const jpeg = await toSharp(await scene(shot.faces))
        .jpeg({ quality: 90 })
        .toBuffer();
      return Array.from({ length: shot.frames }, () => jpeg);
    }),
  );
  const path = join(build, 'clips', `${name}.mjpeg`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, Buffer.concat(frames.flat()));
  return path;
}
