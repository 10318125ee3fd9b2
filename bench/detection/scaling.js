// Prints the processor time and the memory of one `recognize` on a picture of the given width and height, as JSON.
import { createRecognizer } from 'familiar-faces';
import { orlPhoto } from '../../tools/orl.ts';
import { processorMs } from '../support/report.js';

const [width, height] = process.argv.slice(2).map(Number);
const recognizer = await createRecognizer();
const face = orlPhoto(5, 1);
// Enough runs for the engine to optimise the kernels.
for (let run = 0; run < 30; run++) await recognizer.recognize(face);

const data = Buffer.alloc(width * height * 4, 96);
for (let row = 0; row < face.height; row++) {
  data.set(face.data.subarray(row * face.width * 4, (row + 1) * face.width * 4), ((row + 200) * width + 270) * 4);
}
const before = process.memoryUsage.rss();
let faces;
const ms = await processorMs(async () => (faces = await recognizer.recognize({ data, width, height })));
console.log(JSON.stringify({ ms, megabytes: (process.memoryUsage.rss() - before) / 1e6, faces: faces.length }));
