// The tarball in each bundler, framework and browser, with no configuration.
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Consumer } from '../support/consumer.js';
import { JOB_DONE } from '../support/job.js';
import { writeClip } from '../support/scenes.js';
import { inChromium, inFirefox, inWebKit, openInChromium } from './browsers.js';
import { freePort, serveFolder, startServer } from './servers.js';

const ALL_DONE = {
  binary: expect.stringMatching(/plain|relaxed/),
  camera: 'stopped',
  labels: ['y'],
  main: JOB_DONE,
  worker: JOB_DONE,
};
const WARNING = /warn|⚠|\(!\)|error|failed|externalized/i;

const consumer = new Consumer();
const bin = (name) => consumer.path('node_modules/.bin', name);

async function build(tool, args) {
  const { stdout, stderr } = await consumer.run(bin(tool), args);
  expect(stderr).toBe('');
  expect(stdout).not.toMatch(WARNING);
}

async function startVite(folder) {
  const port = await freePort();
  return startServer(consumer, port, bin('vite'), [folder, '--host=127.0.0.1', `--port=${port}`]);
}

beforeAll(async () => {
  consumer.copy('tests/hosts/site', '.');
  for (const file of ['package.json', 'package-lock.json']) consumer.copy(`tests/hosts/${file}`, file);
  await consumer.run('npm', ['ci', '--ignore-scripts', '--no-audit', '--prefer-offline']);
  await consumer.installTarball();
  consumer.addJob();
});
afterAll(() => consumer.remove());

test.for([
  ['Chromium', inChromium],
  ['Firefox', inFirefox],
  ['WebKit', inWebKit],
])('a page with no bundler, in %s', async ([, open], { annotate }) => {
  const outcome = await open(`${await serveFolder(consumer.folder)}unbundled.html`, consumer);
  expect(outcome).toEqual(ALL_DONE);
  await annotate(`The ${outcome.binary} binary ran.`);
});

describe('Vite', () => {
  test('in development', async () => {
    const server = await startVite('.');
    expect(await inChromium(server.url)).toEqual(ALL_DONE);
    expect(server.log()).not.toMatch(WARNING);
  });

  test('in a build under a sub-path', async () => {
    await build('vite', ['build', '--base=/some/path/', '--outDir=vite-build']);
    const url = await serveFolder(consumer.path('vite-build'));
    expect(await inChromium(url)).toEqual(ALL_DONE);
    expect(await inFirefox(url, consumer)).toEqual(ALL_DONE);
  });

  test('runs the React example, under StrictMode', async () => {
    consumer.copy('examples/react-profiles', 'profiles');
    const camera = await writeClip('profiles', [{ faces: [{ person: 5 }], frames: 30 }]);
    const { page, complaints } = await openInChromium((await startVite('profiles')).url, { camera });
    const greeting = (text) => page.getByRole('heading', { name: text }).waitFor();
    await page.waitForFunction("document.querySelector('video')?.currentTime > 0");
    await page.getByLabel('Name').fill('Ada');
    await page.getByRole('button', { name: 'Add my profile' }).click();
    await greeting('Hello, Ada');
    await page.reload();
    await greeting('Hello, Ada');
    expect(page.workers()).toHaveLength(1);
    await page.getByRole('button', { name: 'Forget' }).click();
    await greeting('Hello, guest');
    expect(complaints).toEqual([]);
  });
});

test('webpack 5', async () => {
  const webpack = promisify(createRequire(consumer.path('package.json'))('webpack'));
  const output = { path: consumer.path('webpack-build') };
  // A production build hints at any file over 244 KiB, and no face network is that small. The scripts must fit.
  const performance = { assetFilter: (name) => name.endsWith('.js') };
  const stats = await webpack({
    mode: 'production',
    context: consumer.folder,
    entry: './main.js',
    output,
    performance,
  });
  const { errors, warnings } = stats.toJson();
  expect([...errors, ...warnings].map(({ message }) => message)).toEqual([]);
  consumer.write(
    'webpack-build/index.html',
    '<link rel="icon" href="data:,"><output></output><script src="main.js"></script>',
  );
  expect(await inChromium(await serveFolder(output.path))).toEqual(ALL_DONE);
});

test.each(['--turbopack', '--webpack'])('Next.js with %s, in a server-rendered client component', async (bundler) => {
  // Under CI, Next.js warns any project whose build cache does not exist yet.
  consumer.write('.next/cache/.keep', '');
  await build('next', ['build', bundler]);
  const port = await freePort();
  const server = await startServer(consumer, port, bin('next'), ['start', '--hostname=127.0.0.1', `--port=${port}`]);
  expect(await (await fetch(server.url)).text()).toContain('<output data-rendered="function">');
  expect(await inChromium(server.url)).toEqual(ALL_DONE);
  const query = bundler === '--webpack' ? '?assets=node_modules/familiar-faces/dist' : '';
  expect(await (await fetch(`${server.url}server${query}`)).json()).toEqual(JOB_DONE);
  expect(server.log()).not.toMatch(WARNING);
});
