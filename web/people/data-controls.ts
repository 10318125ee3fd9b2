// Exports, imports and deletes the whole gallery.
import type { Roster } from '../gallery/roster.ts';
import { ask } from '../ui/dialog.ts';
import { byId } from '../ui/dom.ts';
import { download, onFilesChosen } from '../ui/files.ts';
import { showToast } from '../ui/notices.ts';
import { codeOf, count } from '../ui/wording.ts';

export function setUpDataControls(roster: Roster): void {
  byId<HTMLFieldSetElement>('data').disabled = false;
  byId('export').onclick = () => exportGallery(roster);
  onFilesChosen('import', 'import-file', async ([file]) => importGallery(roster, await file.arrayBuffer()));
  byId('delete-all').onclick = () => deleteEverything(roster);
}

async function exportGallery(roster: Roster): Promise<void> {
  if (roster.members.length === 0) return showToast('There is nobody to export.');
  const answer = await ask({
    title: `Export ${count(roster.members.length, 'person', 'people')}`,
    text: 'The file holds names and face vectors, but no pictures. It is still personal data.',
    field: { label: 'Passphrase to encrypt it (optional)', secret: true, optional: true },
    choices: { Export: 'primary' },
  });
  if (answer) download('people.faces', await roster.recognizer.export({ passphrase: answer.value || undefined }));
}

async function importGallery(roster: Roster, file: ArrayBuffer, passphrase?: string): Promise<void> {
  try {
    await roster.change((recognizer) => recognizer.import(file, { passphrase }));
    showToast(`Imported. The gallery now has ${count(roster.members.length, 'person', 'people')}.`);
  } catch (error) {
    if (codeOf(error) !== 'wrong-passphrase') throw error;
    const answer = await ask({
      title: passphrase === undefined ? 'This file is encrypted' : 'That passphrase did not open the file',
      field: { label: 'Passphrase', secret: true },
      choices: { Import: 'primary' },
    });
    if (answer) await importGallery(roster, file, answer.value);
  }
}

async function deleteEverything(roster: Roster): Promise<void> {
  const answer = await ask({
    title: 'Delete everything?',
    text: 'Every name, face and thumbnail is deleted from this browser, and the camera turns off. This cannot be undone.',
    choices: { 'Delete everything': 'danger' },
  });
  if (!answer) return;
  await roster.wipe();
  showToast('Everything is deleted.');
}
