import '@fontsource-variable/inter';
import { mount } from 'svelte';
import App from './App.svelte';
import './controls.css';
import './theme.css';

mount(App, { target: document.body });
