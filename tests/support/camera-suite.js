// Runs the body of a camera test in a page, with the exports of camera-page.js at hand.

/** Chromium's own test pattern as the camera, with permission given. */
export const FAKE_CAMERA = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];

/** The `setUp` of a suite whose browser takes these arguments. */
export function withCameraPage(args) {
  return async () => ({ args, folders: { '/support': import.meta.dirname } });
}

export async function evaluateWithKit(page, body, argument) {
  const call = `load('/support/camera-page.js').then((kit) => (${body})(kit, ${JSON.stringify(argument)}))`;
  return page.evaluate(call);
}

export async function runInCameraPage(site, body, argument) {
  return evaluateWithKit(await site.open(), body, argument);
}
