// Keeps a small picture of each sample for exactly as long as the sample exists. The package itself keeps no pixels.
import type { SampleId } from 'familiar-faces';
import { type DBSchema, deleteDB, type IDBPDatabase, openDB } from 'idb';

const DATABASE = 'familiar-faces-demo';

interface Schema extends DBSchema {
  thumbnails: { key: SampleId; value: ImageData };
}
type Store = IDBPDatabase<Schema>;

/** The samples that exist now. */
export interface LiveSamples {
  inGallery: SampleId[];
  /** Their pictures stay in memory: these may be bystanders. */
  unlabeled: SampleId[];
}

export class Thumbnails {
  readonly #saving: boolean;
  readonly #pictures = new Map<SampleId, ImageData>();

  constructor(saving: boolean) {
    this.#saving = saving;
  }

  get(id: SampleId): ImageData | undefined {
    return this.#pictures.get(id);
  }

  set(id: SampleId, picture: ImageData): void {
    this.#pictures.set(id, picture);
  }

  /** Drops, saves and loads pictures to match the samples that `list` finds. */
  async match<T extends LiveSamples>(list: () => Promise<T>): Promise<T> {
    const store = this.#saving ? await openStore() : undefined;
    try {
      // Noted before the listing, so that the picture of a sample that arrives meanwhile is not taken for an orphan.
      const held = [...this.#pictures.keys()];
      const saved = new Set(await store?.getAllKeys('thumbnails'));
      const samples = await list();
      const live = new Set([...samples.inGallery, ...samples.unlabeled]);
      for (const id of held) if (!live.has(id)) this.#pictures.delete(id);
      if (store) await this.#matchStore(store, saved, new Set(samples.inGallery));
      return samples;
    } finally {
      store?.close();
    }
  }

  async #matchStore(store: Store, saved: Set<SampleId>, wanted: Set<SampleId>): Promise<void> {
    await Promise.all([...saved].filter((id) => !wanted.has(id)).map((id) => store.delete('thumbnails', id)));
    await Promise.all(
      [...wanted].map(async (id) => {
        const picture = this.get(id) ?? (saved.has(id) ? await store.get('thumbnails', id) : undefined);
        if (!picture) return;
        this.set(id, picture);
        // With the quota full the sample is safe without its picture, and the next change tries again.
        if (!saved.has(id)) await store.put('thumbnails', picture, id).catch(console.warn);
      }),
    );
  }
}

function openStore(): Promise<Store> {
  return openDB<Schema>(DATABASE, 1, { upgrade: (created) => created.createObjectStore('thumbnails') });
}

export function deleteSavedThumbnails(): Promise<void> {
  return deleteDB(DATABASE);
}
