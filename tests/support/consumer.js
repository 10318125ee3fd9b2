// Makes a project outside the checkout and installs the package into it, as a user would.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { orlPhoto } from '../../tools/orl.ts';
import { root } from '../../tools/paths.js';

const NODE_JOB = `import { readFileSync } from 'node:fs';
import { createRecognizer } from 'familiar-faces';
import { job } from './job.js';
console.log(JSON.stringify(await job(createRecognizer, readFileSync('photos.bin'))));`;

// What npm and Vitest set for their own children would steer the project's tools.
export const userEnvironment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|cache))|VITEST|NODE_(ENV|PATH))/.test(name),
    ),
  ),
  NEXT_TELEMETRY_DISABLED: '1',
  NO_COLOR: '1',
};

export class Consumer {
  folder = mkdtempSync(join(tmpdir(), 'familiar-faces-'));

  constructor() {
    this.write('package.json', '{ "private": true, "type": "module" }');
  }

  path(...parts) {
    return join(this.folder, ...parts);
  }

  write(path, contents) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), contents);
  }

  /** Copies a file or a folder of the checkout. */
  copy(from, to) {
    cpSync(join(root, from), this.path(to), { recursive: true, filter: (path) => !path.endsWith('node_modules') });
  }

  /** Lends packages of the checkout, which is quicker than installing them. */
  borrow(...packages) {
    for (const name of packages) {
      mkdirSync(dirname(this.path('node_modules', name)), { recursive: true });
      symlinkSync(join(root, 'node_modules', name), this.path('node_modules', name), 'junction');
    }
  }

  /** Resolves to `{ stdout, stderr }`. If the program fails, the error has both. */
  async run(program, args, options) {
    try {
      return await promisify(execFile)(program, args, { cwd: this.folder, env: userEnvironment, ...options });
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
    }
  }

  /** Packs the built package and installs that. Resolves to what `npm pack` says of the tarball, with its `path`. */
  async installTarball() {
    const pack = ['pack', '--json', '--ignore-scripts', '--pack-destination', this.folder];
    const [tarball] = JSON.parse((await this.run('npm', pack, { cwd: root })).stdout);
    await this.run('npm', ['install', '--no-audit', '--prefer-offline', `./${tarball.filename}`]);
    return { ...tarball, path: this.path(tarball.filename) };
  }

  /** Adds job.js, and photos.bin with the faces that it needs. */
  addJob() {
    const gray = (person, photo) => [...orlPhoto(person, photo).data.filter((_, place) => place % 4 === 0)];
    const photos = [16, 18, 10].flatMap((person) => [1, 2, 3, 4, 5, 6].flatMap((photo) => gray(person, photo)));
    this.write('photos.bin', Buffer.from(photos));
    this.copy('tests/support/job.js', 'job.js');
  }

  /** Resolves to the job's result, and what it wrote to standard error. */
  async runJob(node = process.execPath) {
    this.write('node-job.js', NODE_JOB);
    const { stdout, stderr } = await this.run(node, ['node-job.js']);
    return { result: JSON.parse(stdout), stderr };
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
