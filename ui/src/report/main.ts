/** The entry of an exported report: the app's views, answered from the data in the file. */
import { mount } from 'svelte';
import { report, type Snapshot } from '../backends/report';
import '../controls.css';
import { connect } from '../lib/backend';
import { speak } from '../lib/phrase';
import type { Phrases } from '../lib/types';
import '../theme.css';
import Report from './Report.svelte';

const snapshot = JSON.parse(document.getElementById('data')?.textContent ?? '') as Snapshot;
const phrases = JSON.parse(document.getElementById('phrases')?.textContent ?? '') as Phrases;
speak(phrases);
document.documentElement.lang = phrases.locale;
connect(report(snapshot));
mount(Report, { target: document.body, props: { snapshot } });
