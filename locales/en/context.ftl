context-rewound = you later went back to before this
context-peak = the fullest so far
context-before-compaction = the last before compaction { $n }
context-after-compaction = the first after compaction { $n }
context-no-request = No request yet
context-adds-up = A request is one call to the model, which gets the whole context each time. The tiles add up to the size that the provider counted.
context-share-full = { $share } full
context-colour-by = Colour by
context-kind = Kind
context-age = Age
context-fate = What was kept
context-fate-at = What compaction { $n } kept
context-fate-tip = Shows what the next compaction kept, and what it left out.
context-filter = Filter items
context-map = Map
context-table = Table
context-zoom = Zoom
context-from-disk = This is the file as it is today. It may have been different then.
context-shrunk = The context was too small to hold all of this, so it is drawn smaller than its text. The agent probably cleared it.
context-why = Why it is here
context-cost = What it cost
context-sent-with =
    It was sent { $n ->
        [one] once
       *[other] { $n } times
    }, which makes { $size } tokens in all.
context-at-compaction = At compaction { $n }
context-share-in-summary = The summary has { $share } of its key words.
context-share-back = { $share } of its lines were put back.
context-content = Content
context-item-absent = The item that you chose is not in the context at this request.
context-largest = Largest items
context-hint = Click an item to read it. Drag the blue marker on the chart above to see another moment.
context-oldest = oldest
context-newest = newest
context-item = Item
context-basis = Accuracy
context-since = Added at request
context-age-tip =
    came in { $n } { $n ->
        [one] request
       *[other] requests
    } ago
context-call = Asked for: { $label }
context-whole = Whole context
context-tokens = Tokens
context-filtered = What matches the filter
context-with-call = Together with the agent’s step that brought it in, it takes { $size } tokens.
context-hidden-probably = Probably: { $what }
context-size-counted =
    { $n ->
        [one] token
       *[other] tokens
    }, { $share } of the context
context-size-estimated =
    { $n ->
        [one] token
       *[other] tokens
    } by estimate, { $share } of the context
context-hidden = The session file does not record this part.

label-skill-list = Skill list
label-agent-list = Subagent list
label-framing = What the provider adds
label-tools = Tool descriptions
label-startup = The agent’s built-in instructions, tools and memory files
label-put-back = Files and skills put back after the compaction
label-hidden = Notices that the agent did not write down
label-history = Earlier conversation that is not in this file
label-on-disk = { $file }, as it is today
label-deferred-tools = List of tools that the agent can load
label-server-instructions = Instructions from connected services
label-encrypted = Encrypted summary
label-note = Note from ctxscope

why-too-large = It is too large to show here.
why-from-disk = This version of the agent does not write it down, so you see the file as it is today.
why-typed = You typed it.
why-queued = You typed it while the agent was working.
why-channel = You sent it from a chat app.
why-plan = You accepted this plan.
why-note = You pasted this note from ctxscope.
why-slash-command = You ran this slash command.
why-rejection = You said it when you did not let the agent use { $tool }.
why-answer = You answered the agent’s question.
why-briefing = The main session gave this task to the subagent.
why-user-command = You ran this command yourself.
why-hidden-thinking = The agent thought before it answered. Its thoughts are not written down, but they take room.
why-thinking = The agent thought before it answered.
why-reply = The agent wrote it.
why-call = The agent used the tool { $tool }.
why-lone-result = A tool returned it. The request for it is not in this file.
why-result = It is the result of the agent’s tool “{ $tool }”.
why-startup = The agent loads it at the start of a session.
why-memory = The agent read a file that these instructions are about.
why-skill = It was loaded when the skill or command was used.
why-attached = It was attached because you mentioned or pasted it, or because the file changed.
why-put-back = The agent put it back after a compaction.
why-pointer = After a compaction the agent kept this file’s name, but not its content.
why-encrypted-summary = It replaces the conversation before the compaction. It is encrypted, so only its size is known.
why-summary = It replaces the conversation before the compaction.
why-hook = A hook added it. That is a program which the agent runs by itself.
why-notice = A background task or another agent sent it.
why-client = The agent added it.
why-after-message = Your last message before it was “{ $words }”.
why-gap-framing = The first request was this much larger than all that is written down for it.
why-gap-startup = This version of the agent does not write down its built-in instructions, its tools or its memory files. The first request was this much larger than all that is written down.
why-gap-history = The first request was already this much larger than the session file explains. The conversation began in another file, or its start was removed.
why-gap-put-back = After a compaction the agent puts back recent files, skills and the plan. This version does not record which.
why-gap-hidden = The context grew by more than the session file explains. Agents add reminders and changed files without always writing them down.
why-report = A subagent wrote this report for the agent.
