/* global agent, ask, run */
const awaitingBrief = new Set();

async function noteFor(event, id, cwd) {
  const { text, more } = await ask(event, { session_id: id, cwd });
  awaitingBrief[more ? 'add' : 'delete'](id);
  return text;
}

// Adds a rule for each guarded command that asks, and returns those commands. The last rule that fits
// counts, so none is added where it could undo a `deny` of the user's, or be undone by an agent's rule.
async function addRules(config, directory) {
  const { guards = [] } = await run(['guard', 'list', '--json', '--project', directory]);
  const asking = guards.filter((one) => one.agent === agent && one.kind === 'command' && one.ask);
  const { permission = {} } = config;
  const bash = typeof permission.bash === 'string' ? { '*': permission.bash } : permission.bash;
  const isSafe =
    typeof permission === 'object' &&
    !('*' in permission) &&
    !Object.values(bash ?? {}).includes('deny') &&
    !Object.values(config.agent ?? {}).some((one) => one.permission?.bash ?? one.permission?.['*']);
  const commands = asking.map((one) => one.pattern).filter((words) => !bash?.[`${words} *`]);
  if (!isSafe || !commands.length) return [];
  const rules = Object.fromEntries(commands.map((words) => [`${words} *`, 'ask']));
  config.permission = { ...permission, bash: { ...bash, ...rules } };
  return commands;
}

// OpenCode 1.
function server({ client, directory }) {
  let asks_about = [];

  // The notes that OpenCode does not wait for. If the user writes first, the note goes with their message.
  const coming = new Map();

  const putBack = async (event, id) => store(await noteFor(event, id, directory), id);

  async function store(text, id) {
    if (!text) return;
    // A message that names no agent and model would switch the session to the usual ones.
    const { data = [] } = await client.session.messages({ path: { id }, query: { limit: 50 } });
    const { agent, model } = data.findLast(({ info }) => info.role === 'user')?.info ?? {};
    const body = { noReply: true, agent, model, parts: [{ type: 'text', text, synthetic: true }] };
    await client.session.prompt({ path: { id }, body });
  }

  return {
    async config(config) {
      asks_about = await addRules(config, directory);
    },
    async 'experimental.session.compacting'({ sessionID }, { context }) {
      const { text } = await ask('BeforeSummary', { session_id: sessionID, cwd: directory });
      if (text) context.push(text);
    },
    'experimental.compaction.autocontinue': ({ sessionID }) => putBack('Summarised', sessionID),
    async event({ event }) {
      if (event.type !== 'session.compacted') return;
      const id = event.properties.sessionID;
      coming.set(id, noteFor('Summarised', id, directory));
      const text = await coming.get(id);
      if (coming.delete(id)) await store(text, id);
    },
    async 'chat.message'({ sessionID }, { message, parts }) {
      if (parts.every((part) => part.synthetic)) return;
      const note = coming.get(sessionID);
      coming.delete(sessionID);
      const text = await (note ??
        (awaitingBrief.has(sessionID) && noteFor('Prompt', sessionID, directory)));
      // Parts are kept in the order of their ids.
      const place = { id: `${parts.at(-1).id}0`, messageID: message.id, sessionID };
      if (text) parts.push({ ...place, type: 'text', text, synthetic: true });
    },
    async 'tool.execute.before'({ sessionID, tool }, { args }) {
      const call = { session_id: sessionID, cwd: directory, tool_name: tool, tool_input: args };
      const { decision, reason } = await ask('BeforeTool', { ...call, asks_about });
      if (decision) throw new Error(reason);
    },
    async 'tool.execute.after'({ sessionID }) {
      if (awaitingBrief.has(sessionID)) await putBack('ToolResult', sessionID);
    },
  };
}

// OpenCode 2. Version 1 calls this too, but without `session`.
async function setup({ session, permission, location }) {
  if (!session) return;
  const cwd = location?.directory;
  const compacted = new Set();
  // A stored note joins the conversation a request later. Until then it is added to each.
  const notes = new Map();

  await permission.hook('evaluate', async (request) => {
    if (!['shell', 'edit', 'read'].includes(request.action)) return;
    for (const resource of request.resources) {
      const tool_input = request.action === 'shell' ? { command: resource } : { path: resource };
      const call = { session_id: request.sessionID, cwd, tool_name: request.action, tool_input };
      const { decision, reason } = await ask('BeforeTool', { ...call, can_ask: true });
      if (decision && request.effect !== 'deny')
        Object.assign(request, { effect: decision, message: reason });
    }
  });
  await session.hook('compaction', async ({ sessionID, system }) => {
    compacted.add(sessionID);
    notes.delete(sessionID);
    const { text } = await ask('BeforeSummary', { session_id: sessionID, cwd });
    if (text) system.push({ type: 'text', text });
  });
  await session.hook('context', async ({ sessionID, system, messages }) => {
    const event = compacted.delete(sessionID)
      ? 'Summarised'
      : awaitingBrief.has(sessionID) && 'ToolResult';
    const fresh = event && (await noteFor(event, sessionID, cwd));
    if (fresh) {
      notes.set(sessionID, fresh);
      await session.synthetic({ sessionID, text: fresh, resume: false });
    }
    const text = notes.get(sessionID);
    if (!text) return;
    if (JSON.stringify(messages).includes(JSON.stringify(text).slice(1, -1)))
      notes.delete(sessionID);
    else system.push({ type: 'text', text });
  });
}

export default { id: 'ctxscope', server, setup };
