error-in-disk-image = this is inside the disk image; move ctxscope to Applications first
error-no-command-line = the command line is not here; install ctxscope beside the app
error-no-agent = no agent is called { $id }
error-not-opencode = this cannot be read as a database of OpenCode 1 or 2: { $cause }
error-no-session-in-database = it has no session { $id }
error-whole-database =
    this is OpenCode’s database, with { $n } { $n ->
        [one] session
       *[other] sessions
    }; open its folder, or name a session by its id
error-empty-file = the file is empty
error-utf16 = the file is UTF-16; save it as UTF-8
error-gzip = the file is compressed with gzip; unpack it first
error-indented = the records are indented or in a list; a session file has one on each line, as `jq -c` writes them
error-exported-text = this is the text that /export writes; open the session’s .jsonl file
error-no-json = this is not a session file: no line holds a JSON record
error-no-message = this is not a session file: none of its records is a message
error-nothing-said = nothing has been said in this session yet
error-no-compaction = there is no compaction { $n }; this session has { $all }
error-file-changed = the file has changed since it was shown; try again
error-not-a-file = this is a pipe or a device, not a file
error-not-found = no such file or folder
error-permission = permission denied
error-link = the link cannot be made: { $cause }
error-phrase-length = give a phrase of 1 to { $most } bytes
error-backup-damaged = this backup is damaged, and the original is gone: { $error }
error-no-backup = this session has no backup
error-reading-bug = reading it failed, which is a bug
error-no-session-here = no session was found for this folder; name a session file or a session id
error-no-such-session = no such file or session
error-ambiguous-id = { $n } session ids start like this; give more of it
error-not-a-folder = this is a file, not a folder
error-stored-unreadable = the file cannot be read and was left as it is: { $error }
error-stored-newer = a newer ctxscope wrote this file; update to use it
error-is-a-folder = this is a folder, not a session file
error-cannot-unpack = the compressed file cannot be unpacked: { $error }
error-no-item = this item is not in the context
error-no-request = there is no request { $n }
error-bug = ctxscope failed on this, which is a bug: “{ $cause }”
error-not-listed = this was not listed; to open it, give its path to `ctxscope serve`
error-path-not-folder = { $path } is not a folder
error-not-in-report = This is not in the report.
error-server-gone = ctxscope serve does not answer. If it was started again, open the address that it printed.
error-not-hook-input = the input is not a hook’s JSON: { $cause }

problem-no-usage = The agent wrote down no sizes, as happens behind some proxies, so the context cannot be measured.
problem-no-parent = The message that this one follows is not in the file, so it is placed after the one before it.
problem-cycle = Some messages are said to follow each other in a circle. The first of them is taken as the start.
problem-start-missing = The start of this session is in another file, which was not found.
problem-long-text = Only the first { $limit } MB of this text are compared and searched.
problem-cut-off = The file is cut off or damaged after this message.
problem-bad-record = This record is damaged, and was skipped.
problem-more-damage =
    From here on, { $n } more damaged { $n ->
        [one] line was
       *[other] lines were
    } skipped.
problem-compressed = The compressed file is damaged from here on.
problem-long-line = The line is over { $limit } MB and was skipped.
problem-part-of-line = This line is damaged. What was whole in it was read.
problem-bad-line = This line is not valid JSON, and was skipped.
problem-newer-format = The file’s format has version { $version }, and ctxscope knows it up to { $known }. What has changed may be missing.
problem-empty-records =
    Skipped { $n } “{ $name }” { $n ->
        [one] record
       *[other] records
    } with no content.
problem-unknown-records =
    Skipped { $n } { $n ->
        [one] record
       *[other] records
    } of the unknown type “{ $name }”.
problem-version = Version { $version } of the agent wrote this session.
problem-no-version = The session does not say which version of the agent wrote it.
problem-may-be-wrong = What ctxscope shows from there on may be wrong.
problem-fall = At request { $n } the context fell from { $before } to { $after } tokens, and the session file does not say what was removed.
problem-no-fall = After compaction { $n } the context was as large as before.
