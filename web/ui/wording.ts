// Puts the package's codes into a visitor's words.
import type { Decision, ErrorCode, FamiliarError, QualityProblem, RefusalReason } from 'familiar-faces';

export const PROBLEMS: Record<QualityProblem, { label: string; advice: string }> = {
  'too-small': { label: 'Too small', advice: 'Come a little closer.' },
  'too-dark': { label: 'Too dark', advice: 'Face a window or a lamp.' },
  'too-bright': { label: 'Too bright', advice: 'Turn away from the light.' },
  blurry: { label: 'Blurry', advice: 'Hold still for a moment.' },
  'turned-away': { label: 'Turned away', advice: 'Look straight at the camera.' },
  'cut-off': { label: 'Cut off', advice: 'Move towards the middle.' },
};

export const REFUSALS: Record<RefusalReason, string> = {
  'low-quality': 'Too poor a picture',
  'low-score': 'Not alike enough',
  ambiguous: 'Could be someone else',
  unanchored: 'Too far from the enrolled photo',
  inconsistent: 'The evidence disagrees',
  rejected: 'You rejected it',
  redundant: 'Nothing new in it',
};

const UNNAMED = { uncertain: 'Not sure', unknown: 'Unknown', 'low-quality': 'Too poor to tell' };

export function verdict({ name, status }: Decision): string {
  return status === 'match' ? (name ?? '') : UNNAMED[status];
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}

export function codeOf(error: unknown): ErrorCode | undefined {
  return (error as Partial<FamiliarError> | undefined)?.code;
}
