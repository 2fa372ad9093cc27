// Written by `ctxscope hook install`, and removed by `ctxscope hook uninstall`.
import { execFile } from 'node:child_process';

const program = 'PROGRAM';
const agent = 'AGENT';

// Never fails: without an answer the agent goes on as it would have without ctxscope.
function run(words, input = {}) {
  return new Promise((resolve) => {
    const options = { timeout: 60_000, windowsHide: true };
    const child = execFile(program, words, options, (_error, output) => {
      try {
        resolve(JSON.parse(output));
      } catch {
        resolve({});
      }
    });
    child.stdin?.on('error', () => resolve({}));
    child.stdin?.end(JSON.stringify(input));
  });
}

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- the part below uses it
function ask(event, input) {
  return run(['hook', '--agent', agent], { hook_event_name: event, ...input });
}
