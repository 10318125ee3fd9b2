// Turns the benchmark's photos and clips into canvases, outside the timed calls.

function canvasOf(width, height) {
  return Object.assign(document.createElement('canvas'), { width, height });
}

export async function frameOf(path) {
  const bitmap = await createImageBitmap(await (await fetch(path)).blob());
  const canvas = canvasOf(bitmap.width, bitmap.height);
  canvas.getContext('2d').drawImage(bitmap, 0, 0);
  return canvas;
}

export const FRAME_MS = 40;

/** Yields one canvas again and again, each time with the next frame of a clip at 25 frames a second. */
export async function* framesOf(path) {
  const video = Object.assign(document.createElement('video'), { muted: true });
  const event = (type) => new Promise((resolve) => video.addEventListener(type, resolve, { once: true }));
  video.src = URL.createObjectURL(await (await fetch(path)).blob());
  await event('loadeddata');
  const bitmaps = [];
  for (let ms = FRAME_MS / 2; ms < video.duration * 1000; ms += FRAME_MS) {
    video.currentTime = ms / 1000;
    await event('seeked');
    bitmaps.push(await createImageBitmap(video));
  }
  const canvas = canvasOf(video.videoWidth, video.videoHeight);
  for (const bitmap of bitmaps) {
    canvas.getContext('2d').drawImage(bitmap, 0, 0);
    bitmap.close();
    yield canvas;
  }
}
