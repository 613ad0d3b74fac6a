import '@fontsource-variable/inter/wght.css';
import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import { mount } from 'svelte';
import { activity } from './api/activity.svelte';
import { settings } from './api/settings.svelte';
import App from './shell/App.svelte';

// Before the first paint, so that the chosen theme does not flash. If it fails, the page says so.
await settings.start().catch(() => undefined);
activity.watch();
mount(App, { target: document.body });
