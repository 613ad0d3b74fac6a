// The browser restores a page's scroll at once, when a page that fetches its content is still too short for it.

const PATIENCE_MS = 2000;

export function noteScroll(): void {
  history.replaceState(scrollY, '');
}

export function restoreScroll(): void {
  const [top, address]: [unknown, string] = [history.state, location.href];
  if (typeof top !== 'number' || top === 0) return;
  const until = performance.now() + PATIENCE_MS;
  requestAnimationFrame(function attempt(now: number): void {
    if (location.href !== address || now > until) return;
    if (document.documentElement.scrollHeight - innerHeight >= top - 1) scrollTo(0, top);
    else requestAnimationFrame(attempt);
  });
}
