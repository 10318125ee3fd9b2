// Measures recall by size, lean and position, on LFW faces placed in frames.
import { pixelsOf } from '../support/club.js';
import { figure, heading, share } from '../support/report.js';
import { shapes, texture } from './backgrounds.js';
import { matching, place, scatter } from './frames.js';

const VGA = { width: 640, height: 480 };
const TWELVE_MEGAPIXELS = { width: 4000, height: 3000 };
const TARGET = { atLeast: 98 };

/** `layout` gives the places of one frame's faces. Frames are made until `count` faces have been placed. */
async function trial({ recognizer, random, nextPhoto }, size, count, layout, options) {
  const tally = { placed: 0, found: 0, twice: 0 };
  let background;
  while (tally.placed < count) {
    const faces = layout(count - tally.placed).map((face) => ({ photo: nextPhoto(), ...face }));
    // The largest backgrounds are slow to draw, so a trial's frames share one.
    if (!background || size !== TWELVE_MEGAPIXELS) {
      background = await pixelsOf((random() < 0.5 ? texture : shapes)(random, size.width, size.height));
    }
    const frame = await place({ ...background, data: Buffer.from(background.data) }, faces);
    const found = await recognizer.recognize(frame, options);
    for (const face of faces) {
      const noses = matching(found, face).map(({ landmarks }) => landmarks[2]);
      tally.placed++;
      if (noses.length > 0) tally.found++;
      // A second face farther off than this is a bystander, whom some of the photos show behind a shoulder.
      if (noses.slice(1).some(({ x, y }) => Math.hypot(x - noses[0].x, y - noses[0].y) < 0.3 * face.width))
        tally.twice++;
    }
  }
  return tally;
}

async function byWidth(bench, size, widths, options) {
  for (const width of widths) {
    // A huge frame that holds one face is slow to make, so there are fewer of those.
    const count = width > 1000 ? bench.count / 4 : bench.count;
    const layout = (most) => scatter(bench.random, size, width, most).map((center) => ({ ...center, width }));
    const { found, placed } = await trial(bench, size, count, layout, options);
    share(`${width} px`, found, placed, TARGET);
  }
}

export async function sizes(bench) {
  heading('Faces found in 640x480 frames, by width');
  await byWidth(bench, VGA, [64, 80, 112, 160, 240, 320, 400, 480, 640, 720]);
  heading('The same with minFaceSize: 32');
  await byWidth(bench, VGA, [32, 40, 48, 64], { minFaceSize: 32 });
}

export async function large(bench) {
  heading('Faces found in 4000x3000 frames, by width');
  await byWidth(bench, TWELVE_MEGAPIXELS, [64, 96, 150, 200, 400, 600, 1400, 3000]);
  heading('The same with minFaceSize: 32');
  await byWidth(bench, TWELVE_MEGAPIXELS, [32, 48], { minFaceSize: 32 });
}

export async function poses(bench) {
  const { random, count } = bench;
  const either = (value) => (random() < 0.5 ? -value : value);
  const measure = async (label, layout, options, target) => {
    const { found, placed } = await trial(bench, VGA, count, layout, options);
    share(label, found, placed, target);
  };
  const rolled = (width, roll) => (most) =>
    scatter(random, VGA, width, most).map((at) => ({ ...at, width, roll: roll() }));

  heading('Faces found in 640x480 frames, by lean and position');
  for (const width of [64, 112, 320]) {
    for (const roll of [30, 45])
      await measure(
        `${width} px, rolled ${roll} degrees`,
        rolled(width, () => either(roll)),
      );
    const cut = () => [{ x: VGA.width / 2 + either(VGA.width / 2 - width / 4), y: VGA.height / 2, width }];
    await measure(`${width} px, a quarter outside the frame`, cut);
  }
  const anyTurn = () => 90 * Math.ceil(random() * 3);
  await measure(
    '112 px, turned 90, 180 or 270, with anyOrientation',
    rolled(112, anyTurn),
    { anyOrientation: true },
    TARGET,
  );
}

export async function groups(bench) {
  heading('Photos of 30 faces, 64 to 128 px wide, in 1920x1280');
  const size = { width: 1920, height: 1280 };
  const layout = () => scatter(bench.random, size, 128, 30).map((at) => ({ ...at, width: 64 + 64 * bench.random() }));
  const { found, placed, twice } = await trial(bench, size, 300, layout);
  share('Found', found, placed, TARGET);
  figure('Found twice', twice, { digits: 0, atMost: 0 });
}
