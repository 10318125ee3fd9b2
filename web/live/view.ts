// The camera view: names over faces, learning in the background, and enrolment from one frame.
import { createCamera, type CameraState, type Frame } from 'familiar-faces/camera';
import type { Roster } from '../gallery/roster.ts';
import type { Learning } from '../people/learning.ts';
import type { PeoplePanel } from '../people/panel.ts';
import { byId } from '../ui/dom.ts';
import { announce, showError } from '../ui/notices.ts';
import { cutThumbnail } from '../ui/pictures.ts';
import { onView } from '../ui/views.ts';
import { codeOf } from '../ui/wording.ts';
import { EnrollForm } from './enroll-form.ts';
import { FrameTimer } from './frame-timer.ts';
import { Overlay } from './overlay.ts';

/** Shorter than the package's default, for a visitor who is watching it learn. */
const TRAIN_EVERY_MS = 1500;
const PLOT_EVERY_MS = 250;

const CURTAINS: Partial<Record<CameraState, string>> = {
  starting: 'Waiting for your permission…',
  waiting: 'Waiting for the camera’s picture…',
  hidden: 'Paused while this tab is in the background.',
  disconnected: 'The camera was disconnected. Plug it back in to carry on.',
};

export function setUpLiveView(roster: Roster, learning: Learning, people: PeoplePanel): void {
  const video = byId<HTMLVideoElement>('video');
  const camera = createCamera(roster.recognizer, video);
  const overlay = new Overlay(video);
  const form = new EnrollForm(roster, learning, video);
  const timer = new FrameTimer();
  let plottedMs = 0;

  function showFrame({ faces, image, elapsedMs, ...size }: Frame): void {
    overlay.show(faces);
    form.guide(faces);
    timer.add(elapsedMs);
    for (const { sampleId, box } of faces) {
      if (sampleId !== undefined) roster.thumbnails.set(sampleId, cutThumbnail(image, size, box));
    }
    if (performance.now() - plottedMs < PLOT_EVERY_MS) return;
    plottedMs = performance.now();
    for (const face of faces) void people.plot(face);
  }

  camera.on('frame', showFrame);
  camera.on('state', (state) => {
    showState(state);
    overlay.show([]);
    if (state === 'stopped') timer.clear();
  });
  camera.on('identified', ({ name }) => announce(`${name} is in view.`));
  camera.on('leave', ({ name }) => name !== null && announce(`${name} has left.`));
  camera.on('trained', (report) => void roster.showReport(report));
  camera.on('error', (error) => {
    // A run that fails, as with a full quota, would fail again every few seconds.
    if (camera.state !== 'stopped') learning.pause();
    showError(error);
  });

  const applyLearning = () =>
    camera.setLearn(learning.automatic && { intervalMs: TRAIN_EVERY_MS, labeler: learning.labeler });
  learning.onChange(applyLearning);
  applyLearning();

  const start = byId<HTMLButtonElement>('start-camera');
  start.disabled = false;
  start.onclick = () =>
    camera.start().catch((error: Error) => {
      if (codeOf(error) !== 'aborted') byId('camera-error').textContent = error.message;
    });
  byId('stop-camera').onclick = () => camera.stop();
  roster.on('wipe', () => camera.stop());
  // A camera that cannot be seen is not left on.
  onView((view) => view !== 'live' && camera.stop());
}

function showState(state: CameraState): void {
  const hadFocus = byId('live-view').contains(document.activeElement);
  byId('intro').hidden = state !== 'stopped';
  byId('studio').hidden = state === 'stopped';
  byId('camera-state').textContent = CURTAINS[state] ?? '';
  byId('camera-error').textContent = '';
  if (hadFocus && state === 'starting') byId('stop-camera').focus();
  if (hadFocus && state === 'stopped') byId('start-camera').focus();
}
