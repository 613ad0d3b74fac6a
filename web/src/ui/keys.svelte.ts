import { untrack } from 'svelte';

export interface Binding {
  /** As `KeyboardEvent.key` has them, letters in lower case, after `Ctrl+` if that is held. The first is shown. */
  keys: string[];
  label: string;
  run: () => void;
  /** A binding that is off is still listed in the help. */
  off?: boolean;
}

/** A binding that is in a menu too. */
export interface Command extends Binding {
  /** For a switch. */
  isOn?: boolean;
}

let groups = $state.raw<(() => Binding[])[]>([]);

/** The bindings of whatever is on the page, the latest first. */
export const bindings = (): Binding[] => groups.toReversed().flatMap((group) => group());

export const bindingOf = (key: string): Binding | undefined =>
  bindings().find((binding) => !binding.off && binding.keys.includes(key));

/** Binds keys for as long as the calling component is there. */
export function useKeys(group: () => Binding[]): void {
  $effect(() => {
    groups = [...untrack(() => groups), group];
    return () => queueMicrotask(() => (groups = groups.filter((other) => other !== group)));
  });
}

const NAMES: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ' ': 'Space',
};

export const keyName = (key: string): string =>
  NAMES[key] ?? key.replace(/(^|\+)[a-z]$/, (end) => end.toUpperCase());

export function handleKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || isForTheFocus(event)) return;
  const plain = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const key = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? 'Shift+' : ''}${plain}` : plain;
  const binding = bindingOf(key);
  if (!binding) return;
  event.preventDefault();
  // A held key may step through moves, but must not answer card after card.
  if (!event.repeat || key.startsWith('Arrow')) binding.run();
}

export function isForTheFocus({ target, key }: KeyboardEvent): boolean {
  if (document.querySelector('dialog[open]')) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('input:read-write, textarea:read-write, select')) return true;
  if (key.startsWith('Arrow') && target.matches('input[type=radio], input[type=range]')) return true;
  // Only what was reached by Tab: a button that was merely clicked should not swallow Enter.
  return (
    (key === 'Enter' || key === ' ') &&
    target.matches(':is(a, button, summary, [type=checkbox])') &&
    cameByTab
  );
}

let cameByTab = false;
addEventListener('keydown', (event) => (cameByTab ||= event.key === 'Tab'), true);
addEventListener('pointerdown', () => (cameByTab = false), true);
