// Tests what `recognize` finds in a picture, and what it says of bad ones.
import { createRecognizer } from 'familiar-faces';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ORL_PEOPLE, orlPhoto } from '../../tools/orl.ts';
import { seededRandom } from '../support/random.js';
import { groupPhoto, scene, toSharp } from '../support/scenes.js';

let faces;
beforeAll(async () => {
  faces = await createRecognizer();
  await faces.enroll('Ada', await scene([{ person: 5 }]));
});
afterAll(() => faces.dispose());

const names = async (picture, options) => (await faces.recognize(await picture, options)).map(({ name }) => name);

describe('finding faces', () => {
  test('a face comes with its box, its landmarks from the left, and a unit embedding', async () => {
    const [face, ...others] = await faces.recognize(await scene([{ person: 5, x: 200, y: 300 }]));
    expect(others).toEqual([]);
    const { box, landmarks, quality, embedding } = face;
    expect(Math.hypot(box.x + box.width / 2 - 200, box.y + box.height / 2 - 315)).toBeLessThan(25);
    const [leftEye, rightEye, nose, mouthLeft, mouthRight] = landmarks;
    expect([box.x < leftEye.x, leftEye.x < nose.x, nose.x < rightEye.x, mouthLeft.x < mouthRight.x]).not.toContain(
      false,
    );
    expect([leftEye.y < nose.y, nose.y < mouthLeft.y, mouthLeft.y < box.y + box.height]).not.toContain(false);
    expect(quality.problems).toEqual([]);
    expect(Math.hypot(...embedding)).toBeCloseTo(1, 4);
  });

  test.for([80, 160, 400, 640, 860])('a photo %i pixels wide in a camera frame', async (width) => {
    expect(await names(scene([{ person: 5, width, y: 240 - width / 8 }]))).toEqual(['Ada']);
  });

  test('every tight avatar', async () => {
    for (const person of ORL_PEOPLE) expect(await faces.recognize(orlPhoto(person, 4))).toHaveLength(1);
  });

  test.for([-45, 45])('a face rolled %i degrees', async (roll) => {
    expect(await names(scene([{ person: 5, roll }]))).toEqual(['Ada']);
  });

  test.for([90, 180, 270])('a face turned %i degrees, on request', async (roll) => {
    expect(await names(scene([{ person: 5, roll }]), { anyOrientation: true })).toEqual(['Ada']);
  });

  test.for([90, 180, 270])('without that request, no face turned %i degrees is read as upright', async (roll) => {
    for (const person of ORL_PEOPLE.slice(0, 6)) {
      const found = await faces.recognize(await scene([{ person, roll, width: 130 }], { width: 250, height: 250 }));
      const upright = found.filter(({ landmarks: [left, right] }) => right.x - left.x > Math.abs(right.y - left.y));
      expect(upright).toEqual([]);
    }
  });

  test('a face cut by the edge, with its box inside the picture', async () => {
    const found = await faces.recognize(await scene([{ person: 5, x: 45 }]));
    expect(found).toMatchObject([{ box: { x: 0 } }]);
  });

  test('a close-up beside a small face, largest first', async () => {
    const picture = scene([
      { person: 5, width: 600, x: 240, y: 180 },
      { person: 11, width: 90, x: 585 },
    ]);
    expect(await names(picture)).toEqual(['Ada', null]);
  });

  test('a small face in a phone portrait, and a smaller one on request', async () => {
    const picture = await scene(
      [
        { person: 5, width: 80, x: 300, y: 1900 },
        { person: 11, width: 40, x: 1200, y: 400 },
      ],
      { width: 1512, height: 2016 },
    );
    expect(await names(picture)).toContain('Ada');
    expect(await names(picture, { minFaceSize: 32 })).toEqual(['Ada', null]);
    expect(await names(picture, { minFaceSize: 200 })).toEqual([]);
  });

  test('each of thirty faces once, and a name at most once', async () => {
    const people = Array.from({ length: 30 }, (_, i) => ({
      person: ORL_PEOPLE[i % 13],
      photo: 1 + Math.floor(i / 13),
    }));
    const found = await faces.recognize(await groupPhoto(people, { width: 100 }));
    const cells = found.map(({ landmarks: [, , nose] }) => Math.floor(nose.y / 150) * 6 + Math.floor(nose.x / 150));
    expect(cells.sort((a, b) => a - b)).toEqual([...people.keys()]);
    expect(found.filter(({ name }) => name).length).toBeLessThanOrEqual(1);
  });

  test('nothing in noise or in pictures of any shape', async () => {
    const random = seededRandom(1);
    for (const [width, height] of [
      [1, 1],
      [2, 3],
      [1, 3000],
      [3000, 1],
      [193, 191],
      [641, 479],
    ]) {
      const data = new Uint8Array(width * height * 4).map(() => random() * 256);
      expect(await names({ data, width, height })).toEqual([]);
    }
  });

  test('a picture that is halved on the way in keeps its coordinates', async () => {
    const [width, height] = [8200, 8200];
    const data = new Uint8Array(width * height * 4);
    const head = await scene([{ person: 5, width: 1000 }], { width: 1000, height: 1200 });
    for (let row = 0; row < 1200; row++)
      data.set(head.data.subarray(row * 4000, (row + 1) * 4000), ((6000 + row) * width + 7000) * 4);
    const [{ name, landmarks }] = await faces.recognize({ data, width, height }, { minFaceSize: 600 });
    expect(name).toBe('Ada');
    const nose = (await faces.recognize(head))[0].landmarks[2];
    expect(Math.hypot(landmarks[2].x - 7000 - nose.x, landmarks[2].y - 6000 - nose.y)).toBeLessThan(20);
  });
});

