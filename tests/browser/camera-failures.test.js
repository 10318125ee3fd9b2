// Every call of the camera entry settles when something goes wrong, and the camera resumes where it can.
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser-suite.js';
import { FAKE_CAMERA, runInCameraPage, withCameraPage } from '../support/camera-suite.js';

async function startAndFail({ createCamera, scriptedRecognizer, addVideo, logEvents }) {
  const camera = createCamera(scriptedRecognizer(), addVideo());
  const log = logEvents(camera);
  const { name, code } = await camera.start().catch((error) => error);
  return { name, code, log };
}

describeInBrowser(
  'a refused permission',
  (site) => {
    test('rejects start with camera-denied', async () => {
      const outcome = await runInCameraPage(site, startAndFail);
      expect(outcome).toEqual({ name: 'FamiliarError', code: 'camera-denied', log: ['starting', 'stopped'] });
    });
  },
  withCameraPage(['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream=deny']),
);

describeInBrowser(
  'a missing camera',
  (site) => {
    test('rejects start with camera-unavailable', async () => {
      const outcome = await runInCameraPage(site, startAndFail);
      expect(outcome).toEqual({ name: 'FamiliarError', code: 'camera-unavailable', log: ['starting', 'stopped'] });
    });
  },
  withCameraPage(['--use-fake-device-for-media-stream=device-count=0', '--use-fake-ui-for-media-stream']),
);

