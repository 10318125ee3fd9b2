// The examples that need no bundler, on the installed tarball. tests/hosts runs the React one.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { root } from '../../tools/paths.js';
import { describeInBrowser } from '../support/browser-suite.js';
import { Consumer } from '../support/consumer.js';
import { groupPhoto, scene, toSharp } from '../support/scenes.js';

const consumer = new Consumer();
const jpeg = async (person, photo) =>
  toSharp(await scene([{ person, photo }]))
    .jpeg()
    .toBuffer();

beforeAll(async () => {
  await consumer.installTarball();
  consumer.borrow('sharp');
  consumer.write('known/Ada.jpg', await jpeg(16, 1));
  consumer.write('known/Ben.jpg', await jpeg(6, 1));
  for (const photo of [2, 3, 4]) consumer.write(`photos/ada-${photo}.jpg`, await jpeg(16, photo));
  const group = await groupPhoto([16, 6, 10].map((person) => ({ person, photo: 5 })));
  consumer.write('photos/group.png', await toSharp(group).grayscale().png().toBuffer());
  consumer.write('photos/broken.jpg', 'not a photo');
});
afterAll(() => consumer.remove());

test('sample-faces.js prints the results before and after self-training', async () => {
  const { stdout } = await consumer.run('node', ['examples/sample-faces.js'], { cwd: root });
  const row = (title) =>
    stdout
      .match(`${title}.*`)[0]
      .match(/[\d.]+/g)
      .map(Number);
  const [[namedBefore, , wrongBefore], [named, , wrong]] = [row('one photo'), row('self-trained')];
  expect(stdout).toMatch(/learned [1-9]/);
  expect([wrongBefore, wrong]).toEqual([0, 0]);
  expect(named).toBeGreaterThanOrEqual(Math.max(namedBefore, 22));
});

test('tag-photos tags a folder, and goes on past a bad file', async () => {
  consumer.copy('examples/tag-photos/tag-photos.js', 'tag-photos.js');
  const { stdout, stderr } = await consumer.run('node', ['tag-photos.js', 'known', 'photos']);
  const tags = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(tags.map(({ file, names, unnamed }) => [file, names.sort().join(), unnamed])).toEqual([
    ['ada-2.jpg', 'Ada', 0],
    ['ada-3.jpg', 'Ada', 0],
    ['ada-4.jpg', 'Ada', 0],
    ['group.png', 'Ada,Ben', 1],
  ]);
  expect(stderr).toContain('Skipped broken.jpg');
});

describeInBrowser(
  'plain-page',
  (site) => {
    test('enrols, self-trains and recognises', async () => {
      for (const file of ['index.html', 'main.js']) consumer.copy(`examples/plain-page/${file}`, file);
      const page = await site.open('example/');
      const choose = async (label, files, expected) => {
        await page.getByLabel(label).setInputFiles(files.map((file) => consumer.path(file)));
        await expect.poll(() => page.getByRole('status').textContent(), { timeout: 60_000 }).toMatch(expected);
      };
      await page.getByLabel('Name').fill('Ada');
      await choose('Enrol', ['known/Ada.jpg'], 'Enrolled Ada.');
      await choose('Learn', ['photos/ada-2.jpg', 'photos/ada-3.jpg'], /Learned [12]/);
      await choose('Recognise', ['photos/ada-4.jpg'], 'Seen: Ada.');
      await choose('Recognise', ['known/Ben.jpg'], 'Seen: unknown.');
      await choose('Recognise', ['photos/broken.jpg'], 'not an image');
    });
  },
  () => ({ folders: { '/example': consumer.folder } }),
);
