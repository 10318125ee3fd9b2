// Enrols a face with its thumbnail, and lets the visitor insist when the recognizer has doubts.
import type { ErrorCode, Face, ImageSource } from 'familiar-faces';
import { ask } from '../ui/dialog.ts';
import { showToast } from '../ui/notices.ts';
import { cutThumbnail, picture } from '../ui/pictures.ts';
import { codeOf, PROBLEMS } from '../ui/wording.ts';
import type { Roster } from './roster.ts';

export interface Portrait {
  /** What the recognizer is given. */
  source: ImageSource | Face;
  face: Face;
  thumbnail: ImageData | undefined;
}

/** The largest face of a photo or a frame. If there is none, the visitor is told. */
export async function findPortrait(roster: Roster, source: Blob | ImageBitmap): Promise<Portrait | undefined> {
  const [face] = await roster.recognizer.recognize(source);
  if (!face) {
    showToast('No face was found in that picture.');
    return undefined;
  }
  const image = await createImageBitmap(source);
  const thumbnail = cutThumbnail(image, image, face.box);
  image.close();
  return { source, face, thumbnail };
}

/** Resolves to false if the visitor backs out. */
export async function enroll(roster: Roster, name: string, portrait: Portrait, force = false): Promise<boolean> {
  const { source, face, thumbnail } = portrait;
  try {
    const id = await roster.recognizer.enroll(name, source, { force });
    if (thumbnail) roster.thumbnails.set(id, thumbnail);
  } catch (error) {
    const text = describeDoubt(codeOf(error), name, face);
    if (!text) throw error;
    const title = `Enrol this face as ${name}?`;
    const answer = await ask({ title, text, picture: picture(thumbnail), choices: { 'Enrol anyway': 'danger' } });
    return answer !== undefined && enroll(roster, name, portrait, true);
  }
  await roster.refresh();
  showToast(`${name} is enrolled.`);
  return true;
}

function describeDoubt(code: ErrorCode | undefined, name: string, face: Face): string | undefined {
  const problems = face.quality.problems;
  switch (code) {
    case 'several-faces':
      return 'There are several faces in the picture. This is the largest.';
    case 'low-quality':
      return ['A better picture would help.', ...problems.map((problem) => `${PROBLEMS[problem].label}.`)].join(' ');
    case 'already-enrolled':
      return `It is already enrolled as ${face.candidates.find((other) => other.name !== name)?.name ?? 'someone else'}.`;
    case 'different-person':
      return `It does not look like the ${name} who is already enrolled.`;
    default:
      return undefined;
  }
}
