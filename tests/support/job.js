// The job that every host must do: enrol, self-train and recognise real faces. It runs in Node and in browsers.

/** What `job` resolves to if all is well. */
export const JOB_DONE = { learnedForBoth: true, names: ['Ada', 'Ben', null], error: 'unknown-person' };

const [WIDTH, HEIGHT, PHOTOS_EACH] = [92, 112, 6];

function pixels(photos, index) {
  const data = new Uint8ClampedArray(WIDTH * HEIGHT * 4).fill(255);
  const gray = photos.subarray(index * WIDTH * HEIGHT, (index + 1) * WIDTH * HEIGHT);
  gray.forEach((value, pixel) => data.fill(value, pixel * 4, pixel * 4 + 3));
  return { data, width: WIDTH, height: HEIGHT };
}

/**
 * `photos` are the grey bytes of six ORL photos each of Ada, Ben and a stranger.
 * `asSource(pixels, turn)` may make another kind of image source of one.
 */
export async function job(createRecognizer, photos, { asSource = (image) => image, storage } = {}) {
  const seriesOf = (person) =>
    Promise.all(
      Array.from({ length: PHOTOS_EACH }, (_, turn) => asSource(pixels(photos, person * PHOTOS_EACH + turn), turn)),
    );
  const [ada, ben, stranger] = await Promise.all([0, 1, 2].map(seriesOf));
  const first = await createRecognizer({ storage });
  await first.enroll('Ada', ada[0]);
  await first.enroll('Ben', ben[0]);
  for (const photo of [ada, ben, stranger].flatMap((series) => series.slice(1, 5))) await first.addUnlabeled(photo);
  await first.selfTrain();
  const file = await first.export({ passphrase: 'correct horse' });
  await first.dispose();

  const second = await createRecognizer({ storage });
  const stored = await second.people();
  await second.import(file, { passphrase: 'correct horse' });
  const people = storage ? stored : await second.people();
  const seen = await Promise.all([ada, ben, stranger].map((series) => second.recognize(series[5])));
  const error = await second.forget('Nobody').catch(({ code }) => code);
  await second.dispose();
  return {
    learnedForBoth: people.filter(({ learned }) => learned > 0).length === 2,
    names: seen.map(([face]) => face.name),
    error,
  };
}
