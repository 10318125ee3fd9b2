// Tests that the plain and the relaxed binary agree, and can take over each other's galleries.
import { createRecognizer } from 'familiar-faces';
import { afterAll, expect, test } from 'vitest';
import { ORL_PEOPLE, orlPhoto } from '../../tools/orl.ts';

const plain = await createRecognizer({ binary: 'plain' });
const relaxed = await createRecognizer({ binary: 'relaxed' });
afterAll(() => Promise.all([plain.dispose(), relaxed.dispose()]));

test.for(ORL_PEOPLE)('they find the same face of person %i, and nearly the same embedding', async (person) => {
  const [ours] = await plain.recognize(orlPhoto(person, 2));
  const [theirs] = await relaxed.recognize(orlPhoto(person, 2));
  expect([theirs.box, theirs.landmarks]).toEqual([ours.box, ours.landmarks]);
  expect(theirs.embedding).not.toEqual(ours.embedding);
  expect(ours.embedding.reduce((sum, value, i) => sum + value * theirs.embedding[i], 0)).toBeGreaterThan(0.995);
});

test.for([
  ['plain', plain, relaxed],
  ['relaxed', relaxed, plain],
])('what the %s one learned, the other recognises', async ([binary, writer, reader]) => {
  expect(await writer.info()).toMatchObject({ binary });
  const [stranger, ...members] = ORL_PEOPLE.slice(0, 4);
  await writer.forgetAll();
  for (const person of members) {
    await writer.enroll(`person ${person}`, orlPhoto(person, 1));
    for (const photo of [2, 3, 4]) await writer.addUnlabeled(orlPhoto(person, photo));
  }
  expect((await writer.selfTrain()).learned).not.toEqual([]);

  await reader.import(await writer.export(), { replace: true });
  expect(await reader.people()).toEqual(await writer.people());
  for (const person of members) {
    expect(await reader.recognize(orlPhoto(person, 9))).toMatchObject([{ name: `person ${person}` }]);
  }
  expect(await reader.recognize(orlPhoto(stranger, 9))).toMatchObject([{ name: null }]);
});
