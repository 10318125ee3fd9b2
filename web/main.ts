// Starts the demo: opens the gallery and connects each part of the page to it.
import { openGallery } from './gallery/open.ts';
import { Roster } from './gallery/roster.ts';
import { setUpLiveView } from './live/view.ts';
import { setUpDataControls } from './people/data-controls.ts';
import { Learning } from './people/learning.ts';
import { PeoplePanel } from './people/panel.ts';
import { setUpPhotosView } from './photos/view.ts';
import { setUpSamplesView } from './samples/view.ts';
import { byId } from './ui/dom.ts';
import { showBanner, showError } from './ui/notices.ts';
import { setUpViews } from './ui/views.ts';

// Any action that fails ends here, so that none fails silently.
addEventListener('unhandledrejection', (event) => showError(event.reason));

setUpViews();
setUpSamplesView();

try {
  const roster = new Roster(await openGallery());
  const learning = new Learning(roster);
  const people = new PeoplePanel(roster, learning);
  setUpDataControls(roster);
  setUpLiveView(roster, learning, people);
  setUpPhotosView(roster, learning, people);
  await roster.refresh();
  const { binary } = await roster.recognizer.info();
  byId('binary').textContent = binary === 'relaxed' ? 'WebAssembly, relaxed SIMD' : 'WebAssembly, plain SIMD';
} catch (error) {
  byId('binary').textContent = 'Not running';
  showBanner(`The recogniser could not start. ${(error as Error).message}`, { 'Try again': () => location.reload() });
}

// Service workers need HTTPS or localhost, and a browser may refuse one. The demo then works online only.
navigator.serviceWorker
  ?.register('service-worker.js')
  .then(() => navigator.serviceWorker.ready)
  .then(() => (byId('offline').textContent = ', and now works offline too'))
  .catch(console.warn);
