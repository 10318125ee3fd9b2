// The camera entry's frames, visits, background learning and mapping of boxes, driven by a scripted recognizer.
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser-suite.js';
import { evaluateWithKit, FAKE_CAMERA, runInCameraPage, withCameraPage } from '../support/camera-suite.js';

/** Shows each list of faces for a few frames, or until the event that is named with it, and returns the events. */
async function play(kit, { steps, leaveAfterMs }) {
  const { camera, recognizer } = await kit.runningCamera({ leaveAfterMs });
  const log = kit.logEvents(camera);
  for (const { faces, until } of steps) {
    recognizer.faces = faces.map((face) => kit.face(...face));
    await (until ? kit.next(camera, until) : kit.next(camera, 'frame', 3));
  }
  camera.stop();
  return log.filter((line) => line.includes(' '));
}

/** The bounds of the red pixels in a screenshot. */
async function redBox(png) {
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const red = [...Array(info.width * info.height).keys()].filter((i) => data[3 * i] > 128 && data[3 * i + 1] < 128);
  const [xs, ys] = [red.map((i) => i % info.width), red.map((i) => Math.floor(i / info.width))];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) + 1 - x, height: Math.max(...ys) + 1 - y };
}

describeInBrowser(
  'the camera entry',
  (site) => {
    test('drops the frames that pass while one is being worked on', async () => {
      const outcome = await runInCameraPage(site, async (kit) => {
        const { camera, video, recognizer } = await kit.runningCamera();
        const slow = Promise.withResolvers();
        let calls = 0;
        recognizer.track = () => (calls++, slow.promise);
        await kit.videoFrames(video, 10);
        const whileBusy = calls;
        video.pause();
        slow.resolve([]);
        await kit.untilState(camera, 'waiting');
        return { whileBusy, afterwards: calls - whileBusy };
      });
      expect(outcome.whileBusy).toBe(1);
      // The newest frame, and one more if the video presented it as it paused.
      expect([1, 2]).toContain(outcome.afterwards);
    });

    test('a visit has one enter, identified and leave, through poor frames and a lost track', async () => {
      const steps = [
        { faces: [[1]], until: 'enter' },
        { faces: [[1, 'Ada']] },
        { faces: [[1, null, 'low-quality']] },
        { faces: [] },
        { faces: [[2, 'Ada']] },
      ];
      const log = await runInCameraPage(site, play, { steps, leaveAfterMs: 1e9 });
      expect(log).toEqual(['enter 1 null', 'identified 1 Ada', 'leave 1 Ada']);
    });

    test('another name or a stranger on the same track is another visit', async () => {
      const steps = [{ faces: [[1, 'Ada']] }, { faces: [[1, 'Bo']] }, { faces: [[1]], until: 'enter' }, { faces: [] }];
      expect(await runInCameraPage(site, play, { steps, leaveAfterMs: 0 })).toEqual([
        ...['enter 1 Ada', 'identified 1 Ada', 'leave 1 Ada'],
        ...['enter 2 Bo', 'identified 2 Bo', 'leave 2 Bo'],
        ...['enter 3 null', 'leave 3 null'],
      ]);
    });

    test('a listener may throw, or stop the camera', async () => {
      const log = await runInCameraPage(site, async (kit) => {
        const { camera, recognizer } = await kit.runningCamera();
        const events = kit.logEvents(camera);
        camera.on('frame', () => JSON.parse('{'));
        camera.on('enter', () => camera.stop());
        await kit.next(camera, 'frame', 2);
        recognizer.faces = [kit.face(1, 'Ada'), kit.face(2, 'Bo')];
        await kit.untilState(camera, 'stopped');
        return events;
      });
      expect(log).toEqual(['enter 1 Ada', 'leave 1 Ada', 'stopped']);
    });

    test('learns only when asked, trains only on new samples, and aborts the run at a stop', async () => {
      const outcome = await runInCameraPage(site, async (kit) => {
        const { camera, recognizer } = await kit.runningCamera();
        const runs = [];
        recognizer.selfTrain = (options) => new Promise((finish) => runs.push({ ...options, finish }));
        const counts = [];
        const watch = async () => (await kit.next(camera, 'frame', 3), counts.push(runs.length));
        camera.setLearn({ intervalMs: 0, labeler: 'sda-src' });
        await watch();
        recognizer.faces = [{ ...kit.face(1), sampleId: 7 }];
        await watch();
        await watch();
        runs[0].finish('a report');
        const report = await kit.next(camera, 'trained');
        while (runs.length < 2) await kit.next(camera, 'frame');
        camera.stop();
        const learn = [recognizer.calls[0].learn, recognizer.calls.at(-1).learn];
        return { counts, report, learn, runs: runs.map(({ labeler, signal }) => `${labeler} ${signal.aborted}`) };
      });
      expect(outcome).toEqual({
        counts: [0, 1, 1],
        report: 'a report',
        learn: [false, true],
        runs: ['sda-src false', 'sda-src true'],
      });
    });

    test('a failure of self-training is reported, and the camera runs on', async () => {
      const outcome = await runInCameraPage(site, async (kit) => {
        const { camera, recognizer } = await kit.runningCamera({ learn: { intervalMs: 0 } });
        recognizer.selfTrain = () => Promise.reject(new Error('full'));
        recognizer.faces = [{ ...kit.face(1), sampleId: 7 }];
        const { message } = await kit.next(camera, 'error');
        return [message, camera.state];
      });
      expect(outcome).toEqual(['full', 'running']);
    });

    test('refuses bad arguments', async () => {
      const codes = await runInCameraPage(site, (kit) => {
        const [recognizer, video] = [kit.scriptedRecognizer(), kit.addVideo()];
        const calls = [
          () => kit.createCamera(Promise.resolve(recognizer), video),
          () => kit.createCamera(recognizer, null),
          () => kit.createCamera(recognizer, video, { learn: 'yes' }),
          () => kit.watchVideo(recognizer, video, { leaveAfterMs: NaN }),
          () => kit.watchVideo(recognizer, video).setLearn({ intervalMs: -1 }),
          () => kit.watchVideo(recognizer, video).on('identify', () => {}),
          () => kit.toDisplay(video, {}),
        ];
        return Promise.all(calls.map((call) => Promise.try(call).catch((error) => error.code)));
      });
      expect(codes).toEqual(Array(7).fill('invalid-argument'));
    });

    test.for([
      '',
      'transform: scaleX(-1)',
      'object-fit: fill; scale: -1 1',
      'object-fit: cover; transform: rotateY(180deg)',
      'object-fit: none; object-position: right 10px bottom 20%',
      'object-fit: scale-down; object-position: 15px top',
      'border: solid; border-width: 3px 5px 7px 11px; padding: 20px 4px 9px 30px; transform: scaleX(-1)',
    ])('maps a box to where the browser paints it, with the style "%s"', async (style) => {
      const page = await site.open();
      const mapped = await evaluateWithKit(
        page,
        async (kit, css) => {
          const video = kit.addVideo();
          const box = { x: 100, y: 30, width: 30, height: 40 };
          video.style = `display: block; width: 240px; height: 200px; ${css}`;
          await kit.playCanvas(video, { width: 200, height: 100, box });
          await kit.videoFrames(video, 2);
          return kit.toDisplay(video, box);
        },
        style,
      );
      const painted = await redBox(await page.locator('video').screenshot());
      for (const side of Object.keys(painted)) expect(Math.abs(mapped[side] - painted[side])).toBeLessThan(2);
    });
  },
  withCameraPage(FAKE_CAMERA),
);
