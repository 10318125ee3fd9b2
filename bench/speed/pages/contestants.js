// Each library behind the same three calls, at the fastest settings that still give a descriptor.
import { randomVector, viewOf } from './vectors.js';

async function familiarFaces({ binary }) {
  const { createGallery, createRecognizer } = await import('familiar-faces');
  const faces = await createRecognizer({ binary });
  return {
    enroll: (name, frame) => faces.enroll(name, frame, { force: true }),
    describe: async (frame) => (await faces.recognize(frame)).length,
    track: async (frame, timeMs) => (await faces.track(frame, { timeMs })).length,
    async matcher(count) {
      const gallery = await createGallery({ binary });
      const people = Array.from({ length: count }, () => randomVector(192));
      for (const [index, person] of people.entries()) await gallery.enroll(String(index), person);
      const probe = viewOf(people.at(-1));
      return async () => Number((await gallery.recognize(probe)).candidates[0].name);
    },
  };
}

async function faceApi() {
  const faceapi = await (await import('../../support/pages/face-api.js')).startFaceApi();
  const detector = new faceapi.TinyFaceDetectorOptions({ inputSize: 160 });
  return {
    describe: async (frame) =>
      (await faceapi.detectAllFaces(frame, detector).withFaceLandmarks().withFaceDescriptors()).length,
  };
}

async function human({ cached }) {
  const instance = await (await import('../../support/pages/human.js')).startHuman({ cached });
  const describe = async (frame) => (await instance.detect(frame)).face.filter((face) => face.embedding?.length).length;
  return {
    describe,
    track: describe,
    matcher(count) {
      const people = Array.from({ length: count }, () => Array.from(randomVector(1024)));
      const probe = viewOf(people.at(-1));
      return () => instance.match.find(probe, people).index;
    },
  };
}

export const CONTESTANTS = { familiarFaces, faceApi, human };
