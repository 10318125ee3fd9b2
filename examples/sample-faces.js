// Enrols eight people from one photo each, self-trains on unlabelled photos, and tests on photos that it never saw.
// The faces are the ORL set, by AT&T Laboratories Cambridge.
import { createRecognizer } from 'familiar-faces';
import { ORL_PEOPLE, orlPhoto } from '../tools/orl.ts';

const members = ORL_PEOPLE.slice(0, 8);
const faces = await createRecognizer();

async function test() {
  const tally = { 'members named': 0, 'members missed': 0, 'wrong names': 0, 'strangers unnamed': 0 };
  let scores = 0;
  for (const person of ORL_PEOPLE) {
    for (const photo of [8, 9, 10]) {
      const [face] = await faces.recognize(orlPhoto(person, photo));
      if (face?.name) tally[face.name === `Person ${person}` ? 'members named' : 'wrong names']++;
      else tally[members.includes(person) ? 'members missed' : 'strangers unnamed']++;
      scores += face?.candidates.find(({ name }) => name === `Person ${person}`)?.score ?? 0;
    }
  }
  return { ...tally, "members' mean score": Number((scores / (3 * members.length)).toFixed(2)) };
}

for (const person of members) await faces.enroll(`Person ${person}`, orlPhoto(person, 1));
const before = await test();

for (const person of ORL_PEOPLE) {
  for (const photo of [2, 3, 4, 5, 6, 7]) await faces.addUnlabeled(orlPhoto(person, photo));
}
const { learned, refused } = await faces.selfTrain();
console.log(`Self-training learned ${learned.length} unlabelled faces and refused ${refused.length}.`);

console.table({ 'one photo': before, 'self-trained': await test() });
await faces.dispose();
