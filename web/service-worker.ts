// Keeps a copy of the demo's files, and serves it when the network fails.

/** Written in by the build. The version changes with any file, which makes the browser install this worker afresh. */
declare const SITE: { version: string; files: string[] };

// TypeScript's worker library cannot share a project with its DOM library, so the little that is used is stated here.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
};

// Other sites under the same origin share the cache storage.
const prefix = `${self.registration.scope} `;
const cacheName = prefix + SITE.version;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: 'no-cache' })));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function fromCache(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true })) ?? Response.error();
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) =>
  event.respondWith(fetch(event.request).catch(() => fromCache(event.request))),
);
