// Enrols the people of the clips, and plays clips through `track`.

let streams = 0;

const leftToRight = (faces) => faces.toSorted((a, b) => a.box.x - b.box.x);

const seatsOf = (faces) => leftToRight(faces).map(({ box }) => box.x);

/** Gives each clip its `seats`: where its people stand when all of them are first seen. */
export async function seat(recognizer, clips) {
  for (const clip of clips) {
    for (const frame of clip.frames) {
      clip.seats = seatsOf(await recognizer.recognize(frame, { minFaceSize: 32 }));
      if (clip.seats.length === clip.people.length) break;
    }
  }
}

/** Each person's face in the first frame that `enroll` would accept, where there is one. */
export async function firstGoodFaces(recognizer, clips) {
  const chosen = new Map();
  for (const { people, frames } of clips) {
    for (const frame of frames) {
      if (people.every((person) => chosen.has(person))) break;
      const faces = leftToRight(await recognizer.recognize(frame));
      if (faces.length !== people.length) continue;
      faces.forEach((face, i) => {
        if (face.quality.problems.length === 0 && !chosen.has(people[i])) chosen.set(people[i], face);
      });
    }
  }
  return chosen;
}

/** Makes `faces`, pairs of a name and a face, the whole gallery. */
export async function enrollOnly(recognizer, faces) {
  await recognizer.forgetAll();
  for (const [name, face] of faces) await recognizer.enroll(name, face);
}

/**
 * Plays clips end to end on a new stream. Returns every face with its `clip`, its `frame` in that, and the true
 * `person`: whoever stood nearest when the whole cast was last seen.
 */
export async function play(recognizer, clips, options) {
  const stream = ++streams;
  const seen = [];
  let timeMs = 0;
  for (const clip of clips) {
    let { seats } = clip;
    for (const [frame, picture] of clip.frames.entries()) {
      const faces = await recognizer.track(picture, { stream, timeMs: (timeMs += clip.frameMs), ...options });
      if (faces.length === seats.length) seats = seatsOf(faces);
      for (const face of faces) {
        const distances = seats.map((x) => Math.abs(x - face.box.x));
        seen.push({ ...face, clip, frame, person: clip.people[distances.indexOf(Math.min(...distances))] });
      }
    }
  }
  return seen;
}

export const isRight = ({ name, person }) => name === person;
export const isWrong = ({ name, person }) => name !== null && name !== person;

export function excerpt(clip, from, to) {
  return { ...clip, frames: clip.frames.slice(from, to) };
}
