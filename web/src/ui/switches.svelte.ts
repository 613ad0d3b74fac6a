/** Which parts of a view are on. This browser remembers them, since a phone and a desk want different ones. */
export class Switches<Name extends string> {
  #on = $state.raw<string[]>([]);
  readonly #view: string;

  constructor(view: string, usual: Name[]) {
    this.#view = view;
    this.#on = localStorage.getItem(view)?.split(' ') ?? usual;
  }

  has(name: Name): boolean {
    return this.#on.includes(name);
  }

  toggle(name: Name): void {
    this.#on = this.has(name) ? this.#on.filter((other) => other !== name) : [...this.#on, name];
    localStorage.setItem(this.#view, this.#on.join(' '));
  }
}
