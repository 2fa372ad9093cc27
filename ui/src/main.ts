import '@fontsource-variable/inter';
import { mount } from 'svelte';
import App from './App.svelte';
import { desktop, isDesktop } from './backends/desktop';
import { served } from './backends/served';
import './controls.css';
import { connect } from './lib/backend';
import './theme.css';

connect(isDesktop ? desktop : served);
mount(App, { target: document.body });
