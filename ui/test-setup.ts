import { vi } from 'vitest';

// Node 20 has none, and a later one's would have the machine's language.
vi.stubGlobal('navigator', { language: 'en-GB' });
