// Hands a video's newest frame to one task at a time, and drops those that pass meanwhile.

/** Longer than the gap between frames of a camera in poor light, or of a stream that stutters. */
const STALL_MS = 2000;

export interface FrameEvents {
  /** The next call waits for this one. It must not reject. */
  frame(): Promise<void>;
  flowing(flowing: boolean): void;
}

export function followFrames(video: HTMLVideoElement, events: FrameEvents, signal: AbortSignal): void {
  let unseen = false;
  let busy = false;
  let request = 0;
  let stall: ReturnType<typeof setTimeout> | undefined;

  const hasPicture = () => video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0;

  async function drain(): Promise<void> {
    busy = true;
    while (unseen && !signal.aborted && hasPicture()) {
      unseen = false;
      await events.frame();
    }
    busy = false;
  }

  function present(): void {
    if (!hasPicture()) return;
    clearTimeout(stall);
    // In two halves, so that one long task on this thread does not pass for a stall.
    stall = setTimeout(() => (stall = setTimeout(() => events.flowing(false), STALL_MS / 2)), STALL_MS / 2);
    unseen = true;
    events.flowing(true);
    if (!busy) void drain();
  }

  function awaitFrame(): void {
    request = video.requestVideoFrameCallback(() => {
      awaitFrame();
      present();
    });
  }

  signal.addEventListener('abort', () => {
    video.cancelVideoFrameCallback(request);
    clearTimeout(stall);
  });
  // A paused video presents its picture once: perhaps before this call, or before the picture can be read.
  video.addEventListener('loadeddata', present, { signal });
  awaitFrame();
  present();
}
