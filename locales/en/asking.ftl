ask-failed-before = Nothing was sent, because this question has failed before.
ask-too-old = This version of { $agent } is too old to be asked safely. Update it.
ask-signed-out = { $agent } is not signed in. Run `{ $program }`, and sign in there.
ask-too-long = The question is too long for that model. Choose one with a larger context.
ask-usage-limit = You have reached a usage limit. Try again later, or with another model.
ask-no-answer = { $agent } gave no answer.
ask-it-said = It said: “{ $words }”
ask-payer-cloud = Your account with { $name } is billed.
ask-payer-key = The API key from { $name } is billed, even if you also have a subscription.
ask-payer-plan = The account that Claude Code is signed in to. On a subscription, it counts towards your usage limits.
ask-payer = The account or API key that { $agent } uses.
ask-codex-no-model = Codex’s config.toml names no model. Name one there.
ask-opencode-unsafe = Only a recent OpenCode 1 can be asked safely. Copy the question into any AI chat, and paste its answer here.
ask-nothing-holds =
    The answer was not used, because ctxscope found nothing in the conversation that it quotes. { $n } { $n ->
        [one] quotation was
       *[other] quotations were
    } thrown out.
ask-bad-model = “{ $name }” is not the name of a model
ask-no-agent = { $agent } was not found on this machine. Install it, or copy the question into any AI chat and bring back its answer.
ask-is-question = that is the question; give the AI’s answer to it
ask-maybe-refusal = the AI listed nothing, but added words of its own, so this may be a refusal. If it did find nothing, give only the part of its answer from the first curly bracket to the last. It begins: “{ $start }”
ask-empty = the answer is empty
ask-no-json = the answer is cut off, or is not in the form that was asked for. Copy the AI’s whole answer, or ask again. It begins: “{ $start }”
ask-daily-limit =
    Nothing was sent, because today’s limit of { $n } { $n ->
        [one] question
       *[other] questions
    } is reached. You can raise it in Settings.
ask-review-failed-alert = The review of compaction { $n } failed. Open that compaction to see why.
ask-brief-failed-alert = The AI could not list what still applies. Open “What now?” to see why.
ask-busy = Other questions kept the model busy for too long.
ask-cancelled = The question was cancelled.
ask-timeout =
    { $agent } gave no answer in { $n } { $n ->
        [one] minute
       *[other] minutes
    }, and was stopped.
ask-how = How to ask
ask-through = Through { $agent }
ask-through-any = Through an agent
ask-by-paste = Copy and paste into any AI chat
ask-what = What is sent
ask-shortened = It is shortened to fit.
ask-read = See the full text
ask-to-whom = To whom
ask-provider = The AI provider that your { $agent } is signed in to. The AI can only answer: it cannot run, open or change anything on your computer.
ask-who-pays = Who pays
ask-how-much = How much
ask-cost = about { $cost } at the pay-as-you-go price of { $model }
ask-question = The question
ask-copy = Copy the question
ask-paste = Paste the AI’s answer here
ask-send = Send to the AI
ask-use = Use this answer
ask-waiting = Waiting for the AI
ask-running = The AI is reading. That can take a few minutes, and you can go on meanwhile.
ask-review-failed = The review failed.
ask-brief-failed = The AI could not list what still applies.
ask-rules-failed = The search for rules failed.
ask-review-title = Review compaction { $n } with AI
ask-review-purpose = An AI model reads the conversation and its summary, and says what was lost that matters. ctxscope then checks that each quotation is real.
ask-review-sent = Your messages, the agent’s replies, a line for each of its steps, the summary and the memory files. Passwords and keys are hidden. Other files that it read and the output of commands are not sent.
ask-review-remove = Delete the earlier review
ask-brief-title = Ask AI what still applies
ask-brief-purpose = An AI model reads the conversation, and picks the sentences that must not be forgotten. ctxscope then checks that each quotation is real.
ask-brief-sent = Your messages, the agent’s replies and a line for each of its steps. Passwords and keys are hidden. The files that it read and the output of commands are not sent.
ask-brief-remove = Remove this list
ask-rules-title = Find rules with AI
ask-rules-purpose = An AI model picks the rules that you meant to last, and finds where a memory file says otherwise. ctxscope then checks that each quotation is real.
ask-rules-sent = Your messages in this agent’s last 20 sessions of this project, and its memory files. Passwords and keys are hidden.
ask-rules-remove = Forget what it found
ask-program = The program that sends it:
ask-other-provider = This session used another AI provider than { $agent } would use from here, so nothing is sent. Start ctxscope from the terminal in which you run { $agent }. To allow the other provider, choose { $agent } by name under “Reach the AI through”.

brief-title = What still applies
brief-count =
    { $n } { $n ->
        [one] thing still applies
       *[other] things still apply
    }.
brief-sample = a sample of the list that AI makes
brief-picked = picked by AI ({ $time }), in the conversation’s own words
brief-said-since =
    you have written { $n } { $n ->
        [one] message
       *[other] messages
    } since
brief-thrown-out =
    { $n } { $n ->
        [one] quotation was
       *[other] quotations were
    } not found, and thrown out
brief-update = Bring it up to date…
brief-ask = Ask AI…
brief-missed = At the last compaction, protection got no such list from the AI.
brief-show-tip = Show it in the conversation
brief-untick = Untick what no longer applies, and it stays out of notes and reminders.
brief-you-said = Your words
brief-agent-said = The agent’s words
brief-nothing = The AI found nothing that still applies.
brief-about = An AI model can pick out the rules, decisions and unfinished tasks that still apply. ctxscope then adds them to the note, the handover and the command to compact.
brief-cut-off = The question was cut off before it was answered.
brief-news = ctxscope could not get the list of what still applies, so it gives back your words without it. { $cause }
