// Times the tasks of the demo's main thread while its worker tracks, enrols and self-trains.
import { launchBrowser, serve } from '../../tests/support/browser.js';
import { DemoPage, demoSite } from '../../tests/support/demo.js';
import { writeClip } from '../../tests/support/scenes.js';
import { figure, heading, median } from '../support/report.js';

const RUN_MS = 20_000;

await import('../../tools/build.ts');

const shots = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((photo) => ({
  frames: 24,
  faces: [{ person: 16, photo, width: 270 }],
}));
const { folders, headers } = await demoSite('benchmark');
const server = await serve(folders, headers);
const browser = await launchBrowser({ camera: await writeClip('benchmark', shots) });

/** The duration in milliseconds of every task that the page's main thread runs during `work`. */
async function tasksDuring(page, work) {
  await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
  await work();
  await page.evaluate(() => void performance.mark('main thread'));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid } = traceEvents.find(({ name }) => name === 'main thread');
  return traceEvents
    .filter((event) => event.pid === pid && event.tid === tid && event.name.endsWith('RunTask') && event.dur)
    .map(({ dur, tdur = dur }) => ({ wall: dur / 1000, processor: tdur / 1000 }));
}

try {
  const page = await browser.newPage();
  await page.goto(server.url);
  const demo = await DemoPage.open(page);
  const frameTimes = [];
  const tasks = await tasksDuring(page, async () => {
    await demo.press('Turn on the camera');
    await demo.enrollFrame('Person 16');
    for (let waited = 0; waited < RUN_MS; waited += 1000) {
      await page.waitForTimeout(1000);
      frameTimes.push(parseFloat(await page.locator('#frame-time').textContent()));
    }
  });
  const learned = await demo.card('Person 16').locator('.learned').count();
  const longest = (clock) => tasks.reduce((most, task) => Math.max(most, task[clock]), 0);

  heading(`The demo on a 640x480 camera: start, enrol, then ${RUN_MS / 1000} s of tracking and self-training`);
  figure('Tasks on the main thread', tasks.length, { digits: 0, atLeast: 1 });
  figure('The longest task', longest('wall'), { unit: 'ms', atMost: 50 });
  figure('The most processor time in one task', longest('processor'), { unit: 'ms' });
  figure('From taking a frame to its result, median', median(frameTimes.filter(Number.isFinite)), { unit: 'ms' });
  figure('Faces learned meanwhile', learned, { digits: 0, atLeast: 1 });
  figure('Policy violations, errors and requests to other origins', demo.faults.length, { digits: 0, atMost: 0 });
} finally {
  await browser.close();
  server.close();
}
