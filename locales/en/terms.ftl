family-unrecorded = Hidden from ctxscope
    .meaning = The provider counted these tokens, but the agent did not write down what they are.
family-setup = Instructions and tools
    .meaning = The agent’s own instructions and tool descriptions, which it sends with every request.
family-memory = Memory files
    .meaning = Files of instructions that the agent reads, and the skills in use.
family-summary = Summary
    .meaning = It replaces the conversation before the last compaction.
family-you = You
    .meaning = What you typed or pasted.
family-assistant = Agent
    .meaning = What the agent wrote: replies, thinking, edits and plans.
family-files = Files
    .meaning = Files that the agent read, and its searches in them.
family-commands = Commands
    .meaning = Commands that were run, and what they printed.
family-external = Web and services
    .meaning = What came from the web and from connected services (MCP servers).
family-agents = Subagents
    .meaning = Tasks that the agent gave to its helpers, and their reports.
family-reminders = System notices
    .meaning = Notices that were added to the conversation automatically, such as that a file has changed.

category-system = Built-in instructions
    .meaning = The agent’s own instructions to the model, also called the system prompt.
category-tool-schema = Tool descriptions
    .meaning = The description of each tool that the agent can use.
category-listing = Lists of skills and subagents
    .meaning = One line about each skill, subagent or tool that can be loaded.
category-memory = Memory files
    .meaning = Files of instructions that the agent reads.
category-skill = Skills
    .meaning = The full text of a skill or command that was used.
category-summary = Summary
    .meaning = It replaces the conversation before the last compaction.
category-user = Your messages
    .meaning = What you typed or pasted.
category-image = Images
    .meaning = Pictures that you attached or a tool returned.
category-reply = Replies
    .meaning = What the agent wrote to you.
category-thinking = Thinking
    .meaning = The agent’s reasoning before it answered. It stays in the context.
category-edit = Edits
    .meaning = The old and the new text of each change to a file.
category-plan = Plans and tasks
    .meaning = The agent’s plans and task lists.
category-file = Files read
    .meaning = The content of files that the agent opened.
category-search = Searches
    .meaning = What the agent found by searching in files.
category-command = Command output
    .meaning = Commands that were run, and what they printed.
category-web = Web
    .meaning = Web pages and the results of web searches.
category-mcp = Connected services
    .meaning = Answers from MCP servers, such as an issue tracker.
category-other-tool = Other tools
    .meaning = What the agent asked of any other tool, and the results.
category-subagent = Subagent reports
    .meaning = Tasks that the agent gave to its helpers, and their reports.
category-reminder = System notices
    .meaning = Notices that were added to the conversation automatically, such as that a file has changed.
category-unrecorded = Hidden from ctxscope
    .meaning = The provider counted these tokens, but the agent did not write down what they are.

basis-measured = measured
    .meaning = This is its share of how much the context grew when it came in.
basis-estimated = estimated
    .meaning = It was counted from its text, which is usually within a tenth of the true size.
basis-unrecorded = what is left over
    .meaning = This is the part of the context that nothing in the session file explains.

fate-kept = kept
    .meaning = The agent still has it after the compaction.
fate-cut = partly kept
    .meaning = The agent has only a part of it after the compaction.
fate-gone = left out
    .meaning = The agent has nothing of it after the compaction.
fate-unknown = cannot tell
    .meaning = The session file does not say enough to tell.

turn-open = Not answered yet.
    .meaning = The agent was still working on this, or had not begun.
turn-interrupted = Interrupted.
    .meaning = You stopped the agent before it had finished.
turn-answered = Answered.
    .meaning = The agent replied. That does not prove that the work is done.

route-still-there = always there
    .meaning = It is sent with every request, and a compaction does not touch it.
route-reloaded = read again
    .meaning = The agent read its file again, so the text may have changed.
route-verbatim = word for word
    .meaning = The agent still has it, word for word.
route-reattached = put back
    .meaning = The agent put the file or skill back by itself.
route-cut-short = only its beginning
    .meaning = The agent put back only its beginning.
route-summarised = in the summary
    .meaning = The summary has many of its distinctive words.
route-named-only = all but its name
    .meaning = The summary mentions its name, but not its content.
route-unknown = not known
    .meaning = The session file does not say enough to tell.
