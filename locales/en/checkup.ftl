advice-ended-detail = If you take this work up again, start a new session with a handover.
advice-ended = The session ended with { $size } tokens, close to its next compaction
advice-unexplained = { $size } tokens came in at once that are hidden from ctxscope
advice-unexplained-detail = That can happen when you resume a session, or when a connected service starts late and brings all its tools. If it happens again, look at what is loaded.
advice-mid-task =
    { $n } { $n ->
        [one] compaction
       *[other] compactions
    } came in the middle of a task
advice-mid-task-detail = A summary that is written in the middle of a task has to guess what will matter.
advice-thrashing = A compaction left { $size } tokens in the context, and it was full again in { $time }
advice-thrashing-detail = Each further compaction loses more. Load less at the start, and give each task a session of its own.
advice-tell-agent = Paste the text below into your chat with the agent, or add it to { $file }.
advice-thinking = Thinking took { $size } of { $all } tokens
advice-thinking-detail = The agent’s thinking stays in the context, and you pay for it too. Choose a lower effort for routine steps, and a higher one for hard steps.
advice-startup = { $size } tokens are loaded before your first word
advice-startup-detail = The agent itself needs about { $bare }. The rest comes from connected services, plugins, skills and memory files, and no compaction frees it. Look at what is loaded, and turn off what this project does not use.
advice-huge-read =
    { $n } whole { $n ->
        [one] file
       *[other] files
    } took { $size } of { $all } tokens
advice-huge-read-remedy = Search a large file first, and then read only the part that you need.
advice-huge-output =
    { $n } long { $n ->
        [one] output
       *[other] outputs
    } took { $size } of { $all } tokens
advice-huge-output-remedy = When a command or a tool prints a lot, filter its output, or write it to a file and search that.
advice-held-twice = Files that were read twice took { $size } of { $all } tokens
advice-held-twice-detail = When the agent reads a file again, the earlier copy stays in the context.
advice-held-twice-remedy = Do not read a whole file again after editing it; read only the changed range.
advice-exploring = Searching and reading took { $size } of { $all } tokens
advice-exploring-detail = The agent only looked at these, and did not change them. A subagent could have done that, and brought back only the answer.
advice-exploring-remedy = Give broad searching and reading to a subagent, and ask it for a short answer with file names and lines.
advice-rewrites = Files that were written again in full took { $size } of { $all } tokens
advice-rewrites-remedy = Change an existing file with small edits. Do not write it again in full.
advice-pastes =
    { $n } long pasted { $n ->
        [one] text
       *[other] texts
    } took { $size } of { $all } tokens
advice-pastes-detail = Save a log or a document as a file and give its path. The agent can then search it, and read it again after a compaction.
advice-images =
    { $n } { $n ->
        [one] screenshot
       *[other] screenshots
    } took { $size } of { $all } tokens
advice-images-remedy = Take a screenshot only to check a finished change, and crop it to what changed.
advice-reports = Subagents’ reports took { $size } of { $all } tokens
advice-reports-remedy = Have each subagent write its details to a file, and report in under 300 words.
advice-skills = Skills and commands took { $size } of { $all } tokens
advice-skills-detail = A skill’s whole text stays in the context once it is used. Ask the agent to shorten the longest.
advice-skills-remedy = Shorten the skill `{ $name }` to its steps, and move examples and reference material into files that it names.
advice-hooks = Hooks added { $size } of { $all } tokens
advice-hooks-detail = Hooks are programs that the agent runs by itself, and all that they print stays in the context. Make these print less, or only when something is wrong.
advice-memory-cut = The end of { $name } is cut off
advice-memory-cut-detail =
    The agent never gets its last { $n } { $n ->
        [one] line
       *[other] lines
    }. Paste the text below to have it shortened.
advice-memory-cut-remedy = { $path } is too long to load whole. Keep one short line for each entry, and move the detail into other files.
advice-large-section = “{ $title }” is { $share }% of it
advice-long-memory =
    { $name } has { $n } { $n ->
        [one] line
       *[other] lines
    }
advice-long-memory-detail = All of it is sent with every request, and agents follow long files less well. Paste the text below to have it shortened.
advice-long-memory-remedy-rules = Shorten { $name } to under 200 lines. Move what concerns only some files into { $folder } with `paths`, and procedures into skills.
advice-long-memory-remedy = Shorten { $name } to under 200 lines. Move what concerns only one folder into a file of that name there.
advice-repeated =
    { $n } { $n ->
        [one] line is
       *[other] lines are
    } repeated in the memory files
