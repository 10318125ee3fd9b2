// Scores LRC, ELRC and self-training by SDA with SRC on the pixels of the sample set.
import { type Classifier, type Classifiers, createClassifiers } from 'familiar-faces/classifiers';
import { type SamplePerson, TEST_PHOTOS } from './sample-set.ts';

export type Method = 'lrc' | 'elrc' | 'sdaSrc';

interface Settings {
  /** Photos of each person. */
  labeled: number;
  /** In pixels. */
  width: number;
}

interface Example {
  name: string;
  photo: number;
  vector: Float32Array;
}

const vectors = (examples: Example[]) => examples.map(({ vector }) => vector);
const names = (examples: Example[]) => examples.map(({ name }) => name);

/** Each method's share of test photos named rightly, over every rotation of the photos through the three roles. */
export async function compareMethods(people: SamplePerson[], settings: Settings): Promise<Record<Method, number>> {
  const toolkit = await createClassifiers();
  try {
    const { true: members = [], false: strangers = [] } = Object.groupBy(
      people,
      ({ isMember }) => `${isMember}` as const,
    );
    const examples = await describe(toolkit, members, settings.width);
    const generic = await describe(toolkit, strangers, settings.width);
    const variants = toolkit.variantDictionary(vectors(generic), names(generic));
    const photos = examples.length / members.length;
    const shares = { lrc: 0, elrc: 0, sdaSrc: 0 };

    for (let turn = 0; turn < photos; turn++) {
      const between = (from: number, to: number) =>
        examples.filter(({ photo }) => (photo + turn) % photos >= from && (photo + turn) % photos < to);
      const labeled = between(0, settings.labeled);
      const unlabeled = between(settings.labeled, photos - TEST_PHOTOS);
      const tests = between(photos - TEST_PHOTOS, photos);
      const [samples, labels] = [vectors(labeled), names(labeled)];
      shares.lrc += score(toolkit.lrc(samples, labels), tests) / photos;
      shares.elrc += score(toolkit.elrc(samples, labels, variants, { solver: 'ridge' }), tests) / photos;
      shares.sdaSrc += score(await toolkit.selfTrain(samples, labels, vectors(unlabeled)), tests) / photos;
    }
    return shares;
  } finally {
    toolkit.dispose();
  }
}

async function describe(toolkit: Classifiers, people: SamplePerson[], width: number): Promise<Example[]> {
  const examples: Example[] = [];
  for (const { name, photos } of people) {
    for (const [photo, image] of photos.entries()) {
      const height = Math.round((width * image.height) / image.width);
      examples.push({ name, photo, vector: await toolkit.pixelFeatures(image, { width, height }) });
    }
  }
  return examples;
}

function score(classifier: Classifier<string>, tests: Example[]): number {
  const { labels } = classifier.classify(vectors(tests));
  return tests.filter(({ name }, index) => labels[index] === name).length / tests.length;
}
