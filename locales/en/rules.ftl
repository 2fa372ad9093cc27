rules-nav = Rules
rules-title = Rules of this project
rules-find = Find rules with AI…
rules-asked = AI has looked for rules ({ $time }). All that it found is in the list.
rules-about = A compaction can lose a rule that you only said in the chat. The surest remedy is to add it to a memory file, which the agent reads again. Pinning leaves your files alone, and works while protection is on. A guard steps in when the agent tries a command that you have ruled out.
rules-conflict = These two lines contradict each other. The agent gets both, and picks one.
rules-none = There are no rules yet. Write one, tick a suggestion, or let AI find them.
rules-write = Write a rule of your own
rules-add = Add
rules-suggestions = Suggestions
rules-suggestions-about = These sentences of yours sound like rules. Tick one to add it to your rules.
rules-file-line = { $file }, line { $n }:
rules-guarded = has a guard
rules-guarded-tip = The agent is stopped even if it forgets the rule.
rules-file-tip = After a compaction this file is left out until the agent loads it again.
rules-pinned-tip = With protection on, it is given back after every compaction.
rules-chat-only = only in the chat
rules-chat-only-tip = A compaction can lose it, and a new session starts without it.
rules-said =
    said in { $n } { $n ->
        [one] session
       *[other] sessions
    }
rules-lost =
    lost in { $n } { $n ->
        [one] compaction
       *[other] compactions
    }
rules-broken =
    { $n ->
        [one] broken once
       *[other] broken { $n } times
    }
rules-said-later = You said later: “{ $words }”
rules-contradicted = A memory file says otherwise.
rules-unfile = Take out of the file
rules-file = Add to { $file }…
rules-guard = Set a guard…
rules-file-title = Add this rule to a memory file
rules-file-wording = Word it so that it makes sense in a new session.
rules-file-label = The file to add it to
rules-file-undo = A backup of the file is made first. You can take the rule out again under Rules.
rules-not-utf8 = this file is not saved as UTF-8, and was left as it is
rules-empty = Write the rule first.
rules-line-changed = the line has been changed since, so please take it out by hand
rules-unsaid = only on this list
rules-unsaid-tip = The agent does not know it yet. Add it to a memory file, or pin it.

guard-bad-files = Name files inside the project, such as data/orders.xlsx or vendor/**, with no round or curly brackets.
guard-bad-command = Give the first words of one command, such as git push, with no quotes or other signs.
guard-misses-spelling = The agent can still get past this guard by writing the command another way, or by running it from a script.
guard-misses-script = It does not catch the same thing done by a script, or by another program.
guard-misses-edit = It stops the agent’s editing tools. It does not catch a command or a script that changes these files.
guard-misses-read = It stops the agent’s reading tool. It does not catch a command or a script that reads these files.
guard-cannot-ask = { $agent } cannot always ask you. When it cannot, the guard refuses. Restart any sessions that are open.
guard-needs-hook = This guard works only while protection is on for this agent.
guard-no-read-tool = { $agent } reads files with commands, so reading cannot be guarded.
guard-exists = There is a guard on that already. Remove it first.
guard-unknown = this project has no guard { $id }
guard-odd-settings = its `permissions` are not in the form that the agent uses, and were left as they are
guard-own-rule = Your own settings have this rule already.
guard-rule = The rule: “{ $words }”
guard-stopped = The user has set a guard on { $pattern }.
guard-refused = It was not run. Ask the user what to do, and do not try another way.
guard-pause-quote = Before it you said: “{ $words }”
guard-pause = The conversation was compacted after your last message, so the agent may have forgotten a rule. This is hard to take back: { $command }.
guard-title = Set a guard
guard-what = What to guard
guard-command = When the agent runs the command
guard-edit = When the agent changes the files
guard-read = When the agent reads the files
guard-pattern = The command or the files
guard-effect = What the guard does
guard-ask = Ask me each time
guard-deny = Always refuse
guard-past =
    In past sessions it would have stopped the agent { $n } { $n ->
        [one] time
       *[other] times
    }.
guard-asks = asks you
guard-refuses = refuses
guard-list = Guards
guard-new = New guard…
guard-not-working = not working
guard-remove = Remove…
guard-own = your own rule, in { $file }
guard-about = A guard stops the agent from running a command or changing files, or has it ask you first.
guard-remove-title = Remove this guard?
