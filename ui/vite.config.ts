import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The served page lies below its token.
  base: './',
  plugins: [svelte({ configFile: false })],
  // The content security policy allows no inlined fonts.
  build: { target: 'safari16.4', assetsInlineLimit: 0, cssCodeSplit: false },
  server: { strictPort: true, fs: { allow: ['.', '../locales', '../src-tauri/icons'] } },
  test: { setupFiles: 'test-setup.ts' },
});
