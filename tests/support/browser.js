// Launches the installed Chromium or Chrome, and serves the built package to it, for tests and benchmarks.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { dist } from '../../tools/paths.js';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'].map((name) => join(folder, name)),
  );
const onMac = ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
const onWindows = [process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA]
  .filter(Boolean)
  .map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe'));

/** Undefined if no browser is installed. */
export const browserPath = process.env.CHROME_PATH || [...onPath, ...onMac, ...onWindows].find(existsSync);

export const NO_BROWSER = 'No Chromium or Chrome was found. Install one, or set CHROME_PATH to its executable.';

/**
 * Playwright's options for `chromium.launch` and `chromium.launchPersistentContext`.
 * `camera` is the path of an MJPEG clip, which then plays in a loop as a camera that pages may use.
 */
export function launchOptions({ camera, args = [] } = {}) {
  if (!browserPath) throw new Error(NO_BROWSER);
  const offline = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
  const fakeCamera = [
    '--use-fake-ui-for-media-stream',
    '--use-fake-device-for-media-stream',
    `--use-file-for-fake-video-capture=${camera}`,
  ];
  return { executablePath: browserPath, args: ['--disable-gpu', ...offline, ...(camera ? fakeCamera : []), ...args] };
}

export function launchBrowser(options) {
  return chromium.launch(launchOptions(options));
}

// Vitest rewrites `import()` in a test's source, also inside `page.evaluate`, so the page offers it as `load`.
const BLANK_PAGE = `<!doctype html>
<meta charset="utf-8"><title>Blank</title><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({
  imports: {
    'familiar-faces': '/dist/index.js',
    'familiar-faces/camera': '/dist/camera.js',
    'familiar-faces/classifiers': '/dist/classifiers.js',
    'familiar-faces/worker': '/dist/worker.js',
  },
})}</script>
<script>globalThis.load = (specifier) => import(specifier);</script>
<body></body>`;

/**
 * Serves `folders`, such as `{ '/photos': path }`, on a free port, with the package under `/dist`, and
 * sends `headers` with each of their files.
 * `url` itself is a blank page, in which `await load('familiar-faces')` imports the package.
 */
export async function serve(folders = {}, headers = {}) {
  const mounts = Object.entries({ '/dist': dist, ...folders }).map(([prefix, folder]) => ({
    prefix,
    send: sirv(folder, { dev: true }),
  }));
  const server = createServer((request, response) => {
    const mount = mounts.find(({ prefix }) => request.url.startsWith(`${prefix}/`));
    if (mount) {
      request.url = request.url.slice(mount.prefix.length);
      mount.send(request, response.setHeaders(new Headers(headers)));
    } else if (request.url === '/') {
      response.writeHead(200, { 'content-type': 'text/html' }).end(BLANK_PAGE);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
