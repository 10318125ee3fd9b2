// The one way to change a gallery's people: writes run one at a time, and each happens in full or not at all.
import type { Gallery } from '#wasm/core.js';
import type { ExportOptions, ImportOptions, LearnerOptions } from '../gallery/types.ts';
import { check } from '../runtime/arguments.ts';
import type { Core } from '../runtime/core.ts';
import { disposedError, FamiliarError } from '../runtime/errors.ts';
import { decrypt, encrypt, isEncrypted } from './encryption.ts';
import { Mirror } from './mirror.ts';
import { Records } from './records.ts';

export interface LedgerOptions extends LearnerOptions {
  /** The identity of what made the vectors. */
  embedder: string;
}

/** An import holds the file, its records and the gallery that they join at once, in WebAssembly's 2 GB. */
const MAX_FILE_BYTES = 512 * 2 ** 20;

function checkFileSize(size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  throw new FamiliarError('limit-exceeded', `A gallery file may have at most ${MAX_FILE_BYTES} bytes, not ${size}.`);
}

export class Ledger {
  readonly #records: Records;
  readonly #mirror: Mirror | undefined;
  /** Settles when all jobs so far have. */
  #idle: Promise<unknown> = Promise.resolve();
  #catchUpQueued = false;
  #closed = false;

  private constructor(records: Records, storage: string | undefined) {
    this.#records = records;
    this.#mirror = storage === undefined ? undefined : new Mirror(records, storage, () => this.#followOtherTab());
  }

  /** `gallery` is empty. */
  static async open(core: Core, gallery: Gallery, { embedder, storage }: LedgerOptions): Promise<Ledger> {
    const ledger = new Ledger(new Records(core, gallery, embedder), storage);
    try {
      await ledger.#enqueue(async () => ledger.#mirror?.catchUp());
    } catch (error) {
      await ledger.close();
      throw error;
    }
    return ledger;
  }

  /** Runs `stage`, which stages a change in the gallery, and commits that. If it throws, nothing has changed. */
  write<T>(stage: () => T | Promise<T>): Promise<T> {
    return this.#enqueue(() => this.#commit(stage));
  }

  /** Reads memory alone, so it can still rescue a gallery whose storage has failed. */
  async export({ name, passphrase }: ExportOptions): Promise<Uint8Array<ArrayBuffer>> {
    check(passphrase !== '', 'passphrase', passphrase, 'a string that is not empty');
    const plain = await this.#enqueue(async () => this.#records.file(name));
    const file = passphrase === undefined ? plain : await encrypt(plain, passphrase);
    checkFileSize(file.length);
    return file;
  }

  async import(given: Uint8Array, { replace = false, passphrase }: ImportOptions): Promise<void> {
    checkFileSize(given.length);
    // The caller may reuse the buffer while this waits for its turn.
    const file = new Uint8Array(given);
    await this.#enqueue(async () => {
      const plain = isEncrypted(file) ? await decrypt(file, passphrase) : file;
      await this.#commit(() => {
        if (replace) this.#records.stageRemovalOfAll();
        this.#records.stageFile(plain, { merge: !replace });
      });
    });
  }

  /** Refuses further writes, and waits for those that have begun. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#idle;
    this.#mirror?.close();
  }

  async #enqueue<T>(job: () => Promise<T>): Promise<T> {
    if (this.#closed) throw disposedError();
    const result = this.#idle.then(job);
    this.#idle = Promise.allSettled([result]).then(() => {});
    return result;
  }

  #commit<T>(stage: () => T | Promise<T>): Promise<T> {
    return this.#mirror ? this.#mirror.write(stage) : this.#records.apply(stage);
  }

  #followOtherTab(): void {
    if (this.#catchUpQueued) return;
    this.#catchUpQueued = true;
    // Nobody waits for this. If it fails, the next write meets the same error and reports it.
    this.#enqueue(async () => {
      this.#catchUpQueued = false;
      await this.#mirror?.catchUp();
    }).catch(() => {});
  }
}
