// The club protocol's two hard conditions, applied to whole photos so that detection and alignment face them too.
import sharp from 'sharp';
import { pixelsOf } from '../support/club.js';

// Both are defined on the aligned crop, 112 pixels a side, in which the five landmarks lie here.
const TEMPLATE = [
  [38.2946, 51.6963],
  [73.5318, 51.5014],
  [56.0252, 71.7366],
  [41.5493, 92.3655],
  [70.7299, 92.2041],
].map(([x, y]) => ({ x, y }));
const MASK = [
  [20, 70],
  [56, 60],
  [92, 70],
  [86, 100],
  [56, 112],
  [26, 100],
].map(([x, y]) => ({ x, y }));
const MASK_COLORS = ['#78aadc', '#ebebeb', '#191919'];
const SMALL_SHARE = 24 / 112;

function centroid(points) {
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean('x'), y: mean('y') };
}

/** The least-squares similarity from the aligned crop to the photo. */
function cropToPhoto(landmarks) {
  const [from, to] = [centroid(TEMPLATE), centroid(landmarks)];
  let [cos, sin, norm] = [0, 0, 0];
  TEMPLATE.forEach((point, i) => {
    const [x, y, u, v] = [point.x - from.x, point.y - from.y, landmarks[i].x - to.x, landmarks[i].y - to.y];
    cos += x * u + y * v;
    sin += x * v - y * u;
    norm += x * x + y * y;
  });
  return {
    scale: Math.hypot(cos, sin) / norm,
    apply: ({ x, y }) => ({
      x: to.x + (cos * (x - from.x) - sin * (y - from.y)) / norm,
      y: to.y + (sin * (x - from.x) + cos * (y - from.y)) / norm,
    }),
  };
}

/** Each takes a photo's path, the face found in it, and its place in the table. */
export const CONDITIONS = {
  async masked(path, { landmarks }, index) {
    const corners = MASK.map(cropToPhoto(landmarks).apply).map(({ x, y }) => `${x},${y}`);
    const polygon = `<polygon points="${corners.join(' ')}" fill="${MASK_COLORS[index % MASK_COLORS.length]}"/>`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="250" height="250">${polygon}</svg>`;
    return pixelsOf(sharp(path).composite([{ input: Buffer.from(svg) }]));
  },

  async small(path, { landmarks }) {
    const side = Math.round((250 * SMALL_SHARE) / cropToPhoto(landmarks).scale);
    const { data, ...size } = await pixelsOf(sharp(path).resize(side, side, { kernel: 'linear' }));
    return pixelsOf(sharp(data, { raw: { ...size, channels: 4 } }).resize(250, 250, { kernel: 'linear' }));
  },
};
