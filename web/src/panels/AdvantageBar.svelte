<!-- White's share grows from White's side of the board. Between two evaluations it stays put, without a number. -->
<script lang="ts">
  import type { Color } from 'chessops/types';
  import type { Evaluation } from '../api/schema';

  let { evaluation, orientation }: { evaluation?: Evaluation | null; orientation: Color } = $props();
  let last = 0;
  const pawns = $derived.by(() => (last = evaluation?.pawns ?? last));
  const text = $derived(
    evaluation && Math.abs(pawns) === 10 ? evaluation.text.replace(/\d+\.\d/, '10') : evaluation?.text,
  );
</script>

<div
  class={['bar', orientation]}
  role="meter"
  aria-label="Advantage"
  aria-valuemin={-10}
  aria-valuemax={10}
  aria-valuenow={pawns}
  aria-valuetext={text}
>
  <div class="share" style:scale="1 {0.5 + pawns / 20}"></div>
  <span class={['figures', pawns < 0 ? 'behind' : 'ahead']}>{text}</span>
</div>

<style>
  .bar {
    position: relative;
    display: flex;
    flex-direction: column-reverse;
    height: 100%;
    overflow: hidden;
    border-radius: var(--radius-s);
    background: var(--side-black);
    box-shadow: 0 0 0 1px var(--line-strong);
  }

  .black {
    flex-direction: column;
  }

  .share {
    position: absolute;
    inset: 0;
    background: var(--side-white);
    transform-origin: bottom;
    transition: scale calc(4 * var(--quick));
  }

  .black .share {
    transform-origin: top;
  }

  .bar::after {
    position: absolute;
    inset: 50% 0 auto;
    border-top: 1px solid var(--accent);
    content: '';
  }

  span {
    position: relative;
    padding-block: var(--space-1);
    color: var(--side-black);
    font-size: 0.65rem;
    font-weight: 650;
    letter-spacing: -0.04em;
    text-align: center;
    white-space: nowrap;
  }

  .behind {
    margin-bottom: auto;
    color: var(--side-white);
  }

  .black .behind {
    margin-block: auto 0;
  }
</style>
