// Decides what to tell someone in front of the camera.
import type { Face } from 'familiar-faces';
import { PROBLEMS } from '../ui/wording.ts';

export interface Guidance {
  tone: 'neutral' | 'good' | 'warning';
  text: string;
}

/** A face that is narrower than this share of the largest is in the background. */
const COMPARABLE = 0.6;

/** `typed` is the name in the form. */
export function guide([face, next]: Face[], typed: string, learning: boolean): Guidance {
  if (!face) return { tone: 'neutral', text: 'No face in view. Look at the camera.' };
  const several = next !== undefined && next.box.width > COMPARABLE * face.box.width;
  if (face.name !== null && typed === '') {
    const hint = learning ? 'Turn your head slowly, or change the light, and watch it learn.' : 'Learning is off.';
    return {
      tone: 'good',
      text: several ? 'Several faces, each followed on its own.' : `Hello, ${face.name}. ${hint}`,
    };
  }
  if (several) return { tone: 'warning', text: 'Several faces. Enrol one person at a time.' };
  if (face.name !== null && face.name !== typed) {
    return { tone: 'warning', text: `Already enrolled as ${face.name}.` };
  }
  const [problem] = face.quality.problems;
  if (problem) return { tone: 'warning', text: `${PROBLEMS[problem].label}. ${PROBLEMS[problem].advice}` };
  return { tone: 'good', text: typed === '' ? 'That is a good view. Type a name to enrol it.' : 'Ready to enrol.' };
}
