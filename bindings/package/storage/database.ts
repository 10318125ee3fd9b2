// The IndexedDB database behind the `storage` option, and the lock and the channel that its tabs share.
import { type DBSchema, deleteDB, type IDBPTransaction, openDB } from 'idb';
import { check } from '../runtime/arguments.ts';
import { FamiliarError, reasonOf } from '../runtime/errors.ts';

interface Schema extends DBSchema {
  /** A gallery file for each person. A changed person gets a key that was never used, so the keys alone show what changed. */
  people: { key: string; value: Uint8Array };
  /** A random `revision`, new with each change: while it is the same, so are the keys. It may be missing. */
  state: { key: 'revision'; value: string };
}

/** @internal */
export type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, ['people', 'state'], Mode>;

/** @internal Its methods fail with the browser's own errors, which `exclusively` explains. */
export class Database {
  /** Names the database, the lock and the channel. */
  readonly #id: string;

  constructor(name: string) {
    check(typeof name === 'string' && name !== '', 'storage', name, 'a name that is not empty');
    if (!('indexedDB' in globalThis) && !globalThis.location) {
      throw new FamiliarError('unsupported', 'Storage needs IndexedDB. In Node, save what export() gives to a file.');
    }
    if (!navigator.locks) {
      throw new FamiliarError(
        'storage-blocked',
        'Storage needs Web Locks, which a page has only on https or localhost.',
      );
    }
    this.#id = `familiar-faces:${name}`;
  }

  /** Runs `work` while no other tab or worker uses this database. */
  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await navigator.locks.request(this.#id, work);
    } catch (cause) {
      if (cause instanceof FamiliarError) throw cause;
      if (isQuotaError(cause)) {
        throw new FamiliarError('storage-full', "This site's storage is full, so nothing was changed.", { cause });
      }
      const message = `The browser refused storage (${reasonOf(cause)}), so nothing was changed.`;
      throw new FamiliarError('storage-blocked', message, { cause });
    }
  }

  /**
   * Runs `work` as one transaction, and resolves when that is on the disk. Each has a connection of its own, because
   * browsers drop idle ones, and an open one would keep another tab from deleting the database.
   */
  async transact<Mode extends 'readonly' | 'readwrite', T>(
    mode: Mode,
    work: (transaction: Transaction<Mode>) => Promise<T>,
  ): Promise<T> {
    const connection = await openDB<Schema>(this.#id, 1, {
      upgrade(created) {
        created.createObjectStore('people');
        created.createObjectStore('state');
      },
    });
    try {
      const transaction = connection.transaction(['people', 'state'] as ['people', 'state'], mode, {
        durability: 'strict',
      });
      const working = work(transaction);
      // A request that fails aborts the transaction, but one that throws would let the others commit.
      working.catch(() => transaction.abort()).catch(() => {});
      const [result] = await Promise.all([working, transaction.done]);
      return result;
    } finally {
      connection.close();
    }
  }

  /** A message on it says that a change is under way. Whoever then waits for the lock sees how that ended. */
  openChannel(): BroadcastChannel {
    return new BroadcastChannel(this.#id);
  }

  async delete(): Promise<void> {
    const channel = this.openChannel();
    channel.postMessage(null);
    channel.close();
    await deleteDB(this.#id);
  }
}

/** @internal */
export function isQuotaError(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}

/**
 * What the storage of this name holds, unchecked: a gallery file for each person. After `damaged-gallery`, keep these,
 * call `deleteStorage`, and `import` each one that still opens.
 */
export async function readStorage(name: string): Promise<Uint8Array[]> {
  const database = new Database(name);
  return database.exclusively(() => database.transact('readonly', (reading) => reading.objectStore('people').getAll()));
}

/** Deletes the storage of this name, whatever it holds. Galleries that have it open become empty. */
export async function deleteStorage(name: string): Promise<void> {
  const database = new Database(name);
  return database.exclusively(() => database.delete());
}
