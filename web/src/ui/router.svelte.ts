import { queryOf } from './query';
import { noteScroll, restoreScroll } from './scroll';

type Params = Record<string, string | number | undefined>;

/** Browsers limit how often an address may change, and a held arrow key would pass that limit. */
const SOON_MS = 300;

/** The address in the browser's bar. Every view has one, so that reload and Back work. */
class Router {
  path = $state(location.pathname);
  #search = $state(location.search);

  constructor() {
    addEventListener('popstate', () => {
      this.#read();
      restoreScroll();
    });
    addEventListener('click', (event) => this.#followLink(event));
  }

  param(name: string): string | undefined {
    return new URLSearchParams(this.#search).get(name) ?? undefined;
  }

  /** Undefined for any other value. */
  oneOf<T extends string>(name: string, values: readonly T[]): T | undefined {
    return values.find((value) => value === this.param(name));
  }

  list(name: string): string[] {
    return this.param(name)?.split('-') ?? [];
  }

  /** Where the page of a long list starts. */
  get offset(): number {
    return Number(this.param('offset') ?? 0);
  }

  go(address: string, { replace = false } = {}): void {
    if (!replace) noteScroll();
    history[replace ? 'replaceState' : 'pushState'](null, '', address);
    if (location.pathname !== this.path) scrollTo(0, 0);
    this.#read();
  }

  /** In a tab that has been nowhere else, it goes to `otherwise`. */
  back(otherwise: string): void {
    if (history.length > 1) history.back();
    else this.go(otherwise);
  }

  /** Changes the query in place; an empty value removes its name. */
  setParams(changes: Params): void {
    const params = { ...Object.fromEntries(new URLSearchParams(this.#search)), ...changes };
    this.go(this.path + queryOf(params), { replace: true });
  }

  /** For an effect to return: it gives the way to call the change off. */
  setParamsSoon(changes: Params): () => void {
    const timer = setTimeout(() => this.setParams(changes), SOON_MS);
    return () => clearTimeout(timer);
  }

  #read(): void {
    [this.path, this.#search] = [location.pathname, location.search];
  }

  #followLink(event: MouseEvent): void {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const wantsNewTab = event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey;
    if (
      !link ||
      wantsNewTab ||
      link.target ||
      link.hasAttribute('download') ||
      link.origin !== location.origin
    )
      return;
    event.preventDefault();
    this.go(link.pathname + link.search + link.hash);
  }
}

export const router = new Router();
