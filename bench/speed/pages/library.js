// The jobs that one library does in the races.
import { CONTESTANTS } from './contestants.js';
import { FRAME_MS, frameOf, framesOf } from './media.js';
import { insist, time } from './timing.js';

export async function setUp({ library, photos, clips, ...options }) {
  const frames = await Promise.all(photos.map(frameOf));
  const PEOPLE = 10_000;
  let contestant;
  let match;
  let timeMs = 0;
  return {
    start: () =>
      time(async () => {
        contestant = await CONTESTANTS[library](options);
        insist((await contestant.describe(frames[0])) === 1, 'find one face');
      }),

    /** Gives our recognizer people to tell apart. The peers stop at the descriptor. */
    async enroll() {
      for (const [index, frame] of frames.entries()) await contestant.enroll(`photo ${index}`, frame);
    },

    recognize: () =>
      time(async (index) => insist((await contestant.describe(frames[index])) === 1, 'find one face'), frames.length),

    /** The mean over a clip's frames. */
    async track(clip) {
      const times = [];
      let found = 0;
      for await (const frame of framesOf(clips[clip])) {
        times.push(await time(async () => (found += await contestant.track(frame, (timeMs += FRAME_MS)))));
      }
      insist(found > 0.9 * times.length, 'follow the face');
      return times.reduce((a, b) => a + b) / times.length;
    },

    async match() {
      match ??= await contestant.matcher(PEOPLE);
      return time(async () => insist((await match()) === PEOPLE - 1, 'find the person'), 10);
    },
  };
}
