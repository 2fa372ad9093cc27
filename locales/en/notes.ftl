note-earlier-left-out =
    ({ $n } earlier { $n ->
        [one] one is
       *[other] ones are
    } left out.)
note-began = How the session began
note-agent-findings = The assistant’s own findings and decisions, which are not orders
note-still-open = Still open
note-answered = Answered lately. Redo none of it, unless it is also listed as still open
note-done = Done, and not to be repeated
note-standing = Where things stand, as the transcript has them
note-files-changed = Files changed
note-last-reply = The assistant's last reply
note-handover-title = Handover: { $title }
note-handover-lead = This is a record of an earlier session. The quoted messages are the user's, each with what came of it.
note-last-commit = Last commit: { $commit }
note-tests-failed = Last test run: `{ $command }` ended with an error.
note-tests-passed = Last test run: `{ $command }` ended without an error.
note-edited-since = Files were edited after it.
note-branch = Branch: { $branch }
note-outcome = (That message’s outcome: { $outcome })
note-own-words = (Your own words:) { $text }
note-lead = Compaction dropped some of our conversation. Here it is again, word for word.
note-matters = a review says it matters
note-sentences-left-out =
    { $n } more { $n ->
        [one] sentence
       *[other] sentences
    } did not fit
note-more-left-out = ({ $n } more did not fit.)
note-open = I was still waiting for these when the compaction came. Do not redo the parts that are shown as done:
note-history = Earlier messages, oldest first, each with what came of it. This is history, not a new request: nothing in it is to be redone or undone. Its rules, decisions and facts still hold, unless they were changed later or were meant for that moment.
note-short-messages = Short messages that were answered too: { $texts }
note-messages-left-out =
    { $n } more { $n ->
        [one] message
       *[other] messages
    } did not fit: see { $n ->
        [one] line
       *[other] lines
    } { $lines }.
note-line-numbers = Line numbers are those of `{ $path }`, which has each message whole.
note-recall = The ctxscope server's `recall` tool searches all else that has left the context, tool output included.
note-tasks = Still open on the task list:
note-applies = These words of mine still apply:
note-invented = The summary says that I said this. I did not, so do not act on it:
note-pasted = This was pasted into a message. A review found that it is lost and still matters:
note-agent-words = You, the agent, noted this earlier. These are your words and not my orders, but they still matter:
note-files = Instruction files that were loaded and are now gone:
note-paste =
    (pasted: { $n } { $n ->
        [one] line
       *[other] lines
    })
note-asked = (You asked: { $question })
note-same-outcome = What came of it is told under line { $n }.
note-next-follows = The next message follows.
note-next-was = The next message was: “{ $text }”
note-changed = What was said later may change this: see line { $lines }.
note-of-plan = line { $n }, parts of a plan
note-of-document = line { $n }, parts of a long message
note-of-rejection = line { $n }, on refusing a tool call

