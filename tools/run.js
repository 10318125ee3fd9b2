// Installs the toolchain and the npm packages if they are missing, then runs a script or a program with them:
// `node tools/run.js tools/build.ts`, `node tools/run.js vitest run`.
// This file and its imports are plain JavaScript without dependencies, because they run first, on the user's own Node.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { condaEnvironment } from './conda.js';
import { root } from './paths.js';
import { announce, run } from './shell.js';

const toolchain = condaEnvironment('toolchain', [
  'emscripten=4.0.9',
  'eigen=5.0.1',
  'flatbuffers=25.12.19',
  'gtest=1.18.0',
  'clangxx=21.1.8',
  'clang-tools=21.1.8',
  'compiler-rt=21.1.8',
  'cmake=4.4.4',
  'ninja=1.13.2',
  'nodejs=24.16.0',
]);

const modules = join(root, 'node_modules');
process.env.PATH = [join(modules, '.bin'), join(toolchain, 'bin'), process.env.PATH].join(delimiter);
process.env.FAMILIAR_FACES_TOOLCHAIN = toolchain;
// conda-forge pairs this Emscripten with Binaryen 117, which cannot link at -O3.
process.env.EM_BINARYEN_ROOT = join(modules, 'binaryen');

const lock = readFileSync(join(root, 'package-lock.json'), 'utf8');
const installedLock = join(modules, '.installed-lock.json');
if (!existsSync(installedLock) || readFileSync(installedLock, 'utf8') !== lock) {
  announce('Installing the npm packages');
  // `npm pack --dry-run` passes its flag on to `prepare` through the environment.
  run('npm', ['ci', '--ignore-scripts', '--include=dev', '--no-dry-run']);
  writeFileSync(installedLock, lock);
}

const [program = 'node', ...args] = process.argv.slice(2);
if (/\.[jt]s$/.test(program)) run('node', [program, ...args]);
else run(program, args);