route-dropped = all of it
    .meaning = The agent has nothing of it after the compaction.
route-new = new
    .meaning = It was not in the context before the compaction.

sentence-verbatim = word for word
    .meaning = The agent still has it, word for word.
sentence-reworded = in other words
    .meaning = The summary says nearly the same, with the same numbers and conditions.
sentence-other-language = the summary is in another language
    .meaning = Words cannot show whether a summary in another language has this.
sentence-unreadable = the summary cannot be read
    .meaning = The summary is missing or encrypted, so nothing can be compared with it.

lack-number = Its number is missing.
lack-same-number = The summary has another number.
lack-same-sense = The summary may say the opposite.
lack-same-word = The summary has another word in the place of one of yours.
lack-question = You asked this, and the summary tells it as settled.
lack-condition = Its condition is missing.
lack-detail = Only some of its words are there.
lack-openness = The summary calls it done.

origin-queued = typed while the agent worked
origin-channel = from a chat app
origin-plan = a plan that you accepted
origin-rejection = when you refused a step
origin-answer = your answer to a question

caveat-provisional = This may still change
    .meaning = The agent has not gone on since this compaction, so what it has now is worked out from the summary.
caveat-earlier-history = The start is missing
    .meaning = The conversation began before this session file, so not all of it can be compared.
caveat-put-back-unrecorded = Some files may have been loaded again
    .meaning = This version of the agent does not write down what it puts back. Up to five recent files, the skills in use and the plan may have come back.
caveat-kept-unrecorded = The agent may have kept more messages
    .meaning = This agent does not write down which messages it keeps beside the summary. Some that are shown as left out may have stayed.
caveat-estimated = Sizes are estimates
    .meaning = This agent writes down no sizes, so all are estimated from the length of the text.
caveat-no-summary = There is no summary to read
    .meaning = The summary is missing or encrypted, so nothing can be compared with it.

event-compaction = Compaction
    .meaning = The conversation so far was replaced by a summary.
event-failed-compaction = Failed compaction
    .meaning = The agent tried to compact here and failed, so the context stayed full.
event-clearing = Old output cleared
    .meaning = The agent removed old output from the context to make room.
event-drop = The context shrank
    .meaning = The session file does not say why.
event-rewind = You rewound the chat
    .meaning = You went back to an earlier message. The shaded requests were given up.
event-model-switch = Model changed
    .meaning = Another model answered from here on.

conclusion-hurt = did harm
conclusion-failed = failed
conclusion-lost = lost something
conclusion-ignored = the agent slipped
conclusion-unchecked = not reviewed by AI
conclusion-unreadable = cannot be read
conclusion-mended = put right
conclusion-clear = no harm

trigger-auto = automatic
trigger-manual = by you

matter-rule = rule
matter-task = still open
matter-decision = decided
matter-rejected = tried, and ruled out
matter-finding = found out
matter-fact = fact

limit-user = set by you
limit-session = worked out from this session
limit-client = from the agent’s settings
limit-usual = usual for this model
limit-assumed = a guess, since the model is not known
limit-unknown = not known, so please set it

loads-start = at the start
    .meaning = It is sent with every request.
loads-on-demand = when needed
    .meaning = It takes no room until the agent loads it.
loads-never = never
    .meaning = The agent does not get it.

file-managed = Your organisation’s
file-user = Yours, for all projects
file-ancestor = In a folder above
file-project = For everyone in the project
file-local = Yours, for this project
file-rule = Instructions for some files
file-nested = In a subfolder
file-import = Imported by another
file-auto-memory = The agent’s notes
file-topic = One of the agent’s notes
file-skill = Skill: instructions for one job. Only its description is loaded at the start
file-agent = Subagent
file-settings = Settings

work-setup = built-in instructions and tools
work-memory =
    { $n } memory { $n ->
        [one] file or skill
       *[other] files and skills
    }
work-summary = the last summary
work-replies =
    { $n } { $n ->
        [one] reply
       *[other] replies
    }
work-files =
    { $n } { $n ->
        [one] file
       *[other] files
    } read
work-edits =
    { $n } { $n ->
        [one] edit
       *[other] edits
    }
work-commands =
    { $n } { $n ->
        [one] command
       *[other] commands
    }
work-other =
    { $n } other { $n ->
        [one] result
       *[other] results
    }
