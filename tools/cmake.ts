// Configures and builds the C++ through its CMake presets.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from './paths.js';
import { run } from './shell.js';

export type Preset = 'native' | 'wasm';

/** Returns the preset's build folder, which then has a compilation database. */
export function configure(preset: Preset): string {
  const folder = join(build, preset);
  if (!existsSync(join(folder, 'build.ninja'))) run('cmake', ['--preset', preset, '--log-level=WARNING']);
  return folder;
}

/** Builds the targets, or all of them, and returns the preset's build folder. */
export function compile(preset: Preset, targets: readonly string[] = []): string {
  const folder = configure(preset);
  run('cmake', ['--build', folder, ...targets.flatMap((target) => ['--target', target])]);
  return folder;
}