describe('quality', () => {
  const changed = async (change) => {
    const data = await change(toSharp(await scene([{ person: 5 }])))
      .raw()
      .toBuffer();
    return { data, width: 640, height: 480 };
  };
  const PICTURES = {
    'too-small': () => scene([{ person: 5, width: 34 }], { width: 80, height: 60 }),
    'too-dark': () => changed((image) => image.linear(0.15, 0)),
    'too-bright': () => changed((image) => image.linear(0.4, 190)),
    blurry: () => changed((image) => image.blur(7)),
    'cut-off': () => scene([{ person: 5, y: 425 }]),
  };

  test.for(Object.keys(PICTURES))('names a face that is %s', async (problem) => {
    const [{ quality }] = await faces.recognize(await PICTURES[problem]());
    expect(quality.problems).toContain(problem);
    expect(quality.score).toBeLessThan(0.8);
  });
});

describe('raw pixels', () => {
  const { data, width, height } = orlPhoto(5, 1);

  test('may be any array of bytes, at any offset', async () => {
    const padded = new Uint8Array(data.length + 3);
    padded.set(data, 3);
    const expected = await faces.recognize({ data, width, height });
    for (const bytes of [new Uint8Array(data), Buffer.from(data), padded.subarray(3)]) {
      expect(await faces.recognize({ data: bytes, width, height })).toEqual(expected);
    }
  });

  test.for([
    [{ data: data.subarray(4), width, height }, 'invalid-image', /41212 bytes, but 92x112 pixels of RGBA need 41216/],
    [{ data: new Uint8Array(width * height * 3), width, height }, 'invalid-image', /seems to be RGB/],
    [{ data: new Float32Array(data), width, height }, 'invalid-image', /Float32Array/],
    [{ data, width: 0, height }, 'invalid-image', /0x112/],
    [{ data, width: '92', height }, 'invalid-image', /whole numbers/],
    [{ data, width: 20_000, height: 20_000 }, 'image-too-large', /268 megapixels/],
    [new Blob([data]), 'unsupported', /Only a browser/],
    [Buffer.from(data), 'invalid-argument', /Uint8Array/],
    ['photo.jpg', 'invalid-argument', /String/],
    [null, 'invalid-argument', /Null/],
    [{ embedding: new Float32Array(192) }, 'invalid-argument', /face/],
  ])('bad picture %# is refused with the cause', async ([picture, code, message]) => {
    await expect(faces.recognize(picture)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test.for([{ minFaceSize: 31 }, { minFaceSize: NaN }, { minFaceSize: '64' }, { anyOrientation: 'yes' }, 7])(
    'the options %j are refused',
    async (options) => {
      await expect(faces.recognize({ data, width, height }, options)).rejects.toMatchObject({
        code: 'invalid-argument',
      });
    },
  );
});
