// Takes files from the visitor, and gives files back.
import { byId, element } from './dom.ts';

/** Makes a button open the picker of a hidden file input. */
export function onFilesChosen(buttonId: string, inputId: string, use: (files: [File, ...File[]]) => unknown): void {
  const button = byId<HTMLButtonElement>(buttonId);
  const input = byId<HTMLInputElement>(inputId);
  button.disabled = false;
  button.onclick = () => input.click();
  input.onchange = () => {
    const [first, ...rest] = input.files ?? [];
    // Otherwise choosing the same file again would be no change.
    input.value = '';
    if (first) use([first, ...rest]);
  };
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
