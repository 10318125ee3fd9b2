// Every other public call, at a usual size and at ten times that.
import { heading } from '../support/report.js';
import { enter, runJob } from './race.js';

const TABLES = [
  ['People in the gallery', 'people', [1000, 10_000]],
  ['People, with ten unlabelled faces for each', 'learning', [100, 1000]],
  ['Faces in a photo', 'crowd', [3, 30]],
  ['recognize by source, 640x480', 'sources', ['page', 'worker']],
];

export async function timeCalls(site) {
  const page = await enter(site, 'calls', site.media);
  const row = (label, cells) => label.padEnd(48) + cells.map((cell) => String(cell).padStart(10)).join('');
  for (const [title, job, sizes] of TABLES) {
    const columns = [];
    // The first run only warms the code up.
    for (const size of [sizes[0], ...sizes]) columns.push(await runJob(page, job, size));
    heading(row(`${title} (ms)`, sizes));
    for (const label of Object.keys(columns[0])) {
      console.log(
        row(
          `  ${label}`,
          columns.slice(1).map((times) => times[label].toFixed(2)),
        ),
      );
    }
  }
  await page.close();
}
