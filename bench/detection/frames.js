// Places LFW faces in a frame, and checks what a recognizer finds there.
import sharp from 'sharp';
import { pixelsOf } from '../support/club.js';

/** LFW's photos are 2.2 times the box of its face detector. That box is "the face's width" here. */
const FACE_IN_PHOTO = 250 / 2.2;
/** The part of the photo that is placed, which holds the head and leaves most bystanders out. */
const HEAD = { left: 45, top: 25, width: 160, height: 200 };

/** Draws each `{ photo, x, y, width, roll }` into `frame`, centred at `x` and `y`. */
export async function place(frame, faces) {
  for (const { photo, x, y, width, roll = 0 } of faces) {
    const head = await pixelsOf(
      sharp(photo)
        .extract(HEAD)
        .resize(Math.round((HEAD.width * width) / FACE_IN_PHOTO)),
    );
    const raw = { width: head.width, height: head.height, channels: 4 };
    const layer = roll ? await pixelsOf(sharp(head.data, { raw }).rotate(roll, { background: '#0000' })) : head;
    const [left, top] = [Math.round(x - layer.width / 2), Math.round(y - layer.height / 2)];
    for (let row = Math.max(top, 0); row < Math.min(top + layer.height, frame.height); row++) {
      for (let column = Math.max(left, 0); column < Math.min(left + layer.width, frame.width); column++) {
        const from = ((row - top) * layer.width + column - left) * 4;
        if (layer.data[from + 3] < 255) continue;
        const to = (row * frame.width + column) * 4;
        for (let channel = 0; channel < 3; channel++) frame.data[to + channel] = layer.data[from + channel];
      }
    }
  }
  return frame;
}

/** Centres for up to `most` faces of `width`, each somewhere in a grid cell of its own. */
export function scatter(random, frame, width, most) {
  const [columns, rows] = [frame.width, frame.height].map((side) => Math.max(1, Math.floor(side / (2 * width))));
  const within = (cell, cells, side, needed) => {
    const slack = Math.max(side / cells - needed, 0);
    return ((cell + 0.5) * side) / cells + (random() - 0.5) * slack;
  };
  const cells = Array.from({ length: columns * rows }, (_, cell) => ({ cell, order: random() }));
  return cells
    .sort((a, b) => a.order - b.order)
    .slice(0, most)
    .map(({ cell }) => ({
      x: within(cell % columns, columns, frame.width, 1.5 * width),
      y: within(Math.floor(cell / columns), rows, frame.height, 1.8 * width),
    }));
}

/** The faces of `found` that are the placed one: in its place, with eyes as far apart as its size suggests, and upright in it. */
export function matching(found, { x, y, width, roll = 0 }) {
  return found.filter(({ landmarks: [left, right, nose] }) => {
    const eyes = { x: right.x - left.x, y: right.y - left.y };
    const apart = Math.hypot(eyes.x, eyes.y);
    const lean = (eyes.x * Math.cos((roll * Math.PI) / 180) + eyes.y * Math.sin((roll * Math.PI) / 180)) / apart;
    return (
      Math.hypot(nose.x - x, nose.y - y) < 0.4 * width && apart > 0.15 * width && apart < 0.55 * width && lean > 0.8
    );
  });
}
