/** The entry of an exported report: the app's views, answered from the data in the file. */
import { mount } from 'svelte';
import '../controls.css';
import { answerWith } from '../lib/backend';
import { speak } from '../lib/phrase';
import '../theme.css';
import Report from './Report.svelte';
import { answers, type Snapshot } from './answers';

const snapshot = JSON.parse(document.getElementById('data')?.textContent ?? '') as Snapshot;
speak(snapshot.phrases);
document.documentElement.lang = snapshot.phrases.locale;
answerWith(answers(snapshot));
mount(Report, { target: document.body, props: { snapshot } });
