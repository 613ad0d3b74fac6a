<!-- What the engine makes of the moves that a card asks for. If the card is saved first, its doubt follows as a toast. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { messageOf } from '../../api/client';
  import { reports } from '../../api/feed.svelte';
  import type { GivenLine } from '../../api/schema';
  import Notice from '../../ui/Notice.svelte';
  import Spinner from '../../ui/Spinner.svelte';
  import { toasts } from '../../ui/toasts.svelte';

  let { line, isSaved }: { line: GivenLine; isSaved: () => boolean } = $props();
  let opinion = $state.raw<{ tone: 'good' | 'caution'; text: string }>();

  async function doubtOf(
    { start, lead_in, moves }: GivenLine,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    for (let count = 1; count <= moves.length; count += 2) {
      for await (const verdict of reports(
        'verdict',
        { start, moves: [...lead_in, ...moves.slice(0, count)] },
        signal,
      ))
        if (verdict.tone === 'bad')
          return `The engine disagrees: ${verdict.title}, and it prefers ${verdict.better}. ${verdict.explanation.text}`;
    }
    return undefined;
  }

  onMount(() => {
    const [abort, wasSaved] = [new AbortController(), isSaved];
    let isClosed = false;
    void doubtOf(line, abort.signal)
      .catch((error: unknown) => `The engine could not check it. ${messageOf(error)}`)
      .then((doubt) => {
        opinion = doubt ? { tone: 'caution', text: doubt } : { tone: 'good', text: 'The engine agrees.' };
        if (doubt && isClosed && wasSaved()) toasts.show({ text: doubt, isError: true });
      });
    return () => {
      isClosed = true;
      if (!wasSaved()) abort.abort();
    };
  });
</script>

{#if opinion}<Notice tone={opinion.tone}>{opinion.text}</Notice>{:else}<Spinner
    label="Asking the engine…"
  />{/if}
