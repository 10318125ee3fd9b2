// Compares the embeddings of the two binaries.
import { createRecognizer } from 'familiar-faces';
import { centerFace, pixelsOf } from '../support/club.js';
import { figure, heading, median } from '../support/report.js';

/** `rows` have the faces that `recognizer` found. Every fifth photo goes through the other binary too. */
export async function measureAgreement(recognizer, rows) {
  const other = await createRecognizer({ binary: (await recognizer.info()).binary === 'plain' ? 'relaxed' : 'plain' });
  const cosines = [];
  for (const { path, face } of rows.filter((row, index) => row.face && index % 5 === 0)) {
    const pixels = await pixelsOf(path);
    const { embedding } = centerFace(await other.recognize(pixels), pixels);
    cosines.push(embedding.reduce((sum, value, index) => sum + value * face.embedding[index], 0));
  }
  await other.dispose();
  heading(`Cosine between the plain and the relaxed binary's embeddings, on ${cosines.length} photos`);
  figure('Median', median(cosines), { digits: 4 });
  figure('Least', Math.min(...cosines), { digits: 4, atLeast: 0.995 });
}
