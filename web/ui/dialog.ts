// Asks the visitor a question in a modal dialog.
import { element } from './dom.ts';

export interface Question<Choice extends string> {
  title: string;
  picture?: HTMLElement;
  text?: string;
  field?: { label: string; value?: string; secret?: boolean; optional?: boolean };
  /** Each button's label, and its style. The first is what Enter in the field chooses. */
  choices: Record<Choice, 'primary' | 'danger'>;
}

/** Resolves to undefined if the visitor cancels. */
export async function ask<Choice extends string>(
  question: Question<Choice>,
): Promise<{ choice: Choice; value: string } | undefined> {
  const { title, picture, text, field, choices } = question;
  const input = element('input', {
    type: field?.secret ? 'password' : 'text',
    value: field?.value ?? '',
    required: !field?.optional,
    autocomplete: 'off',
    ...(field?.secret ? {} : { pattern: '.*\\S.*' }),
  });
  const buttons = Object.entries<string>(choices).map(([value, className]) =>
    element('button', { value, className }, value),
  );
  const cancel = element(
    'button',
    { type: 'button' as const, autofocus: !field, onclick: () => dialog.close() },
    'Cancel',
  );
  const dialog = element(
    'dialog',
    { ariaLabel: title },
    element(
      'form',
      { method: 'dialog', className: 'stack' },
      picture,
      element('h2', {}, title),
      text !== undefined && element('p', {}, text),
      field && element('label', {}, field.label, input),
      element('div', { className: 'row' }, ...buttons, cancel),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  input.select();
  await new Promise((resolve) => (dialog.onclose = resolve));
  dialog.remove();
  if (!dialog.returnValue) return undefined;
  return { choice: dialog.returnValue as Choice, value: field?.secret ? input.value : input.value.trim() };
}
