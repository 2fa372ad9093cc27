verdict-failed = This compaction failed, and left an error in the place of a summary.
verdict-empty = This compaction left an empty summary.
verdict-cut-off = The summary of this compaction is cut off.
verdict-hurt-broken = The agent broke a rule that this compaction lost.
verdict-hurt-repeated = You had to say again what this compaction lost.
verdict-hurt-redone = The agent did work twice, because this compaction lost the result.
verdict-ignored-broken = The agent broke a rule, although it still had the rule.
verdict-ignored-repeated = You had to say something again, though the agent still had it.
verdict-ignored-redone = The agent did work twice, although it still had the result.
verdict-unreadable = The summary cannot be read, so nobody can tell what it kept.
verdict-clear = This compaction lost nothing that matters.
verdict-mended = All that this compaction lost is put back, or no longer applies.
verdict-partly-reviewed = This compaction has not been fully reviewed.
verdict-not-reviewed = This compaction has not been reviewed yet.
verdict-still-missing = The agent is still missing { $what }.
verdict-not-the-cause = The compaction did not cause this, so a note will not help. If the rule should last, add it to { $file }.
verdict-other-language = The summary is not in the language of your messages, so only an AI review can compare them.
verdict-words-found-nothing = Nothing that was left out looks like a rule or an unfinished task, but only an AI review can tell what matters.
verdict-found-by-words = ctxscope compared your words with the summary. An AI review can find more that matters.
verdict-reviews-unreadable = The stored reviews of this session cannot be read.
verdict-sample-review = The review in this sample is made up, like the session.
verdict-reviewed-by = Reviewed by the AI model { $model }. Only quotations that are really in the conversation are shown.
verdict-reviewed = Reviewed by AI. Only quotations that are really in the conversation are shown.
verdict-start-unseen = The oldest messages were too much to send, so the AI did not see them.
verdict-thrown-out =
    { $n } of the AI’s quotations could not be found, and { $n ->
        [one] was
       *[other] were
    } thrown out.
verdict-end-unseen =
    The AI has not seen your last { $n } { $n ->
        [one] message
       *[other] messages
    }.
verdict-mattering =
    { $n } important { $n ->
        [one] thing
       *[other] things
    }
verdict-rules =
    { $n } { $n ->
        [one] rule
       *[other] rules
    } of yours
verdict-tasks =
    { $n } unfinished { $n ->
        [one] task
       *[other] tasks
    }
verdict-files =
    { $n } memory { $n ->
        [one] file
       *[other] files
    }
verdict-lost = This compaction lost { $what }.
verdict-invented =
    The summary has { $n } { $n ->
        [one] order
       *[other] orders
    } that you never gave.
verdict-sizes = The context went from { $before } to { $after } tokens.
verdict-size-before = The context held { $before } tokens.
verdict-kept = { $n } kept
verdict-cut = { $n } partly kept
verdict-gone = { $n } left out
verdict-unknown = { $n } that words cannot compare
verdict-messages =
    You had written { $n } { $n ->
        [one] message
       *[other] messages
    }: { $what }.
verdict-no-messages = By then it held none of your messages word for word.
verdict-hook-added = Hooks put back { $size } tokens.
verdict-next-loss = Go to the next loss
verdict-review-again = Review again…
verdict-review = Review with AI…
verdict-read-note = Preview the note…
verdict-review-tip = You see what will be sent, and what it costs, before you agree.
verdict-note-tip = Paste the note into your chat with the agent. It gives back what the agent no longer has.
verdict-copy-note = Copy a note to paste to the agent
verdict-copy-line = Copy a line for { $file }
verdict-make-last = Keep the rule for good…
verdict-show-loss = Show what was lost

harm-you-said = You said
harm-agent-said = The agent said
harm-agent-did = The agent did
harm-still-had = The agent still had it.
harm-partly-kept = The summary kept only a part of it.
harm-left-out = The summary left it out.
harm-said-again = You said again
harm-other-cause = Something else went wrong too. The compaction did not cause it:
harm-title = What went wrong

followed-title = What happened next
followed-files-again =
    The agent read { $n } { $n ->
        [one] file
       *[other] files
    } again · { $size } tokens
followed-agent-unprompted = The agent, before you wrote again
followed-ran-again = Run again
followed-read-again = Read again, { $size } tokens
followed-language = The language of the replies changed: { $old } → { $new }
followed-repeats = repeats what you said at { $time }
followed-redone = already done at { $time }
followed-against = against what you said at { $time }
followed-ran-before = it had run this before
followed-unprompted = before your next message
followed-nothing = You wrote nothing after it, and the agent did nothing that is hard to undo.

loss-title = Losses
loss-count =
    { $n } { $n ->
        [one] loss
       *[other] losses
    }
