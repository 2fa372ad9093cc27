import { vi } from 'vitest';

// Node 20 has none, and a later one's would have the machine's language.
vi.stubGlobal('navigator', { language: 'en-GB' });

const { speak } = await import('./src/lib/words');
const files = import.meta.glob('../locales/en/*.ftl', {
  query: '?raw',
  import: 'default',
  eager: true,
});
speak({ locale: 'en', source: Object.values(files).join('') });
