// Runs a server for the length of one test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { serve } from '../support/browser.js';
import { userEnvironment } from '../support/consumer.js';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program in the consumer's folder, and resolves once it answers on `port`. */
export async function startServer(consumer, port, program, args) {
  // A process group of its own, so that its children end with it.
  const server = spawn(program, args, { cwd: consumer.folder, env: userEnvironment, detached: true });
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text));
  await once(server, 'spawn');
  onTestFinished(() => void process.kill(-Number(server.pid)));
  const url = `http://127.0.0.1:${port}/`;
  await vi.waitFor(() => fetch(url), { timeout: 60_000, interval: 250 });
  return { url, log: () => log };
}

/** Serves a folder of static files, and nothing else, under a sub-path. Resolves to its URL. */
export async function serveFolder(folder) {
  const server = await serve({ '/dist': `${folder}/nothing`, '/some/path': folder });
  onTestFinished(() => server.close());
  return `${server.url}some/path/`;
}
