help = See what is in a coding agent’s context, and what each compaction kept and lost.

help-usage = Usage:
help-commands = Commands
help-options = Options
help-arguments = Arguments
help-examples =
    Examples:
      ctxscope sessions --project .      the sessions of this folder
      ctxscope context                   what fills the newest session’s context
      ctxscope diff --compaction last    what its last compaction kept and left out
      ctxscope review                    ask AI which of that matters
      ctxscope knows 'port 8443'         whether that is still in the context
      ctxscope recover                   a note that gives back what was lost
      ctxscope hook install              turn on protection in your agent
      ctxscope timeline 3f2a --json      one session, by the start of its id
      ctxscope serve                     the app in a browser
help--json = Print JSON in place of a report
help--file = A session file or a session id [default: the newest session of the current folder]
help--project = Where the session’s project folder is now, if it has moved
help--yes = Do not ask first
help--agent = The agent that this is about
help--through = The agent that sends the question [default: the one chosen in the app, or the session’s own]
help--model = The model, as that agent names it, such as `sonnet`
help--print = Print the question, for any AI chat, and send nothing
help--answer = Take the answer from this file, or from standard input, and send nothing
help--remove = Delete the stored answer, and send nothing
help--command = The first words of a command, such as "git push"
help--edit = Files that must not be changed, from the project’s folder
help--read = Files that must not be read
help-sessions = List sessions, the most recent first
help-sessions--project = Only those of this folder, its subfolders and its git worktrees
help-timeline = Show how the context grew over a session, and its compactions
help-context = Show what the context held at one request
help-context--request = Its number as the app shows it, or its id from `timeline --json` [default: the last]
help-context--text = Include each item’s whole text
help-diff = Show what a compaction kept and what it left out
help-diff--compaction = Its number, from 1, or `last` [default: every one]
help-review = Ask AI what a compaction lost that matters, and check its quotations
help-review--compaction = Its number, from 1, or `last`
help-brief = Ask AI what still applies in a session, and check its quotations
help-brief--compaction = As things stood just before this one: its number, from 1, or `last` [default: now]
help-knows = Tell whether some words are still in the context
help-knows--phrase = A phrase, a file name or a value
help-knows--request = Its number or its id [default: now]
help-recover = Print a note that gives the agent back your words which compactions left out
help-recover--compaction = Only what this one left out: its number, from 1, or `last` [default: all that is missing now]
help-recover--claude_md = Print the missing rules as lines for a memory file
help-handover = Print what a new session needs to take over from this one
help-memory = List a project’s memory files: which are loaded, when and why
help-memory--dir = The project’s folder
help-memory--text = Include each file’s text, as the agent gets it
help-memory--codex = The same as --agent codex
help-checkup = Find what wastes room in a session’s context, and what the session cost
help-search = Search the messages, replies, summaries, file names and commands of all sessions
help-search--words = Each must occur, whole or as the start of a word; those in double quotes as a phrase
help-search--project = Only the sessions of this folder
help-search--session = Only this session: its file or its id
help-search--speaker = Only what one of these said
help-search--page = Which 60 results to show
help-export = Write a report to share: a session as one HTML file, or a compaction as Markdown
help-export--output = The file to write; a name that ends in .md means Markdown [default: standard output]
help-export--markdown = Markdown about the last compaction, in place of HTML
help-export--compaction = Markdown about this compaction
help-export--sizes_only = Leave out all of the session’s text
help-export--unmasked = Do not hide passwords, keys, e-mail addresses and your name
help-export--hide = Hide this word too; give it once for each word
help-export--force = Replace the file even if it is no earlier report
help-export--preview = Print the texts that the report would hold, and write nothing
help-hook = Turn protection on or off. With no subcommand, answer an agent’s hook on standard input
help-hook--event = The event, for an agent whose input does not name it
help-hook--project = Change only this project’s settings [default: yours, for all projects]
help-hook-install = Add the hook to an agent’s settings, and to Claude Code’s a status line, after showing the change
help-hook--replace_statusline = Replace a status line that is already set
help-hook--brief = Before each compaction, ask AI what still applies. Each time is a paid request
help-hook--no_brief = Stop asking for that
help-hook--pause = After an automatic compaction, ask before anything that is hard to undo, until your next message
help-hook--no_pause = Stop doing that
help-hook-uninstall = Take the hook and the status line out again
help-guard = Stop the agent from running a command or touching files, even if it forgets your rule
help-guard--project = The project’s folder
help-guard-add = Set a guard, after showing the change and what it would have stopped in past sessions
help-guard--ask = Ask each time, and do not refuse
help-guard--reason = The rule that it keeps, in your words
help-guard-try = List what such a guard would have stopped in past sessions
help-guard-list = List a project’s guards, and your own rules in the agents’ settings
help-guard-remove = Remove a guard
help-guard--id = The guard’s id, from `guard list`
help-mcp = Run the MCP server with which Claude Code can look up what a compaction left out
help-statusline = Print a status line for Claude Code, from its JSON on standard input
help-serve = Show the app in a browser, as is needed over SSH, in WSL and in containers
help-serve--path = A project folder, a folder of sessions or a session file [default: the last project]
help-serve--port = The port to listen on [default: any free one]
help-completions = Print a script that completes these commands in a shell
help-completions--shell = Your shell
help-open = Open a folder or a session file in the desktop app
help-open--path = A project folder, a folder of sessions or a session file