loss-broken = Lost, and then broken
loss-agent-said = The agent said this, and the review says that it matters
loss-you-said = You said this, and the review says that it matters
loss-task = Unfinished task
loss-rule = Your rule
loss-file = Memory file
loss-invented = An order in the summary that you never gave
loss-still-applies = You said this, and it still applies
loss-agent-still-applies = The agent said this, and it still matters
loss-dismissed = You said that this no longer applies.
loss-back = The agent has it again.
loss-dismiss-tip = It then stops counting as a loss, and stays out of the note.
loss-dismiss = This no longer applies
loss-matters = The review says that this matters.
loss-task-lost = An unfinished task was lost.
loss-rule-lost = A rule of yours was lost.
loss-file-lost = A memory file was lost.
loss-reason-tip = This is the AI’s own opinion. ctxscope cannot check it, and never puts it into the note.
loss-found-in = In { $source }:
loss-said-later = You may have cancelled this later, when you said:
loss-agent-ran = At { $time } the agent ran
loss-put-back = put back
loss-no-protection = It is pinned, but protection is off, so nothing gives it back
loss-never-said = You never said this.
loss-note-withdraws = The note tells the agent to ignore it.

compaction-more-text =
    {"["}{ $n } more { $n ->
        [one] character
       *[other] characters
    } in the conversation]
compaction-your-messages = Your messages
compaction-view-words = Conversation and summary
compaction-view-files = Files and output
compaction-view-memory = Instructions
compaction-to-come = At about { $size } tokens the agent will replace the conversation with a summary. You will see here what that keeps and what it leaves out.
compaction-largest-left-out = Largest files and output left out
compaction-none-left-out = Nothing here is known to be left out.
compaction-zoom-for-more = Zoom in to see the other { $n }.
compaction-back-at = The agent had it again at request { $n }.
compaction-skill-returns = A skill comes back when it is used again.
compaction-list-returns = This list comes back when you close the session in the agent and open it again.
compaction-file-returns = The agent loads these instructions again when it reads a file that they are about.
compaction-no-memory = The session file names no memory file or skill here
compaction-no-memory-hint = Some agents load { $file } without writing that down, and load it again after each compaction.
compaction-work-kept = Work kept as it was: { $what }
compaction-files-put-back = Files that the agent put back: { $names }
compaction-files-named = Files of which only the name is kept: { $names }
compaction-memory = Memory files and skills: { $names }
compaction-files-lost =
    { $n } { $n ->
        [one] file was
       *[other] files were
    } lost
compaction-setup = The agent’s built-in instructions and tools
compaction-by-hook = Put back by a hook
compaction-by-note = Put back by your note
compaction-you-after = You, after the compaction
compaction-message-kept = Your message, kept as it was
compaction-reply-kept = A reply, kept as it was
compaction-focus = You asked it to keep: { $focus }
compaction-encrypted = The summary is encrypted, so only its size is known.
compaction-not-in-report = The text was left out of this report.
compaction-no-summary = The session file has no summary for this compaction.
compaction-from-earlier = from before an earlier compaction
compaction-paste =
    pasted text, { $n } { $n ->
        [one] line
       *[other] lines
    }
compaction-excerpt = an excerpt
compaction-tasks = Unfinished on the agent’s task list
compaction-memory-loaded = Memory files that the agent had loaded
compaction-before = Before
compaction-previous = Previous sentence that was left out
compaction-next = Next sentence that was left out
compaction-after = After
compaction-after-about = the summary and what else stayed
compaction-stops =
    { $n } { $n ->
        [one] passage
       *[other] passages
    } left out
compaction-stop = left-out passage { $n } of { $all }
compaction-since-request = The last request before the compaction had { $before } tokens. With what was added after it, that makes { $size } tokens.
compaction-mostly = mostly { $fate }
compaction-bands = Curved lines show where a sentence went. The strip on the left is the whole conversation, with a red dot at each loss.
compaction-calm = not all kept, but the agent had already answered it
compaction-strip-tip = Each bar is one of your messages, in the colour of what was kept. A red dot is a loss. Drag to scroll.

notes-title = Notes for the agent
notes-note = What the agent forgot
notes-lines = Lines for { $file }
notes-handover = Handover for a new session
notes-brief = Rules and tasks at compaction { $n }
notes-marks = Remind always or never
notes-unsay = Tell the agent that you never said this
notes-text = The note
notes-nothing = Nothing to put back
notes-size = { $size }. Passwords and keys are hidden. Paste the note into your chat with the agent.
notes-discard = Discard my edits
notes-all = Select all
notes-none = Select none
notes-too-long = There was no room for this.
notes-no-marks = None yet.
notes-pinned = Pinned in this project
notes-dismissed = No longer applies in this session
notes-your-message = Your message, on line { $n } of the session file
