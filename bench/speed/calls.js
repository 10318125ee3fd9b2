// Every other public call, at a usual size and at ten times that.
import { heading } from '../support/report.js';
import { enter, runJob } from './race.js';

const TABLES = [
  { title: 'People in the gallery', job: 'people', sizes: [1000, 10_000] },
  { title: 'People, with ten unlabelled faces for each', job: 'learning', sizes: [100, 1000] },
  { title: 'Faces in a photo', job: 'crowd', sizes: [3, 30] },
  { title: 'recognize by source, 640x480', job: 'sources', sizes: ['page', 'worker'] },
];

export async function timeCalls(site) {
  const page = await enter(site, 'calls', site.media);
  const row = (label, cells) => label.padEnd(48) + cells.map((cell) => String(cell).padStart(10)).join('');
  for (const { title, job, sizes } of TABLES) {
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
