/** The address in the browser's bar. Every view has one, so that reload and Back work. */
class Router {
  path = $state(location.pathname);
  #search = $state(location.search);

  constructor() {
    addEventListener('popstate', () => this.#read());
    addEventListener('click', (event) => this.#followLink(event));
  }

  param(name: string): string | undefined {
    return new URLSearchParams(this.#search).get(name) ?? undefined;
  }

  go(address: string, { replace = false } = {}): void {
    history[replace ? 'replaceState' : 'pushState'](null, '', address);
    if (location.pathname !== this.path) scrollTo(0, 0);
    this.#read();
  }

  /** Changes the query in place; an empty value removes its name. */
  setParams(changes: Record<string, string | number | undefined>): void {
    const params = { ...Object.fromEntries(new URLSearchParams(this.#search)), ...changes };
    const kept = Object.entries(params).filter(([, value]) => value !== undefined && value !== '');
    const query = new URLSearchParams(kept.map(([name, value]) => [name, String(value)])).toString();
    this.go(query ? `${this.path}?${query}` : this.path, { replace: true });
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
    this.go(link.pathname + link.search);
  }
}

export const router = new Router();
