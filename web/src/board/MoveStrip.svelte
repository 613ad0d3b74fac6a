<!-- The moves of a reel from the last one before its question, to click on. -->
<script lang="ts">
  import MoveButtons from './MoveButtons.svelte';
  import type { Reel } from './reel.svelte';

  let { reel }: { reel: Reel } = $props();
  const question = $derived(reel.scene?.question_at ?? 0);
</script>

<MoveButtons
  frames={reel.frames}
  first={Math.max(1, question)}
  cursor={reel.cursor}
  isFaint={(index) => index <= question}
  onchoose={(index) => reel.go(index)}
/>
