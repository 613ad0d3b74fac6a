import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

// `npm run dev` serves the page with live reload, and passes its calls to a running Hindsight.
const hindsight = process.env.HINDSIGHT_URL ?? 'http://127.0.0.1:5000';

export default defineConfig({
  plugins: [svelte({ configFile: false })],
  build: {
    // The content security policy allows no inlined fonts.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
  server: { fs: { allow: ['.', '../docs/guide'] }, proxy: { '/api': { target: hindsight } } },
});
