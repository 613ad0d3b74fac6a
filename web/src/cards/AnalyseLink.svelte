<script lang="ts">
  import { useKeys } from '../ui/keys.svelte';
  import { router } from '../ui/router.svelte';

  let { href }: { href: string } = $props();
  useKeys(() => [{ keys: ['a'], label: 'Analyse this position', run: () => router.go(href) }]);
</script>

<a class="button" {href}>Analyse <kbd aria-hidden="true">A</kbd></a>
