/** Most of the page's code. It is loaded once the list of sessions is on screen. */
export { default as Memory } from '../memory/Memory.svelte';
export { default as Overview } from '../overview/Overview.svelte';
export { default as Rules } from '../rules/Rules.svelte';
export { default as Session } from '../session/Session.svelte';
