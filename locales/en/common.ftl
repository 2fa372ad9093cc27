common-items =
    { $n } { $n ->
        [one] item
       *[other] items
    }
common-compactions =
    { $n } { $n ->
        [one] compaction
       *[other] compactions
    }
common-request = Request { $n }
common-compaction = Compaction { $n }
common-line = line { $n }
common-session = Session
common-branch = Git branch { $name }
common-you = You
common-the-agent = The agent
common-agent = Agent
common-and = { $first } and { $last }
common-and-more = { $named } and { $n } more
common-more = … and { $n } more
common-more-after-list = and { $n } more
common-close = Close
common-copied = Copied.
common-saved-as = Saved as { $path }
common-secrets-hidden =
    { $n } { $n ->
        [one] secret is
       *[other] secrets are
    } hidden as { $mark }.
common-undated = No date
common-today = Today
common-yesterday = Yesterday
common-last-week = Last 7 days
common-minutes = { $m } min
common-hours = { $h } h { $m } min
common-days =
    { $n } { $n ->
        [one] day
       *[other] days
    }
common-seconds = { $n } s
common-show = Show
common-folder-path = The folder’s full path
common-browse = Browse…
common-save = Save
common-show-more = Show more ({ $share } shown)
common-unreadable = This could not be read
common-reading = Reading…
common-requests =
    { $n } { $n ->
        [one] request
       *[other] requests
    }
common-tokens =
    { $size } { $n ->
        [one] token
       *[other] tokens
    }
common-cancel = Cancel
common-total = Total
common-copy = Copy
common-undo = Undo
common-save-as = Save as…
common-n-of-all = { $n } of { $all }
common-copied-paste = Copied. Now paste it into your chat with the agent.
common-show-in-conversation = Show in conversation
common-filter = Filter
common-view = View
common-no-match = Nothing matches the filter
common-number = { $n }
common-messages =
    { $n } { $n ->
        [one] message
       *[other] messages
    }
common-previous = Previous
common-next = Next
common-when = When
common-sessions =
    { $n } { $n ->
        [one] session
       *[other] sessions
    }
common-all-projects = All projects
common-this-project = This project
common-settings = Settings
common-help = Help
common-make-change = Make this change
common-remove = Remove
common-done-with-copy = Done. The file as it was before is saved as { $path }.
common-done = Done.
common-no-change = Nothing needs to change.
common-unpin = Unpin
common-pin = Pin it, to remind the agent
common-pinned = pinned
common-pin-tip = With protection on, a pinned sentence is given back to the agent after every compaction in this project.
common-untitled = Untitled session
common-unknown-folder = Unknown folder
common-reading-sessions = Reading sessions: { $done } of { $all }
common-looking-for-sessions = Looking for sessions…
common-change-in = This is what changes in the agent’s settings, in
common-dollars = ${ $whole }.{ $cents }

language-english = English
language-russian = Russian
language-ukrainian = Ukrainian
language-cyrillic = Russian or Ukrainian
language-japanese = Japanese
language-chinese = Chinese
language-korean = Korean
language-other = another language

primer-token = Token
primer-token-meaning = A piece of a word. A page of text is about 500 tokens, and “20k” means 20,000.
primer-context = Context
primer-context-meaning = All that the agent can see at once: your messages, its replies, and the files that it read. It has room for only so many tokens.
primer-compaction-meaning = When the context is full, the agent replaces the conversation with a short summary. It forgets whatever the summary leaves out.
primer-request = Request
primer-request-meaning = One call to the AI model. The agent makes one for each of its steps, and sends the whole context each time.
primer-session-meaning = One conversation with an agent. The agent saves it in a session file.
primer-subagent-meaning = A helper to which the agent hands a part of the work.
primer-loss = Loss
primer-loss-meaning = Something that a summary left out and that still matters, such as a rule.
primer-note = Note
primer-note-meaning = A text with what the agent has forgotten. You paste it into your chat with the agent.
primer-memory-meaning = A file of instructions, such as CLAUDE.md, that the agent reads by itself.
primer-skill = Skill
primer-skill-meaning = Instructions for one job, which the agent loads when it needs them.
primer-pin = Pin
primer-pin-meaning = Marks a sentence of yours. With protection on, the agent is reminded of it after every compaction.

keys-back = Back and forward
keys-tab = Choose a tab
keys-compaction = Previous and next compaction
keys-missing = Next and previous sentence that was left out
keys-loss = Next loss
keys-request = Previous and next request; ten at a time with Shift
keys-ends = First and last request
keys-zoom = Zoom the timeline in, out, or to the whole session
keys-list = Move in a list
keys-filter = Filter items, or find in the conversation
keys-shape = Switch between the map and the table
keys-escape = Close, deselect or zoom out
keys-help = Show this help
keys-title = Keyboard shortcuts

size-thousands = { $n }k
size-millions = { $n }M
