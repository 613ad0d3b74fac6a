<script lang="ts">
  import Notice from './Notice.svelte';

  let { error, onretry }: { error: string; onretry: () => unknown } = $props();
</script>

<Notice tone="bad">{error} <button class="link" onclick={() => onretry()}>Try again</button></Notice>
