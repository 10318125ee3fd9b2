// Opens a camera, plays it in a video element, and reopens it after it was unplugged.
import { FamiliarError } from '../runtime/errors.ts';

export interface DeviceEvents {
  connected(connected: boolean): void;
  failed(error: Error): void;
}

/** Resolves once the camera is open. Aborting releases it, also if permission is only given afterwards. */
export async function playCamera(
  video: HTMLVideoElement,
  constraints: MediaTrackConstraints,
  events: DeviceEvents,
  signal: AbortSignal,
): Promise<void> {
  let stream: MediaStream | undefined;
  let reopening = false;

  function release(): void {
    for (const track of stream?.getTracks() ?? []) track.stop();
    if (video.srcObject === stream) video.srcObject = null;
    stream = undefined;
  }

  function play(): void {
    // A video that does not play shows as the state `waiting`.
    if (stream) video.play().catch(() => {});
  }

  async function open(): Promise<void> {
    stream = await requestCamera(constraints);
    if (signal.aborted) return release();
    for (const track of stream.getVideoTracks()) {
      // The user agreed to this camera, so no other takes its place.
      const { deviceId } = track.getSettings();
      if (deviceId) constraints = { ...constraints, deviceId: { exact: deviceId } };
      track.addEventListener('ended', disconnect, { signal });
    }
    // Phones play a video by themselves, and within the page, only with these two.
    video.muted = true;
    video.playsInline = true;
    video.srcObject = stream;
    play();
    events.connected(true);
  }

  function disconnect(): void {
    release();
    events.connected(false);
  }

  function resume(): void {
    if (document.hidden || reopening) return;
    if (stream) return play();
    reopening = true;
    void open()
      .catch((error: FamiliarError) => {
        if (error.code !== 'camera-unavailable') events.failed(error);
      })
      .finally(() => (reopening = false));
  }

  signal.addEventListener('abort', release);
  await open();
  navigator.mediaDevices.addEventListener('devicechange', resume, { signal });
  // Phones pause or end a camera while its page is in the background.
  document.addEventListener('visibilitychange', resume, { signal });
}

async function requestCamera(constraints: MediaTrackConstraints): Promise<MediaStream> {
  if (!navigator.mediaDevices) {
    throw new FamiliarError('camera-unavailable', 'Browsers offer cameras only to pages on HTTPS or localhost.');
  }
  try {
    return await navigator.mediaDevices.getUserMedia({ video: constraints });
  } catch (cause) {
    throw explain(cause as Error);
  }
}

function explain(cause: Error): FamiliarError {
  const unavailable = (message: string) => new FamiliarError('camera-unavailable', message, { cause });
  switch (cause.name) {
    case 'NotAllowedError':
    case 'SecurityError':
      return new FamiliarError(
        'camera-denied',
        "Permission to use the camera was refused. Allow it in the browser's settings for this site.",
        { cause },
      );
    case 'NotFoundError':
      return unavailable('No camera was found. Is one connected?');
    case 'OverconstrainedError':
      return unavailable(`No camera meets the constraint "${(cause as OverconstrainedError).constraint}".`);
    case 'TypeError':
      return new FamiliarError('invalid-argument', `The constraints are not valid. ${cause.message}`, { cause });
    default:
      return unavailable(`The camera could not be opened. Is another program using it? (${cause.message})`);
  }
}
