// Builds the package and the demo, and serves the demo on this machine.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { buildDemo, DEMO_HEADERS } from './demo.ts';
import { build } from './paths.js';
import { announce } from './shell.js';

await import('./build.ts');

announce('Building the demo');
const demo = join(build, 'demo');
await buildDemo(demo);

const send = sirv(demo, { dev: true });
const server = createServer((request, response) => send(request, response.setHeaders(new Headers(DEMO_HEADERS))));
const listen = (port: number) => once(server.listen(port, '127.0.0.1'), 'listening');
// The same port each time if it is free, because the browser keeps the saved people by origin.
await listen(Number(process.env.PORT ?? 8750)).catch(() => listen(0));
console.log(`\nThe demo is at http://localhost:${(server.address() as AddressInfo).port}/  (Ctrl+C stops it)`);
