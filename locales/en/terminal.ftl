cli-warnings =
    { $n } { $n ->
        [one] warning
       *[other] warnings
    } from reading the file
cli-status-last = the last one: { $conclusion }
cli-status-fill = { $share }% of { $size }
cli-yes-no = { $question } [y/N]
cli-yes-words = y yes
cli-going-on-without = { $cause }; going on without it
cli-no-current-folder = cannot tell the current folder
cli-no-program = cannot tell where this program is
cli-no-project-folder = { $folder }: no such folder; going on without its memory files
cli-damage = { $path }, line { $line }: { $message }
cli-more-damage = `ctxscope timeline` lists the others.
cli-request-is-id = { $name } is the id of request { $n }; for request { $name }, give '#{ $name }'
cli-no-request = { $path }: there is no request { $name }; give a number from 1 to { $n }, or an id from `ctxscope timeline --json`
cli-no-such-compaction = { $path }: there is no such compaction; this session has { $n }
cli-paid = That was { $cost } at pay-as-you-go prices.
cli-other-ways = See --through, --print and --answer.
cli-spent-today = Questions today: { $n } of at most { $limit }, for { $cost }.
cli-send = Send it?
cli-not-sent = nothing was sent; answer yes, or pass --yes
cli-waiting = Waiting for the AI. Ctrl+C cancels.
cli-print-hint = --print shows all of it.
cli-said-later = said later: { $text }
cli-compaction = Compaction { $n }: { $headline }
cli-handover-steps = Run `ctxscope handover` and copy its text. Then type { $command } in the agent, and paste that text.
cli-to-the-end = To the end
cli-stretch = from { $from } to { $to } tokens in { $time }
cli-about-cost = about { $cost }
cli-total-cost = At the pay-as-you-go prices of { $month }: { $cost }
cli-request-size = Request { $n } of { $all }: { $size } tokens
cli-no-request-yet = No request yet: about { $size } tokens so far
cli-shrunk = probably cleared in part
cli-from-disk = as the file is today
cli-session-file-name = { $path }: that is the name of a session file, and ctxscope never writes those
cli-markdown-only = { $path }: a single compaction is exported as Markdown; name a .md file
cli-foreign-file = { $path }: this file is no report of ctxscope’s; pass --force to replace it
cli-wrote = Wrote { $path }
cli-html-to-terminal = name a file with --output, or redirect the HTML
cli-focus = you asked it to keep: { $focus }
cli-reason = The AI’s reason: { $reason }
cli-run-by-agent = your agent runs this command; `ctxscope hook install` sets that up
cli-brief-on = before each compaction, ask AI what still applies
cli-brief-limit =
    It asks at most { $n } { $n ->
        [one] time
       *[other] times
    } a day.
cli-pause-on = after an automatic compaction, ask before anything that is hard to undo
cli-status-line-stays = Your status line stays; --replace-statusline would replace it.
cli-change = Make this change?
cli-not-changed = nothing was changed; answer yes, or pass --yes
cli-nothing-to-put-back = there is nothing to put back
cli-no-app = cannot start ctxscope-app; it must be beside this program or on the PATH
cli-no-page =
    There is no page { $n }. There { $all ->
        [one] is
       *[other] are
    } { $all } { $all ->
        [one] result
       *[other] results
    }.
cli-results =
    Results { $first } to { $last } of { $all }, of which { $n } { $n ->
        [one] has
       *[other] have
    } the exact phrase.
cli-next-page = --page { $n } has more.
cli-no-sessions = No sessions were found. ctxscope looked in:
cli-limits = { $window } tokens fit ({ $source }), and the agent compacts at about { $line } ({ $reason })
cli-no-limits = how much fits is not known; you can set it in the app
cli-event = { $what } at line { $line }: { $before } → { $after }
cli-on-disk = on disk
cli-section = { $share }% is under “{ $title }”
cli-no-memory = No memory files are loaded in { $folder }.
cli-no-guards = This project has no guards.
cli-guard-target = name a command or files
cli-no-node = this ctxscope was built without Node, so it has no page to serve. Install a ctxscope package, or install Node 20.19 or later and build it again; scripts/start does both
cli-port-taken = cannot listen on port { $port }; choose another with --port
cli-open-address = Open this address in a browser:
cli-tunnel = If the browser is on another machine, run this there first:
cli-address-warning = Whoever has the address can read your sessions. Ctrl+C stops the server.
usage-unknown = “{ $word }” is not a command or an option here.
usage-missing = Give a value for { $what }.
usage-bad-value = “{ $word }” is not a valid value for { $what }.
usage-bad-compaction = Give a number from 1, or “last”.
usage-conflict = { $what } cannot be used together with { $other }.
usage-choices = Choose from: { $all }.
usage-similar = Did you mean { $word }?
usage-see-help = Add --help to see how the command is used.
