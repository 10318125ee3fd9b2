// Decodes the benchmark's clips with FFmpeg, and says who is in them.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const GRID = [
  'bbaf2n',
  'brbk7n',
  'id2_vcd_swwp2s',
  'lbax4n',
  'lbbc2a',
  'lrwp9a',
  'lwbsza',
  'pwij3p',
  'sbia1a',
  'sbwe5n',
  'swiz3n',
];

/** Each clip's people from left to right. Who appears in several clips is model-labelled. */
const CAST = {
  ...Object.fromEntries(GRID.map((name) => [`grid/${name}`, [name === 'pwij3p' ? 'id2_vcd_swwp2s' : name]])),
  'intel/head-pose-face-detection-female': ['woman 1'],
  'intel/head-pose-face-detection-male': ['man 1'],
  'intel/head-pose-face-detection-female-and-male': ['woman 1', 'man 1'],
  'intel/face-demographics-walking-and-pause': ['woman 1', 'man 2', 'woman 2'],
  'intel/face-demographics-walking': ['woman 3', 'man 3'],
  'webcam/book': ['signer 1'],
  'webcam/walk': ['signer 1'],
  'webcam/hungry': ['signer 2'],
  'webcam/want': ['signer 2'],
};

function decode(path) {
  const probe = [
    '-v',
    'error',
    '-select_streams',
    'v',
    '-show_entries',
    'stream=width,height,r_frame_rate',
    '-of',
    'csv=p=0',
  ];
  const [width, height, ticks, seconds] = String(execFileSync('ffprobe', [...probe, path]))
    .split(/[,/]/)
    .map(Number);
  const output = ['-fps_mode', 'passthrough', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
  const bytes = execFileSync('ffmpeg', ['-v', 'error', '-i', path, ...output], { maxBuffer: Infinity });
  const size = width * height * 4;
  const frames = Array.from({ length: bytes.length / size }, (_, i) => ({
    data: bytes.subarray(i * size, (i + 1) * size),
    width,
    height,
  }));
  return { frames, frameMs: (1000 * seconds) / ticks };
}

/** Each clip as `{ name, people, frames, frameMs }`. */
export function readClips(folder) {
  return Object.entries(CAST).map(([name, people]) => ({
    name,
    people,
    ...decode(join(folder, `video/${name}.webm`)),
  }));
}
