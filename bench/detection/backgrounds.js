// Makes pictures with no face in them: textures, shapes, text, and the surroundings of the LFW photos.
import sharp from 'sharp';

const WORDS = 'Oo 00 8 the quick brown fox jumps over lazy dog INVOICE 2048 total @ & 69 % look good food'.split(' ');

function color(random) {
  return `hsl(${Math.floor(random() * 360)},${Math.floor(random() * 70)}%,${Math.floor(10 + random() * 80)}%)`;
}

function drawing(random, width, height, count, element) {
  const body = Array.from({ length: count }, (_, index) => element(index)).join('');
  const page = `<rect width="100%" height="100%" fill="${color(random)}"/>`;
  return sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${page}${body}</svg>`),
  );
}

/** Noise with grains from 2 to 64 pixels. */
export function texture(random, width, height) {
  const grain = 2 ** (1 + random() * 5);
  const raw = { width: Math.ceil(width / grain), height: Math.ceil(height / grain), channels: 3 };
  const tint = [random(), random(), random()].map((share) => 0.5 + share / 2);
  const data = Buffer.alloc(raw.width * raw.height * 3);
  for (let i = 0; i < data.length; i += 3) {
    const level = random() * 255;
    for (let channel = 0; channel < 3; channel++) data[i + channel] = level * tint[channel];
  }
  return sharp(data, { raw }).resize(width, height, { fit: 'fill' });
}

export function shapes(random, width, height) {
  return drawing(random, width, height, 80, () => {
    const [x, y, a, b] = [
      random() * width,
      random() * height,
      random() ** 2 * width * 0.15,
      random() ** 2 * width * 0.15,
    ];
    return random() < 0.5
      ? `<ellipse cx="${x}" cy="${y}" rx="${a}" ry="${b}" fill="${color(random)}"/>`
      : `<rect x="${x}" y="${y}" width="${2 * a}" height="${2 * b}" fill="${color(random)}"/>`;
  });
}

export function text(random, width, height) {
  const size = 12 + random() * 60;
  const style = `font-size="${size}" font-family="${random() < 0.5 ? 'serif' : 'sans-serif'}" fill="${color(random)}"`;
  return drawing(random, width, height, Math.floor(height / size / 1.2), (line) => {
    const words = Array.from({ length: 30 }, () => WORDS[Math.floor(random() * WORDS.length)]).join(' ');
    return `<text x="4" y="${(line + 1) * size * 1.2}" ${style}>${words.replaceAll('&', '&amp;')}</text>`;
  });
}

/** A patchwork of the strips above the head and below the chin of LFW photos: walls, flags, hair, collars and ties. */
export async function surroundings(random, width, height, photos) {
  const [patchWidth, patchHeight] = [320, 60];
  const patches = [];
  for (let top = 0; top < height; top += patchHeight) {
    for (let left = 0; left < width; left += patchWidth) {
      const strip = sharp(photos[Math.floor(random() * photos.length)])
        .extract({ left: 45, top: random() < 0.5 ? 0 : 220, width: 160, height: 30 })
        .resize(patchWidth, patchHeight);
      patches.push({
        input: await strip.raw().toBuffer(),
        raw: { width: patchWidth, height: patchHeight, channels: 3 },
        left,
        top,
      });
    }
  }
  return sharp({ create: { width, height, channels: 3, background: '#000' } }).composite(patches);
}
