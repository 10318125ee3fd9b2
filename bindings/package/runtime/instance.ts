// One running WebAssembly module, and the only way to call into it.
import { disposedError, type ErrorCode, FamiliarError, reasonOf } from './errors.ts';

export interface Module {
  takeFailure(): { code: unknown; message: unknown } | undefined;
}

export type Glue<M> = (options: unknown) => Promise<M>;

/** Each recognizer and gallery has an instance of its own: they share no state, and `dispose` frees all memory. */
export class Instance<M extends Module> {
  #module: M | undefined;
  /** What every call fails with once the module is gone. */
  #refusal = disposedError;
  readonly #revocations: (() => void)[] = [];

  constructor(module: M) {
    this.#module = module;
  }

  static async start<M extends Module>(
    glue: Glue<M>,
    binary: WebAssembly.Module | Uint8Array<ArrayBuffer>,
  ): Promise<Instance<M>> {
    const compiled = binary instanceof Uint8Array ? await WebAssembly.compile(binary as BufferSource) : binary;
    const module = await new Promise<M>((resolve, reject) => {
      const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
        WebAssembly.instantiate(compiled, imports).then(receive).catch(reject);
      };
      glue({ instantiateWasm, throwOutOfMemory }).then(resolve, reject);
    });
    return new Instance(module);
  }

  /** Runs `work`, which makes one call into the module, and throws what the C++ failed with. */
  call<T>(work: (module: M) => T): T {
    const module = this.#module;
    if (!module) throw this.#refusal();
    let result: T;
    try {
      result = work(module);
    } catch (error) {
      throw this.#explain(error, module);
    }
    const failure = takeFailure(module);
    if (failure) throw failure;
    return result;
  }

  /**
   * A stand-in for a handle that is kept as long as the instance. A handle reaches its module's whole memory, which
   * would outlive `dispose` while the caller holds the disposed object. Use the stand-in only inside `call`.
   */
  own<Handle extends object>(handle: Handle): Handle {
    const { proxy, revoke } = Proxy.revocable(handle, {});
    this.#revocations.push(revoke);
    return proxy;
  }

  /** Refuses all further calls, because the module's memory can no longer be trusted. Returns the error to throw. */
  stop(cause: unknown): FamiliarError {
    const exhausted = cause instanceof FamiliarError ? cause.code === 'out-of-memory' : cause instanceof RangeError;
    const message = `This object stopped rather than risk a wrong result (${reasonOf(cause)}). Create a new one.`;
    this.dispose();
    this.#refusal = () => new FamiliarError(exhausted ? 'out-of-memory' : 'internal', message, { cause });
    return this.#refusal();
  }

  dispose(): void {
    this.#module = undefined;
    this.#refusal = disposedError;
    for (const revoke of this.#revocations.splice(0)) revoke();
  }

  #explain(error: unknown, module: M): FamiliarError {
    if (error instanceof FamiliarError) return error;
    // These come from converting an argument or from using the empty result of a failed call, both outside the C++.
    const inGlue = error instanceof TypeError || (error instanceof Error && error.name === 'BindingError');
    if (!inGlue) return this.stop(error);
    const message = `An argument has the wrong type: ${reasonOf(error)}.`;
    return takeFailure(module) ?? new FamiliarError('invalid-argument', message, { cause: error });
  }
}

function throwOutOfMemory(): never {
  throw new FamiliarError('out-of-memory', 'WebAssembly ran out of memory.');
}

function takeFailure(module: Module): FamiliarError | undefined {
  const failure = module.takeFailure();
  return failure && new FamiliarError(failure.code as ErrorCode, failure.message as string);
}
