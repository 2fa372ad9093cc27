/* global ask */
export default function (pi) {
  let awaitsBrief = false;
  const about = (ctx) => ({ transcript_path: ctx.sessionManager.getSessionFile(), cwd: ctx.cwd });

  async function putBack(event, ctx) {
    const { text, news, more } = await ask(event, about(ctx));
    awaitsBrief = more;
    if (text) pi.sendMessage({ customType: 'ctxscope', content: text, display: false });
    if (news && ctx.hasUI) ctx.ui.notify(news, 'warning');
  }

  pi.on('session_before_compact', async ({ preparation }, ctx) => {
    const { text } = await ask('BeforeSummary', about(ctx));
    const message = { role: 'user', content: [{ type: 'text', text }], timestamp: Date.now() };
    if (text) preparation.messagesToSummarize.push(message);
  });
  pi.on('session_compact', (_event, ctx) => putBack('Summarised', ctx));
  pi.on('tool_call', async ({ toolName, input }, ctx) => {
    const call = { ...about(ctx), tool_name: toolName, tool_input: input };
    const { decision, reason } = await ask('BeforeTool', call);
    if (decision === 'ask' && ctx.hasUI && (await ctx.ui.confirm('ctxscope', reason))) return;
    if (decision) return { block: true, reason };
  });
  pi.on('tool_result', async (_event, ctx) => {
    if (awaitsBrief) await putBack('ToolResult', ctx);
  });
}
