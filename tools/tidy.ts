// Runs clang-tidy on each CMake target as one translation unit. Most of its time goes into the headers of Eigen,
// GoogleTest and embind, which it then reads once a target and not once a file.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { configure, type Preset } from './cmake.ts';
import { build, emscripten } from './paths.js';
import { run } from './shell.js';

interface Compilation {
  directory: string;
  command: string;
  file: string;
  output: string;
}

const sysroot = join(emscripten, 'cache/sysroot');
// em++ adds these itself, so the compilation database lacks them.
const EMSCRIPTEN_FLAGS = [
  `--target=wasm32-emscripten --sysroot="${sysroot}" -isystem "${sysroot}/include/compat"`,
  '-DEMSCRIPTEN -D__SSE__ -D__SSE2__ -D__SSE3__ -D__SSSE3__ -D__SSE4_1__ -D__SSE4_2__',
  '-Wno-unused-command-line-argument',
].join(' ');

function compilations(preset: Preset): Compilation[] {
  return JSON.parse(readFileSync(join(configure(preset), 'compile_commands.json'), 'utf8')) as Compilation[];
}

function targetOf({ output }: Compilation): string {
  return /CMakeFiles\/(\w+)\.dir/.exec(output)![1]!;
}

/** Checks the CMake targets of these names, or all of them. */
export function tidy(targets: readonly string[]): void {
  const shipped = compilations('wasm').map((unit) => ({ ...unit, command: `${unit.command} ${EMSCRIPTEN_FLAGS}` }));
  const nativeOnly = compilations('native').filter(({ file }) => !shipped.some((unit) => unit.file === file));
  const folder = join(build, 'tidy');
  mkdirSync(folder, { recursive: true });

  const joined = [...Map.groupBy([...shipped, ...nativeOnly], targetOf)]
    .filter(([target]) => targets.length === 0 || targets.includes(target))
    .map(([target, units]) => {
      const file = join(folder, `${target}.cpp`);
      writeFileSync(file, units.map((unit) => `#include "${unit.file}"  // NOLINT\n`).join(''));
      const first = units[0]!;
      return { directory: first.directory, command: first.command.replace(first.file, file), file };
    });
  writeFileSync(join(folder, 'compile_commands.json'), JSON.stringify(joined));
  run('run-clang-tidy', ['-quiet', '-p', folder]);
}
