/** The entry of an exported report: the app's views, answered from the data in the file. */
import { mount } from 'svelte';
import { report, type Snapshot } from '../backends/report';
import '../controls.css';
import { connect } from '../lib/backend';
import { speak, worded } from '../lib/words';
import type { Catalogue } from '../lib/types';
import '../theme.css';
import Report from './Report.svelte';

const catalogue = JSON.parse(document.getElementById('catalogue')?.textContent ?? '') as Catalogue;
speak(catalogue);
document.documentElement.lang = catalogue.locale;
const snapshot = worded(JSON.parse(document.getElementById('data')?.textContent ?? '') as Snapshot);
connect(report(snapshot));
mount(Report, { target: document.body, props: { snapshot } });