advice-repeated-detail = Each copy takes room, and copies soon come to differ.
advice-repeated-remedy = Remove these lines, which the memory files already have:
advice-contradiction = Memory files contradict each other
advice-contradiction-detail = No file overrides another. The agent gets both lines, and picks one.
advice-contradiction-remedy = These lines contradict each other. Ask me which holds, and remove the other:
advice-missing-paths =
    Memory files name { $n } { $n ->
        [one] file that does
       *[other] files that do
    } not exist
advice-missing-paths-detail = The agent will look for them, or trust what is said about them.
advice-missing-paths-remedy = These paths no longer exist. Find where each went, and correct or remove it:
advice-idle-rules =
    { $n } memory { $n ->
        [one] file is
       *[other] files are
    } never loaded
advice-idle-rules-detail = Such a file is loaded only when the agent reads a file that matches its `paths`, and no file does. `*.md` means the top folder only, and `**/*.md` means any folder.
advice-idle-rules-remedy = The `paths` of these rules match no file. Correct them, or remove the rules:
advice-no-steering = Nothing tells the agent what to keep in a summary
advice-no-steering-detail = Add this section to { $file }, and the agent will follow it at every compaction.
advice-no-steering-remedy = Keep my rules word for word, each decision with its reason, and the open tasks.
advice-corrections =
    You corrected the agent { $n } { $n ->
        [one] time
       *[other] times
    } in a row
advice-corrections-detail-now = Each failed attempt stays in the context, and misleads the next one. Type { $command }, and give the task again with what you have learnt.
advice-corrections-detail = Each failed attempt stayed in the context, and misled the next one.
advice-corrections-remedy = An earlier attempt at this went wrong. My corrections were:
advice-error =
    The same error came back { $n } { $n ->
        [one] time
       *[other] times
    }
advice-error-detail = Small fixes are not helping. Ask the agent to find the cause before it changes anything else.
advice-error-remedy =
    Stop editing. This error keeps returning: { $error }
    List what was tried, find the cause, and tell me before you change anything.
advice-new-task = You began a new task in a full context
advice-new-task-detail = This message has little to do with what came before it, yet all of that was sent along. Start each new task with an empty context.
advice-rule-in-sessions =
    In { $n } { $n ->
        [one] session
       *[other] sessions
    }: { $rule }
advice-chat-rules =
    { $n ->
        [one] This rule is
       *[other] These { $n } rules are
    } only in the chat
advice-chat-rules-detail = A compaction can lose such a rule, and a new session starts without it. Add it to { $file }. Under Rules you can also have the agent stopped when it tries to break one.
advice-stale =
    The context holds { $n } outdated { $n ->
        [one] copy
       *[other] copies
    } of files
advice-stale-detail = They were edited several times after they were read, so the agent sees text that is no longer there.
advice-stale-remedy = Leave out old file contents. Keep what was changed in each file, and why.
advice-unused-server = The connected service “{ $server }” was never used
advice-unused-server-detail = Its tools cost { $size } tokens in every request. Turn it off for work that does not need it.
advice-unused-skills =
    { $n } { $n ->
        [one] skill was
       *[other] skills were
    } never used
advice-unused-skills-detail = Their descriptions take { $size } tokens in every request. In .claude/settings.json you can have your own skills listed by name only. To be rid of a plugin’s skills, turn off the plugin.
advice-after-model-switch = Request { $n }, after the model was changed
advice-after-pause = Request { $n }, after a pause of { $minutes } min
advice-cache =
    After a pause or a change of model, the repeated text was charged at full price { $n ->
        [one] once
       *[other] { $n } times
    }
advice-cache-detail = Text that is sent again within a few minutes is over ten times cheaper. After a longer pause or a change of model, the whole context costs the full price once more. So before a long break, compact the session or plan to start a new one.

change-thinking = Lower the agent’s effort setting, so that it thinks less
change-startup = Load fewer connected services, skills and memory files at the start
change-huge-read = Have the agent read only parts of large files, such as { $name }
change-huge-output = Have the agent filter long output, such as that of { $name }
change-held-twice = Have the agent not read whole files twice, such as { $name }
change-exploring = Have a subagent do the searching and reading
change-rewrites = Have the agent edit files such as { $name }, and not write them again in full
change-pastes = Give long texts as files, and do not paste them
change-images = Have the agent take fewer screenshots
change-reports = Ask subagents for short reports
change-skills = Shorten long skills, such as { $name }
change-hooks = Make the hooks print less

otherwise-title = No loss is known. If the session went badly, these could be the reasons
otherwise-long = The context reached { $size } tokens. In so long a context the agent overlooks what was said early, although it is still there.
otherwise-failed =
    A compaction failed { $n } { $n ->
        [one] time
       *[other] times
    }, so the context stayed full.
otherwise-cleared =
    The agent cleared old output { $n } { $n ->
        [one] time
       *[other] times
    }, and no longer saw it.
