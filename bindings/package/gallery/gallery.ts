// The learner over the caller's own vectors.
import { check, checkOptions, isList } from '../runtime/arguments.ts';
import { startCore } from '../runtime/core.ts';
import { BUILT_IN_EMBEDDER } from '../runtime/embedder.ts';
import { toFloats } from './arguments.ts';
import { GalleryLearner, openGallery } from './learner.ts';
import type { Observation } from './observation.ts';
import type {
  Decision,
  DescribedVector,
  EnrollOptions,
  Gallery,
  GalleryOptions,
  RecognizeOptions,
  SampleId,
  SuggestOptions,
  Tag,
  UnlabeledVector,
  Vector,
} from './types.ts';

type Input = Vector | DescribedVector;

function toObservation(face: Input): Observation {
  if (isList(face)) return { embedding: face as Vector };
  check(typeof face === 'object' && face !== null, 'face', face, 'a vector, or an object with an embedding');
  return face;
}

function isPicture(faces: Input | Input[]): faces is Input[] {
  return Array.isArray(faces) && typeof faces[0] !== 'number';
}

class VectorGallery extends GalleryLearner<Omit<UnlabeledVector, 'sampleId'>> implements Gallery {
  async enroll(name: string, face: Input, options?: EnrollOptions): Promise<SampleId> {
    return this.enrollObservation(name, toObservation(face), options);
  }

  recognize(face: Input, options?: RecognizeOptions): Promise<Decision>;
  recognize(faces: Input[], options?: RecognizeOptions): Promise<Decision[]>;
  async recognize(faces: Input | Input[], options?: RecognizeOptions): Promise<Decision | Decision[]> {
    if (isPicture(faces)) return this.decide(Array.from(faces, toObservation), options);
    return this.decide([toObservation(faces)], options)[0]!;
  }

  async addUnlabeled(faces: Input | Input[], options: { tag?: Tag } = {}): Promise<SampleId[]> {
    checkOptions(options, {});
    const { tag } = options;
    check(['undefined', 'string', 'number'].includes(typeof tag), 'tag', tag, 'a string or a number');
    const observations = Array.from(isPicture(faces) ? faces : [faces], toObservation);
    const details = observations.map(({ embedding }) => ({
      embedding: toFloats('embedding', embedding),
      ...(tag !== undefined && { tag }),
    }));
    return this.addObservations(observations, details);
  }

  async suggestPeople(options?: SuggestOptions): Promise<{ faces: UnlabeledVector[] }[]> {
    return (await this.groups(options)).map((group) => ({
      faces: group.map(({ id, detail }) => ({ ...detail, embedding: detail.embedding.slice(), sampleId: id })),
    }));
  }
}

/** Makes a learner for vectors from any embedder. It loads no network. */
export async function createGallery(options: GalleryOptions = {}): Promise<Gallery> {
  checkOptions(options, { embedder: 'string' });
  const { embedder = options.calibration ? 'custom' : BUILT_IN_EMBEDDER } = options;
  const { core } = await startCore(options);
  return new VectorGallery(await openGallery(core, { ...options, embedder }));
}
