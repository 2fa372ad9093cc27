session-not-understood = No compaction was found, but a part of this session was not understood.
session-not-compacted = This session has not been compacted.
session-compaction-failed =
    The agent tried to compact this session { $n } { $n ->
        [one] time
       *[other] times
    }, and failed.
session-tab-context = Context
session-tab-compactions = Compactions
session-tab-conversation = Conversation
session-tab-checkup = Checkup
session-tab-subagents = Subagents
session-subagent-cost = This subagent used { $peak } tokens in its own context, and added { $cost } to the main session’s.
session-deleted-tip = What was read stays here until you close the app.
session-deleted = file deleted
session-running-tip = This session is running, and what you see here follows it.
session-running = running
session-sample-tip = This session is made up, to show what ctxscope does.
session-sample = Sample
session-version = agent version { $version }
session-not-whole = Not read in full
session-warnings =
    { $n } { $n ->
        [one] warning
       *[other] warnings
    } from reading it
session-fill-tip = How many tokens the context holds, and how many fit.
session-of-unknown = tokens
session-of-then-compacted = of { $window } tokens, then compacted
session-of = of { $window } tokens
session-now = Now
session-at-end = At the end
session-warnings-title = Warnings from reading this file
session-rest-was-read = Everything else in the file was read.
session-line = Line { $n }
session-holds-and-compacts = The context holds { $size } tokens, and the agent compacts it at about { $line }
session-fullness = The context is { $share }% full
session-was-compacted = The session was compacted.
session-see-what-now = Open “What now?” in ctxscope to compare your choices.
session-length = { $time } with pauses

limits-title = Size of the context for { $model }
limits-about = ctxscope estimates these two numbers, and you can correct them for every session with this model. That does not change what the agent does.
limits-window = Tokens that fit in the context
limits-line = Tokens at which the agent compacts
limits-invalid = Give whole numbers from 1,000. The second must not be larger than the first.
limits-reset = Reset to the estimates

knows-held =
    Yes. It is in the context, in { $n } { $n ->
        [one] place
       *[other] places
    }.
knows-reworded = It probably does. The context says something similar, worded differently.
knows-denied = It is in the context, but only after a “no” or a “not”.
knows-contradicted = It does not. The context has similar words, but with another meaning.
knows-name-only = Only the file’s name is still there. Its content left the context { $when }.
knows-left = No. It left the context { $when }.
knows-maybe-encrypted = Cannot tell. It left the context { $when }, but may be in the encrypted summary.
knows-maybe-translated = Cannot tell. These words left the context { $when }, and the summary is in another language.
knows-later = Not yet. It comes up later in the session.
knows-never = No. It never came up in this session.
knows-at-compaction = at compaction { $n }
knows-at-clearing = when the agent cleared old output
knows-at-rewind = when you went back to an earlier message
knows-at-model-switch = when the model was changed
knows-at-unknown = for an unknown reason
knows-now = Now
knows-before = Before compaction { $n }
knows-field = Does the agent still know…?
knows-in-context = in the context
knows-tip = Type a few words, to see whether the agent still has them.

timeline-title = Timeline
timeline-messages-tip = Each tick under the chart is one of your messages.
timeline-messages = when you wrote
timeline-by-request = By request
timeline-by-time-tip = Pauses over 20 minutes are shortened.
timeline-by-time = By time
timeline-zoom-out = Zoom out
timeline-zoom-in = Zoom in
timeline-zoom-in-tip = Zoom in. The mouse wheel does that too.
timeline-limit = compacts at about { $size }
timeline-and-more = { $label } and more
timeline-request = request { $n }
timeline-slider = Request

subagents-about = A subagent is a helper with a context of its own. Only its task and its report take room in this session.
subagents-no-file = Its session file was not found
subagents-other = Other messages to and from agents
subagents-task = Task
subagents-whole-session = Whole session
subagents-open = Open its session
subagents-in-all = Tokens it added here
subagents-at-request = Of those, still there at request { $n }

conversation-dimmed = Faded messages were not in the context at request { $n }.
conversation-go-to-request = Go to request { $n }
conversation-everything = Everything
conversation-messages-only = Messages only
conversation-empty = There are no messages
conversation-find = Find
conversation-find-label = Find in the conversation
conversation-result = Result
conversation-no-thoughts = The agent does not write its thoughts down.
conversation-failed = failed
conversation-later = came after request { $n }
conversation-left = no longer in the context
conversation-unlisted = { $n } more in files and output

turn-edited = Edited { $files }.
turn-ran = Ran { $commands }.
turn-reply = Last reply: “{ $reply }”
turn-ran-these = Ran
turn-next = You then said: “{ $text }”
turn-said-later = (Said later: “{ $text }”)
