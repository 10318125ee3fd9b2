// The API, browser and package tests all run against the built package in dist/.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const dist = fileURLToPath(new URL('dist', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^familiar-faces$/, replacement: `${dist}/index.js` },
      { find: /^familiar-faces\/(.+)$/, replacement: `${dist}/$1.js` },
    ],
  },
  test: {
    include: ['tests/{api,browser,package}/**/*.test.js'],
    server: { deps: { external: [/\/dist\//] } },
    // Generous, because they only catch hangs: speed belongs in the benchmarks.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
