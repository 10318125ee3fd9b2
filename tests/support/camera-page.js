// Runs in the page of a camera test: a scripted recognizer, a video to go with it, and a log of a camera's events.
import { createCamera } from 'familiar-faces/camera';

export * from 'familiar-faces/camera';

export function addVideo() {
  return document.body.appendChild(Object.assign(document.createElement('video'), { muted: true }));
}

/** Plays an ever-changing picture in `video`, with a red box on it if one is given. */
export async function playCanvas(video, { width = 64, height = 48, box } = {}) {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  let shade = 0;
  setInterval(() => {
    context.fillStyle = `rgb(0 0 ${shade++ % 256})`;
    context.fillRect(0, 0, width, height);
    context.fillStyle = 'red';
    if (box) context.fillRect(box.x, box.y, box.width, box.height);
  }, 20);
  video.srcObject = context.canvas.captureStream();
  await video.play();
}

/** `track` answers with whatever `faces` holds, and `calls` has the options of each call. */
export function scriptedRecognizer() {
  return {
    faces: [],
    calls: [],
    async track(_, options) {
      this.calls.push(options);
      return this.faces;
    },
  };
}

export function face(trackId, name = null, status = name ? 'match' : 'unknown') {
  return { trackId, name, status };
}

/** A list that gains a line for each event but `frame`. */
export function logEvents(camera) {
  const log = [];
  for (const type of ['enter', 'identified', 'leave'])
    camera.on(type, ({ id, name }) => log.push(`${type} ${id} ${name}`));
  camera.on('state', (state) => log.push(state));
  camera.on('error', (error) => log.push(`error ${error.code ?? error.message}`));
  return log;
}

/** Resolves to the `count`th event of a type from now, once its other listeners have run. */
export function next(camera, type, count = 1) {
  return new Promise((resolve) => {
    const off = camera.on(type, (event) => {
      if (--count > 0) return;
      off();
      setTimeout(resolve, 0, event);
    });
  });
}

export async function untilState(camera, state) {
  while (camera.state !== state) await next(camera, 'state');
}

export async function videoFrames(video, count) {
  for (let i = 0; i < count; i++) await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
}

/** A list that gains the track of each camera that is opened. */
export function spyOnCameras() {
  const tracks = [];
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (constraints) => {
    const stream = await open(constraints);
    tracks.push(...stream.getTracks());
    return stream;
  };
  return tracks;
}

/** Resolves after the first frame. */
export async function runningCamera(options) {
  const [recognizer, video, tracks] = [scriptedRecognizer(), addVideo(), spyOnCameras()];
  const camera = createCamera(recognizer, video, options);
  await Promise.all([next(camera, 'frame'), camera.start()]);
  return { camera, recognizer, video, tracks };
}

/**
 * Does what a browser does when a camera is unplugged, which no fake camera can be. The next request for a camera fails
 * with `errorName`. Resolves to the constraints of that request.
 */
export async function unplug(track, errorName) {
  const { mediaDevices } = navigator;
  const open = mediaDevices.getUserMedia.bind(mediaDevices);
  const asked = Promise.withResolvers();
  mediaDevices.getUserMedia = async (constraints) => {
    mediaDevices.getUserMedia = open;
    setTimeout(() => asked.resolve(constraints));
    throw new DOMException('', errorName);
  };
  track.stop();
  track.dispatchEvent(new Event('ended'));
  mediaDevices.dispatchEvent(new Event('devicechange'));
  return asked.promise;
}
