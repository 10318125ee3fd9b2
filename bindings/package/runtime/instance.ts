// One running WebAssembly module, and the only way to call into it.
import { type ErrorCode, FamiliarError } from './errors.ts';

interface Module {
  takeFailure(): { code: unknown; message: unknown } | undefined;
}

/** Each recognizer and gallery has an instance of its own: they share no state, and `dispose` frees all memory. */
export class Instance<M extends Module> {
  #module: M | undefined;

  constructor(module: M) {
    this.#module = module;
  }

  static async start<M extends Module>(
    glue: (options: unknown) => Promise<M>,
    binary: Uint8Array<ArrayBuffer>,
  ): Promise<Instance<M>> {
    const compiled = await WebAssembly.compile(binary);
    const module = await new Promise<M>((resolve, reject) => {
      const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
        WebAssembly.instantiate(compiled, imports).then(receive).catch(reject);
      };
      glue({ instantiateWasm }).then(resolve, reject);
    });
    return new Instance(module);
  }

  /** Runs `work`, which makes one call into the module, and throws what the C++ failed with. */
  call<T>(work: (module: M) => T): T {
    if (!this.#module) throw new FamiliarError('disposed', 'This object was disposed. Create a new one.');
    const result = work(this.#module);
    const failure = this.#module.takeFailure();
    if (failure) throw new FamiliarError(failure.code as ErrorCode, failure.message as string);
    return result;
  }

  dispose(): void {
    this.#module = undefined;
  }
}
