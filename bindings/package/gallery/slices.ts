// Runs long work in slices, so that frames and other calls get their turn in between.

/** Half a frame at 60 Hz. */
const SLICE_MS = 8;

/** A timer would do, but browsers stretch it to 4 ms, and to a second in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Calls `advance` until it returns false, and `betweenSlices` after each pause. */
export async function runInSlices(advance: () => boolean, betweenSlices?: () => Promise<void>): Promise<void> {
  let pauseAt = performance.now() + SLICE_MS;
  while (advance()) {
    if (performance.now() < pauseAt) continue;
    await nextTask();
    await betweenSlices?.();
    pauseAt = performance.now() + SLICE_MS;
  }
}
