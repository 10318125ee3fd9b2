// Keeps the people in memory and the people in a database the same, while other tabs change them too.
import { FamiliarError, reasonOf } from '../runtime/errors.ts';
import { Database, isQuotaError } from './database.ts';
import type { Change, Records } from './records.ts';

export class Mirror {
  readonly #records: Records;
  readonly #name: string;
  readonly #database: Database;
  readonly #channel: BroadcastChannel;
  /** The database's key for each person in memory. */
  #keys = new Map<string, string>();
  #revision: string | undefined;

  /** `onChange` is called when another tab changes the database. Memory follows at the next `catchUp` or `write`. */
  constructor(records: Records, name: string, onChange: () => void) {
    this.#records = records;
    this.#name = name;
    this.#database = new Database(name);
    this.#channel = this.#database.openChannel();
    this.#channel.onmessage = onChange;
  }

  catchUp(): Promise<void> {
    return this.#database.exclusively(() => this.#load());
  }

  /** Stages a change on top of all that other tabs have saved, saves it, and only then commits it in memory. */
  write<T>(stage: () => T | Promise<T>): Promise<T> {
    return this.#database.exclusively(async () => {
      await this.#load();
      return this.#records.apply(async () => {
        const result = await stage();
        await this.#save(this.#records.staged());
        return result;
      });
    });
  }

  close(): void {
    this.#channel.close();
  }

  async #load(): Promise<void> {
    const stored = await this.#database.transact('readonly', async (reading) => {
      const revision = await reading.objectStore('state').get('revision');
      if (revision !== undefined && revision === this.#revision) return undefined;
      const people = reading.objectStore('people');
      const keys = await people.getAllKeys();
      const known = new Set(this.#keys.values());
      const newKeys = keys.filter((key) => !known.has(key));
      const files = await (newKeys.length === keys.length
        ? people.getAll()
        : Promise.all(newKeys.map((key) => people.get(key))));
      return { revision, keys: new Set(keys), newKeys, files };
    });
    if (!stored) return;

    this.#keys = await this.#records.apply(() => {
      const keys = new Map<string, string>();
      for (const [name, key] of this.#keys) {
        if (stored.keys.has(key)) keys.set(name, key);
        else this.#records.stageRemoval(name);
      }
      stored.newKeys.forEach((key, index) => keys.set(this.#stageStored(stored.files[index], keys), key));
      return keys;
    });
    this.#revision = stored.revision;
  }

  /** Stages the one person of a stored file, who is not among those `taken`, and returns the name. */
  #stageStored(file: unknown, taken: Map<string, string>): string {
    try {
      const [name, ...others] = file instanceof Uint8Array ? this.#records.stageFile(file, { merge: false }) : [];
      if (name !== undefined && others.length === 0 && !taken.has(name)) return name;
      throw new FamiliarError('damaged-gallery', 'A record is not the one file of one person.');
    } catch (cause) {
      if (!(cause instanceof FamiliarError)) throw cause;
      const cure = 'It was left as it is: readStorage() gets its bytes, and deleteStorage() starts afresh.';
      throw new FamiliarError(cause.code, `Could not read the storage "${this.#name}". ${reasonOf(cause)}. ${cure}`);
    }
  }

  async #save(change: Change): Promise<void> {
    if (change.length === 0) return;
    // Other tabs are told first, so that they hear of it even if this one dies straight after saving.
    this.#channel.postMessage(null);
    const stamp = crypto.randomUUID();
    const added = change.flatMap(([name, file], place) => (file ? [{ name, file, key: `${stamp}/${place}` }] : []));
    const obsolete = change.flatMap(([name]) => this.#keys.get(name) ?? []);

    const saveAs = async (revision: string | undefined) => {
      await this.#database.transact('readwrite', async (writing) => {
        const [people, state] = [writing.objectStore('people'), writing.objectStore('state')];
        // The callbacks are async so that a request that throws leaves no other unawaited.
        await Promise.all([
          revision === undefined ? state.delete('revision') : state.put(revision, 'revision'),
          ...(obsolete.length === this.#keys.size ? [people.clear()] : obsolete.map(async (key) => people.delete(key))),
          ...added.map(async ({ file, key }) => people.put(file, key)),
        ]);
      });
      this.#revision = revision;
    };
    await saveAs(stamp).catch((error: unknown) => {
      if (!isQuotaError(error) || added.length > 0) throw error;
      // Forgetting must work when storage is full, and a transaction that only deletes needs no room.
      return saveAs(undefined);
    });

    for (const [name] of change) this.#keys.delete(name);
    for (const { name, key } of added) this.#keys.set(name, key);
  }
}