describeInBrowser(
  'a camera that is interrupted',
  (site) => {
    test('waits for a video of 0x0, and runs once it has a picture', async () => {
      const outcome = await runInCameraPage(site, async (kit) => {
        const [recognizer, video] = [kit.scriptedRecognizer(), kit.addVideo()];
        const camera = kit.watchVideo(recognizer, video);
        const log = kit.logEvents(camera);
        await camera.start();
        const callsWhileEmpty = recognizer.calls.length;
        const frame = kit.next(camera, 'frame');
        await kit.playCanvas(video);
        await frame;
        return { log, callsWhileEmpty };
      });
      expect(outcome).toEqual({ log: ['starting', 'waiting', 'running'], callsWhileEmpty: 0 });
    });

    test('ends the visits when frames stop coming, and resumes with them', async () => {
      const log = await runInCameraPage(site, async (kit) => {
        const { camera, video, recognizer } = await kit.runningCamera();
        recognizer.faces = [kit.face(1, 'Ada')];
        await kit.next(camera, 'identified');
        const events = kit.logEvents(camera);
        video.pause();
        await kit.untilState(camera, 'waiting');
        await Promise.all([kit.next(camera, 'identified'), video.play()]);
        return events;
      });
      expect(log).toEqual(['leave 1 Ada', 'waiting', 'running', 'enter 2 Ada', 'identified 2 Ada']);
    });

    test('reopens the same camera when it is plugged back in', async () => {
      const outcome = await runInCameraPage(site, async (kit) => {
        const { camera, tracks } = await kit.runningCamera();
        const { deviceId } = tracks[0].getSettings();
        const log = kit.logEvents(camera);
        const asked = await kit.unplug(tracks[0], 'NotFoundError');
        const whileAway = [...log];
        navigator.mediaDevices.dispatchEvent(new Event('devicechange'));
        await kit.next(camera, 'frame');
        return { whileAway, state: camera.state, sameDevice: asked.video.deviceId.exact === deviceId };
      });
      expect(outcome).toEqual({ whileAway: ['disconnected'], state: 'running', sameDevice: true });
    });

    test('stops with an error if the permission is gone by then', async () => {
      const log = await runInCameraPage(site, async (kit) => {
        const { camera, tracks } = await kit.runningCamera();
        const events = kit.logEvents(camera);
        await kit.unplug(tracks[0], 'NotAllowedError');
        return events;
      });
      expect(log).toEqual(['disconnected', 'stopped', 'error camera-denied']);
    });

    test('looks at no frame while the tab is hidden', async () => {
      const outcome = await runInCameraPage(site, async (kit) => {
        // An automated browser never hides a page by itself.
        const hide = (value) => {
          Object.defineProperty(document, 'hidden', { value, configurable: true });
          document.dispatchEvent(new Event('visibilitychange'));
        };
        const { camera, video, recognizer } = await kit.runningCamera();
        recognizer.faces = [kit.face(1, 'Ada')];
        await kit.next(camera, 'identified');
        const log = kit.logEvents(camera);
        hide(true);
        await kit.videoFrames(video, 2);
        recognizer.calls = [];
        await kit.videoFrames(video, 5);
        const callsWhileHidden = recognizer.calls.length;
        hide(false);
        await kit.next(camera, 'identified');
        return { log, callsWhileHidden };
      });
      expect(outcome).toEqual({
        log: ['leave 1 Ada', 'hidden', 'running', 'enter 2 Ada', 'identified 2 Ada'],
        callsWhileHidden: 0,
      });
    });

    test.for(['resolve', 'reject'])('a stop in mid-frame is silent if the frame goes on to %s', async (ending) => {
      const outcome = await runInCameraPage(
        site,
        async (kit, settle) => {
          const { camera, video, recognizer, tracks } = await kit.runningCamera();
          const frame = Promise.withResolvers();
          const image = await new Promise((resolve) => (recognizer.track = (given) => (resolve(given), frame.promise)));
          const log = kit.logEvents(camera);
          camera.on('frame', () => log.push('frame'));
          camera.stop();
          const released = tracks[0].readyState === 'ended' && video.srcObject === null;
          frame[settle]([kit.face(1, 'Ada')]);
          await new Promise((resolve) => setTimeout(resolve));
          return { log, released, imageClosed: (image.displayWidth ?? image.width) === 0 };
        },
        ending,
      );
      expect(outcome).toEqual({ log: ['stopped'], released: true, imageClosed: true });
    });

    test('a stop during the prompt rejects start, and releases the camera that is granted later', async () => {
      const outcome = await runInCameraPage(site, async (kit) => {
        const stream = await navigator.mediaDevices.getUserMedia({ video: true });
        const prompt = Promise.withResolvers();
        navigator.mediaDevices.getUserMedia = () => prompt.promise;
        const video = kit.addVideo();
        const camera = kit.createCamera(kit.scriptedRecognizer(), video);
        const starting = camera.start();
        camera.stop();
        const { code } = await starting.catch((error) => error);
        prompt.resolve(stream);
        await new Promise((resolve) => setTimeout(resolve));
        return { code, active: stream.active, source: video.srcObject, state: camera.state };
      });
      expect(outcome).toEqual({ code: 'aborted', active: false, source: null, state: 'stopped' });
    });

    test('start, stop and start at once leave one camera open', async () => {
      const states = await runInCameraPage(site, async (kit) => {
        const tracks = kit.spyOnCameras();
        const camera = kit.createCamera(kit.scriptedRecognizer(), kit.addVideo());
        const first = camera.start().catch(() => {});
        camera.stop();
        await Promise.all([first, camera.start(), camera.start(), kit.next(camera, 'frame', 3)]);
        return tracks.map(({ readyState }) => readyState);
      });
      expect(states.toSorted()).toEqual(['ended', 'live']);
    });

    test('a recognizer that fails stops the camera with its error', async () => {
      const outcome = await runInCameraPage(site, async (kit) => {
        const { camera, recognizer, tracks } = await kit.runningCamera();
        const log = kit.logEvents(camera);
        recognizer.track = () => Promise.reject(new Error('broken'));
        await kit.next(camera, 'error');
        return { log, track: tracks[0].readyState };
      });
      expect(outcome).toEqual({ log: ['stopped', 'error broken'], track: 'ended' });
    });
  },
  withCameraPage(FAKE_CAMERA),
);
