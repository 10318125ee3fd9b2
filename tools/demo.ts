// Builds the demo into static files that work under any path. The package must be built first.
import { createHash } from 'node:crypto';
import { cpSync, globSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as esbuild from 'esbuild';
import { SAMPLE_SHEET, writeSampleSheet } from './demo-samples.ts';
import { dist, root } from './paths.js';

/** The page states this too, but workers take their policy from a header alone. */
export const DEMO_HEADERS = { 'Content-Security-Policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };

const web = join(root, 'web');
const common = { bundle: true, minify: true, target: ['es2022', 'safari17.4'] } satisfies esbuild.BuildOptions;

/** The package is served as it ships, from a folder of its own, where it finds its worker and its assets. */
const packageAsShipped: esbuild.Plugin = {
  name: 'package-as-shipped',
  setup(plugin) {
    plugin.onResolve({ filter: /^familiar-faces/ }, ({ path }) => ({
      path: `./familiar-faces/${path.split('/')[1] ?? 'index'}.js`,
      external: true,
    }));
  },
};

/** Replaces the folder `demo`. */
export async function buildDemo(demo: string): Promise<void> {
  rmSync(demo, { recursive: true, force: true });
  for (const file of globSync('*.{js,wasm,bin}', { cwd: dist, exclude: ['cli.js', 'packer.wasm'] })) {
    cpSync(join(dist, file), join(demo, 'familiar-faces', file));
  }
  for (const file of ['web/index.html', 'web/icon.svg', 'LICENSE'])
    cpSync(join(root, file), join(demo, basename(file)));
  cpSync(join(root, 'node_modules/@fontsource-variable/figtree/LICENSE'), join(demo, 'figtree-license.txt'));
  await writeSampleSheet(join(demo, 'samples.webp'));
  await esbuild.build({
    ...common,
    entryPoints: ['main.ts', 'styles/main.css', 'samples/comparison-worker.ts'].map((file) => join(web, file)),
    entryNames: '[name]',
    outdir: demo,
    format: 'esm',
    loader: { '.woff2': 'file' },
    define: { SAMPLE_SHEET: JSON.stringify(SAMPLE_SHEET) },
    plugins: [packageAsShipped],
  });
  await buildServiceWorker(demo);
}

async function buildServiceWorker(demo: string): Promise<void> {
  const files = globSync('**', { cwd: demo })
    .filter((file) => statSync(join(demo, file)).isFile())
    .map((file) => file.replaceAll('\\', '/'))
    .sort();
  const version = files.reduce((hash, file) => hash.update(readFileSync(join(demo, file))), createHash('sha256'));
  await esbuild.build({
    ...common,
    entryPoints: [join(web, 'service-worker.ts')],
    outdir: demo,
    define: { SITE: JSON.stringify({ version: version.digest('hex'), files: ['./', ...files] }) },
  });
}
