// Finds and makes elements. Strings only ever become text, never markup.

type Child = Node | string | false | undefined;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element with the id "${id}".`);
  return found as T;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

/** Leaves the element alone if the text is the same, so that a screen reader does not repeat a live region. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Like `replaceChildren`, but leaves those that stay in place, with their focus and what was typed into them. */
export function setChildren(parent: HTMLElement, children: HTMLElement[]): void {
  const staying = new Set<Element>(children);
  for (const child of Array.from(parent.children)) if (!staying.has(child)) child.remove();
  children.forEach((child, index) => {
    const present = parent.children.item(index);
    if (present !== child) parent.insertBefore(child, present);
  });
}

/** Keeps one view for each item of a changing list: `sync` makes those that are new and drops those that are gone. */
export class KeyedViews<Item, Key, View> {
  readonly #keyOf: (item: Item) => Key;
  readonly #make: (item: Item) => View;
  #views = new Map<Key, View>();

  constructor(keyOf: (item: Item) => Key, make: (item: Item) => View) {
    this.#keyOf = keyOf;
    this.#make = make;
  }

  get(key: Key): View | undefined {
    return this.#views.get(key);
  }

  sync(items: Item[]): View[] {
    this.#views = new Map(items.map((item) => [this.#keyOf(item), this.get(this.#keyOf(item)) ?? this.#make(item)]));
    return [...this.#views.values()];
  }
}
