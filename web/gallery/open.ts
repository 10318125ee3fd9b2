// Opens the visitor's saved gallery, or goes on in memory when the browser's storage fails.
import type { Recognizer } from 'familiar-faces';
import { createRecognizer, deleteStorage, readStorage } from 'familiar-faces/worker';
import { ask } from '../ui/dialog.ts';
import { showBanner } from '../ui/notices.ts';
import { codeOf, count } from '../ui/wording.ts';
import { deleteSavedThumbnails } from './thumbnails.ts';

const STORAGE = 'demo';

export interface OpenGallery {
  recognizer: Recognizer;
  /** Whether changes are saved. */
  saved: boolean;
  /** Empties the gallery, and any storage that could not be opened. */
  deleteAll: () => Promise<void>;
}

export async function openGallery(): Promise<OpenGallery> {
  try {
    const recognizer = await createRecognizer({ storage: STORAGE });
    return { recognizer, saved: true, deleteAll: () => recognizer.forgetAll() };
  } catch (error) {
    switch (codeOf(error)) {
      case 'storage-blocked':
      case 'storage-full':
        return openUnsaved();
      case 'damaged-gallery':
      case 'newer-gallery':
      case 'wrong-embedder':
        return openRescued();
      default:
        throw error;
    }
  }
}

async function openUnsaved(): Promise<OpenGallery> {
  const recognizer = await createRecognizer();
  showBanner('This browser lets the page save nothing. People last until you close the tab, unless you export them.');
  return { recognizer, saved: false, deleteAll: () => recognizer.forgetAll() };
}

/** Loads into memory whoever can still be read, and leaves the storage as it is until the visitor decides. */
async function openRescued(): Promise<OpenGallery> {
  const recognizer = await createRecognizer();
  const imports = await Promise.allSettled((await readStorage(STORAGE)).map((file) => recognizer.import(file)));
  const lost = imports.filter(({ status }) => status === 'rejected').length;
  offerRepair(recognizer, count(lost, 'saved person', 'saved people'));
  const deleteAll = async () => {
    await Promise.all([recognizer.forgetAll(), deleteStorage(STORAGE), deleteSavedThumbnails()]);
    location.reload();
  };
  return { recognizer, saved: false, deleteAll };
}

function offerRepair(rescued: Recognizer, lost: string): void {
  showBanner(`${lost} could not be read. Nothing was deleted, but changes are not being saved.`, {
    Repair: async () => {
      const text = `This deletes the ${lost} that could not be read, and saves everyone who is shown now.`;
      const answer = await ask({ title: 'Repair the storage?', text, choices: { Repair: 'danger' } });
      if (!answer) return offerRepair(rescued, lost);
      const file = await rescued.export();
      await deleteStorage(STORAGE);
      await (await createRecognizer({ storage: STORAGE })).import(file);
      location.reload();
    },
  });
}
