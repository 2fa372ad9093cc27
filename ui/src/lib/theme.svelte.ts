import { MediaQuery } from 'svelte/reactivity';
import type { Theme } from './types';

/** Keeps the page in the chosen theme, or in the system's. */
export function applyTheme(chosen: () => Theme): void {
  const systemIsDark = new MediaQuery('prefers-color-scheme: dark');
  $effect(() => {
    const system = systemIsDark.current ? 'dark' : 'light';
    document.documentElement.dataset.theme = chosen() === 'system' ? system : chosen();
  });
}
