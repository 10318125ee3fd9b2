// Bounds the memory that fitted models hold, so that callers never have to free one.
import type { MainModule, Model, Results, Rows } from '#wasm/classifiers.js';
import type { Instance } from '../runtime/instance.ts';

export type Toolbox = Instance<MainModule>;

/** Fits a model from inputs that it keeps, and gives the same model every time. */
export type Recipe = (module: MainModule) => Model | null;

const MOST_MODELS = 64;
const MOST_BYTES = 256 << 20;

/**
 * Keeps the models that were used last, and fits any other again when it is next needed. Finalizers could not do this:
 * they never run inside a loop over folds or parameters, which is where models pile up.
 */
export class Residents {
  readonly #toolbox: Toolbox;
  /** The least recently used first. */
  readonly #models = new Map<Recipe, Model>();

  constructor(toolbox: Toolbox) {
    this.#toolbox = toolbox;
  }

  /** Fits at once, so that bad data fails here. Returns the model's classifying function. */
  fit(recipe: Recipe): (probes: Rows) => Results {
    this.#use(recipe);
    return (probes) => {
      const model = this.#use(recipe);
      return this.#toolbox.call(() => model.classify(probes));
    };
  }

  clear(): void {
    this.#models.clear();
  }

  #use(recipe: Recipe): Model {
    const model = this.#models.get(recipe) ?? this.#admit(recipe);
    this.#models.delete(recipe);
    this.#models.set(recipe, model);
    return model;
  }

  #admit(recipe: Recipe): Model {
    for (const [oldest, model] of this.#models) {
      if (this.#models.size < MOST_MODELS && this.#toolbox.call((module) => module.bytesInUse()) < MOST_BYTES) break;
      this.#models.delete(oldest);
      model.delete();
    }
    return this.#toolbox.call(recipe)!;
  }
}