otherwise-drop =
    The context shrank { $n } { $n ->
        [one] time
       *[other] times
    } for an unknown reason.
otherwise-model =
    The model changed { $n } { $n ->
        [one] time
       *[other] times
    }.
otherwise-failures = { $n } of the agent’s { $all } steps failed, and each failure stayed in the context.

checkup-what-now = Should you go on, compact now, or start a new session?
checkup-small = Smaller things to improve
checkup-nothing = Nothing to improve was found
checkup-urgent = important
checkup-urgent-tip = It takes much of the context, or puts the work at risk.
checkup-worthwhile = worth fixing
checkup-worthwhile-tip = A change would clearly help.
checkup-stake-tip = How many tokens the change would free, and how much it would save in the whole session
checkup-up-to = Up to compaction { $n }
checkup-after-last = After the last compaction
checkup-filled = What filled the context
checkup-time-tip = Pauses over 20 minutes are left out.
checkup-chiefly = mostly { $name }
checkup-gain = that frees about { $size } tokens
checkup-show-all = Show all { $n }
checkup-startup = Loaded at the start
checkup-carried = The summary, and files loaded again
checkup-could-save = could save { $what }
checkup-where = Where to look

cost-title = Cost at pay-as-you-go prices
cost-cache-read = Text sent again, at a discount
cost-cache-read-tip = “Cache reads” in the price list: what the provider had already stored. It costs little.
cost-input = New text
cost-output = What the agent wrote
cost-output-tip = “Output” in the price list: replies, thinking, edits and plans.
cost-chart = The cost of each request
cost-unpriced =
    The total leaves out { $n } { $n ->
        [one] request
       *[other] requests
    } with no known price.
cost-compaction-tip = An estimate for writing the summary, and storing the new context.
cost-unknown = This agent writes down no sizes, so the cost is not known.
cost-as-of = { $model }: the built-in prices were last checked in { $month }.
cost-no-price = No price is known for { $model }.
cost-set-prices = Set prices…
cost-write-short = Cache writes, for 5 minutes
cost-write-long = Cache writes, for an hour
cost-prices-title = Prices for { $model }
cost-prices-unit = US dollars for a million tokens.
cost-prices-reset = Use the built-in prices
cost-about = On a subscription you do not pay this. Subagents are left out: open one to see its cost.
cost-new = Text sent for the first time
cost-new-tip = “Input” and “cache writes” in the price list.
cost-compaction = Compaction { $n } cost about { $cost }, on top of this total.

now-title = What now?
now-cost-each = Each request costs at least { $each }.
now-cost-once = It costs about { $once } once, and then each request costs at least { $each }.
now-size-as-last-time = The context will hold about { $size } tokens, as it did last time.
now-size-after = The context will hold about { $size } tokens.
now-cannot-steer = This agent cannot be told what to keep.
now-names-nothing = ctxscope knows of no rule or unfinished task to ask it to keep.
now-names =
    The command below asks the agent to keep { $n } important { $n ->
        [one] thing
       *[other] things
    }.
now-go-on = Go on
now-size-now = The context holds { $size } tokens now.
now-go-on-risk = The agent picks the moment to compact, perhaps in the middle of a task.
now-compact = Compact now
now-afresh = Start a new session
now-size-afresh = It starts with about { $size } tokens, including a handover: a text that sums up this session.
now-worn =
    It has been compacted { $n } { $n ->
        [one] time
       *[other] times
    }, so another compaction would lose most of the early conversation.
now-afresh-when = This is best when you turn to another task, or the agent goes in circles.
now-holds = The context holds { $size } tokens.
now-outlook =
    At this rate it will be compacted in about { $n } { $n ->
        [one] request
       *[other] requests
    }.
now-keep-these = These still apply, so keep them word for word:
now-keep-files = Keep what was changed, and why, in { $files }.
now-working = The agent has not finished its last reply. If it is still working, let it finish.
now-unfinished =
    The agent has replied, but { $n } { $n ->
        [one] task is
       *[other] tasks are
    } unfinished on its list. The best moment to compact is between tasks.
now-failing = The agent has replied, but its last test run failed. A summary may lose what it has found out so far.
now-uncommitted =
    The agent has replied, so this is a good moment to choose. It has edited { $n } { $n ->
        [one] file
       *[other] files
    } since its last commit.
now-committed = The agent has replied and committed its edits, so this is a good moment to choose.
now-finished = The agent has replied, so this is a good moment to choose.
now-limits = Is the size limit wrong?
now-suggested = suggested
now-read-command = Read the command
now-copy-command = Copy the { $command } command
now-afresh-steps = Copy the handover. Then type { $command } in the agent, and paste it.
now-handover = Show the handover…
now-prices = These are pay-as-you-go prices. On a subscription, they show what uses up your limits faster.
