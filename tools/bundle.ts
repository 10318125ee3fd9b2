// Bundles the TypeScript package into dist/, with its type declarations.
import { globSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { dist, root } from './paths.js';
import { run } from './shell.js';

export async function bundle(): Promise<void> {
  for (const stale of globSync(join(dist, '{*.js,types}'))) rmSync(stale, { recursive: true });
  const binarySizes = globSync('*.wasm', { cwd: dist }).map((name) => [name, statSync(join(dist, name)).size]);
  // Every chunk lands beside the assets, so that `new URL('./name', import.meta.url)` holds in all of them.
  await esbuild.build({
    absWorkingDir: root,
    entryPoints: ['bindings/package/*.ts'],
    outdir: dist,
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    external: ['node:*'],
    define: { BINARY_SIZES: JSON.stringify(Object.fromEntries(binarySizes)) },
    minifySyntax: true,
    minifyWhitespace: true,
  });
  run('tsc', ['--project', 'bindings/package', '--noCheck']);
}
