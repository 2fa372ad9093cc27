/** The desktop window. This is the only file that knows about Tauri. */
import { invoke, isTauri, type InvokeArgs } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';
import { Failure, type Backend } from '../lib/backend';
import type { Event, Fault } from '../lib/types';

function command<T>(name: string, args: InvokeArgs): Promise<T> {
  return invoke<T>(name, args).catch((fault: Fault | string) => {
    throw new Failure(typeof fault === 'string' ? { code: 'bug', message: fault } : fault);
  });
}

export const isDesktop = isTauri();

export const desktop: Backend = {
  ask: (name, args) => command('call', { name, json: JSON.stringify(args) }),
  listen: (handle) => void listen<Event>('event', ({ payload }) => handle(payload)),
  copy: async (text) => command('copy', { text: await text }),
  save: async (name, content) =>
    command('save', { name, bytes: [...new Uint8Array(await content.arrayBuffer())] }),
  pickFolder: () => command('pick_folder', {}),
  choose: (transcript) => void command('choose', { transcript }),
};
