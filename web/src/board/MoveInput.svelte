<!-- Moves by keyboard. While no move is wanted it keeps the focus, and lets the page's keys through. -->
<script lang="ts">
  import { useKeys } from '../ui/keys.svelte';
  import { movesMeant } from './typed';

  let { fen, onmove }: { fen: string; onmove?: (uci: string) => void } = $props();
  const id = $props.id();
  let input = $state<HTMLInputElement>();
  let text = $state('');
  let problem = $state('');

  useKeys(() => [
    { keys: ['m', '/'], label: 'Type a move (Esc leaves the field)', run: () => input?.focus() },
  ]);

  function onkeydown(event: KeyboardEvent): void {
    problem = '';
    if (event.key === 'Escape') {
      text = '';
      input?.blur();
    } else if (event.key === 'Enter' && onmove && text.trim()) {
      event.preventDefault();
      submit(onmove);
    }
  }

  function submit(play: (uci: string) => void): void {
    const [move, ...others] = movesMeant(fen, text);
    if (!move) {
      problem = `${text.trim()} is not a legal move here.`;
      input?.select();
    } else if (others.length) {
      problem = `Which one: ${[move, ...others].map(({ san }) => san).join(', ')}?`;
    } else {
      text = '';
      play(move.uci);
    }
  }
</script>

<div class="typed">
  <p {id} role="alert" class={{ 'for-screen-readers': !problem }}>{problem}</p>
  <input
    bind:this={input}
    bind:value={text}
    aria-label="Type a move"
    aria-describedby={id}
    aria-invalid={problem !== ''}
    placeholder="Type a move"
    readonly={!onmove}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    {onkeydown}
    onblur={() => (problem = '')}
  />
  <kbd class="soft">M</kbd>
</div>

<style>
  .typed {
    position: relative;
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 0;
  }

  input {
    width: 100%;
    font-size: var(--text-s);
  }

  input:read-only {
    border-color: var(--line);
  }

  kbd {
    position: absolute;
    right: var(--space-2);
    pointer-events: none;
  }

  p:not(.for-screen-readers) {
    position: absolute;
    bottom: calc(100% + var(--space-1));
    z-index: 1;
    width: max-content;
    max-width: 20rem;
    padding: var(--space-1) var(--space-3);
    border-radius: var(--radius-s);
    background: var(--bad-tint);
    color: var(--bad);
    font-size: var(--text-s);
  }

  @media (hover: none) {
    kbd {
      display: none;
    }
  }
</style>
