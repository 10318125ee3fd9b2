// What the demo tells someone in front of the camera, for frames as the recognizer really sees them.
import { createRecognizer } from 'familiar-faces';
import { afterAll, expect, test } from 'vitest';
import { guide } from '../../web/live/guidance.ts';
import { scene } from '../support/scenes.js';

const recognizer = await createRecognizer();
await recognizer.enroll('Person 5', await scene([{ person: 5 }]));
afterAll(() => recognizer.dispose());

const dimmed = (frame) => ({ ...frame, data: frame.data.map((value, i) => (i % 4 === 3 ? value : value / 8)) });

test.for([
  ['No face in view', await scene([])],
  ['Too dark', dimmed(await scene([{ person: 6 }]))],
  ['Too small', await scene([{ person: 6, width: 42 }])],
  [
    'Several faces',
    await scene([
      { person: 6, x: 200 },
      { person: 10, x: 440 },
    ]),
  ],
  ['Already enrolled as Person 5', await scene([{ person: 5, photo: 2 }])],
  [
    'Ready to enrol',
    await scene([
      { person: 6, x: 200 },
      { person: 10, x: 500, width: 90 },
    ]),
  ],
])('says "%s"', async ([advice, frame]) => {
  expect(guide(await recognizer.track(frame, { stream: advice }), 'Person 6', true).text).toContain(advice);
});
