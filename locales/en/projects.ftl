start-tagline = See what your agent remembers, and what it forgets when a long conversation is compacted.
start-open-folder = Open a project folder…
start-open-file = Open session file…
start-sample = Try the sample session
start-drop = or drop a folder here
start-search = Search
start-none = No sessions were found
start-looked-in = ctxscope looked in:
start-none-hint = If your agent keeps its sessions elsewhere, open that folder. Or look around in a made-up session.
start-projects = Projects
start-filter = Filter projects
start-running = Running now
start-fill = { $share } full
start-compactions = Compactions to look at
start-compactions-about = These lost something important, led to a mistake, or have not been reviewed by AI yet.
start-protection = Protect your agent from forgetting
start-protection-about = After each compaction, ctxscope can remind the agent of what you told it to do or not to do. This changes the agent’s settings, and you see the change before it is made.
start-protect = Turn on for { $agent }…
start-protect-title = Turn on protection for { $agent }
start-protected = Protection is on for { $agents }.

project-sessions = Sessions
project-peak = up to { $size } tokens
project-no-sessions = No session was started in this folder
project-no-folder = The project’s folder was not found
project-locate = Find the folder…
project-locate-title = Where is this project now?
project-locate-about = Its sessions ran in { $path }, which is not on this machine. Its memory files are read from the folder that you name.
project-no-requests = no replies
project-switch = Switch to another project
project-filter = Filter sessions
project-sort = Sort sessions
project-sort-newest = Newest
project-sort-largest = Largest
project-sort-compacted = Most compacted
project-sort-title = By title
project-folder-missing = The project’s folder is missing.
project-polling-tip = Your system does not report changes in this folder, as happens on a network drive or in WSL.
project-polling = Checking files every 2 seconds
project-unreadable =
    { $n } { $n ->
        [one] file
       *[other] files
    } could not be read
project-at-start = { $size } tokens
project-expiring = { $n } to be deleted soon
project-deleted-in =
    the agent deletes it in { $n } { $n ->
        [one] day
       *[other] days
    }

backup-make = Save a backup
backup-make-tip = Some agents delete old sessions. A backup stays, and opens like any other session.
backup-about = Some agents delete old sessions. A backup stays, and opens like any other session.
backup-expiring = Back up those to be deleted within a week
backup-compacted = Back up those with compactions
backup-behind-tip = A backup follows its session within two minutes. If it does not, update it here to see why.
backup-behind = Backup is behind
backup-only = Only the backup is left
backup-made = Backed up
backup-title = Backup of this session
backup-earlier = The agent rewrote this session’s file, so these earlier versions are backed up too:
backup-delete-warning = If you delete the backup, and the agent has deleted its own file, the session is gone for good.
backup-updated = The backup is whole and up to date.
backup-update = Update the backup
backup-delete = Delete the backup

overview-title = Project overview
overview-totals-tip = What two sessions share, because one goes on from the other, is counted once.
overview-trends = Trends
overview-compare = Compare
overview-difference = Difference
overview-date = Date
overview-cost = Cost
overview-startup = Starting tokens
overview-peak = Peak tokens
overview-continues = continues “{ $title }”
overview-with-loss = compaction that lost something
overview-month = The latest month
overview-all-time = All time
overview-working-time = Working time
overview-files = Files that take the most room in the context
overview-commands = Commands that take the most room in the context
overview-none = None so far.
overview-latest = A bar for each session: latest { $latest }, highest { $most }
overview-startup-grew = What is loaded at the start has grown from { $first } to { $latest } tokens, and every request pays for it. Look at the memory files.
overview-lossy =
    { $n } of { $all } { $all ->
        [one] compaction
       *[other] compactions
    } lost something. To keep a rule for good, open Rules and add it to a memory file.
overview-startup-heavy = A session starts with { $size } tokens already in the context. In the agent’s settings, turn off the connected services and skills that this project does not use.
overview-heaviest =
    { $n } of { $all } { $all ->
        [one] session
       *[other] sessions
    } had to be compacted. Nothing took more room than { $name }, with { $size } tokens in all.
overview-compacted =
    { $n } of { $all } { $all ->
        [one] session
       *[other] sessions
    } had to be compacted. No loss is known.
overview-calm = No session had to be compacted.
overview-times =
    { $n ->
        [one] once
       *[other] { $n } times
    }
overview-total-tokens = tokens in all
overview-no-loss = compaction with no known loss
overview-worked = { $time } of work
overview-priced = would cost { $cost } without a subscription
overview-compare-about = See what takes more room in one session than in another. Sizes are in tokens, and the difference is B minus A.
overview-of = of { $all }
overview-tools-of = Tools from “{ $name }”
overview-own-tools = The agent’s own tools
overview-compare-hidden = A question mark means that the agent did not write that size down. It is a part of “Hidden from ctxscope”.

search-title = Search all sessions
search-behind = The search is not up to date, so some results may be missing: { $cause }
search-field = Words, or "a phrase" in quotes
search-where = Where
search-this-session = This session
search-speaker = Speaker
search-anyone = Said by anyone
search-user = Your messages
search-agent = The agent’s replies
search-summaries = Summaries
search-tools = File names and commands
search-indexing = Preparing the search: { $done } of { $all } sessions. More may be found.
search-command = Command
search-held = still in the context
search-nothing = Nothing was found
search-hits =
    { $n } { $n ->
        [one] result
       *[other] results
    }
search-exact = { $n } exactly as typed
search-not-searched = This does not search file contents, command output or subagents. For those, open the session or subagent, and use the Find box on the Conversation tab.
