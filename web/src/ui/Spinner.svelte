<!-- Appears only after a moment, so that a quick answer does not flicker. -->
<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';

  let { label = 'Loading…' }: { label?: string } = $props();
</script>

<p class="spinner soft" role="status"><span><LoaderCircle /></span>{label}</p>

<style>
  .spinner {
    display: flex;
    gap: var(--space-2);
    align-items: center;
    animation: appear 0s 250ms backwards;
  }

  span {
    display: flex;
  }

  @media (prefers-reduced-motion: no-preference) {
    span {
      animation: turn 1s linear infinite;
    }
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }

  @keyframes turn {
    to {
      rotate: 1turn;
    }
  }
</style>
