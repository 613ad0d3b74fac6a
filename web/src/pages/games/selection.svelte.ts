import { SvelteSet } from 'svelte/reactivity';
import type { Search } from '../../library/search';

/** Some games picked one by one, or all that the search finds. */
export class Selection {
  readonly #picked = new SvelteSet<number>();
  isAll = $state(false);

  has(id: number): boolean {
    return this.isAll || this.#picked.has(id);
  }

  count(total: number): number {
    return this.isAll ? total : this.#picked.size;
  }

  /** Taking one out of "all" leaves the others that are in view. */
  set(ids: number[], isPicked: boolean, inView: number[]): void {
    if (this.isAll) for (const id of inView) this.#picked.add(id);
    this.isAll = false;
    for (const id of ids) this.#picked[isPicked ? 'add' : 'delete'](id);
  }

  clear(): void {
    this.isAll = false;
    this.#picked.clear();
  }

  within(search: Search): Search {
    return this.isAll ? search : { ...search, ids: [...this.#picked].join() };
  }
}
