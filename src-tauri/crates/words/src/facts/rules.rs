//! Rules and guards.

facts! {
    guard_asks();
    guard_bad_command();
    guard_bad_files();
    guard_cannot_ask(agent: Words);
    guard_exists();
    guard_misses_edit();
    guard_misses_read();
    guard_misses_script();
    guard_misses_spelling();
    guard_needs_hook();
    guard_no_read_tool(agent: Words);
    guard_not_working();
    guard_odd_settings();
    guard_own(file: Words);
    guard_own_rule();
    guard_past(n: Count);
    guard_pause(command: Words);
    guard_pause_quote(words: Words);
    guard_refused();
    guard_refuses();
    guard_rule(words: Words);
    guard_stopped(pattern: Words);
    guard_unknown(id: Words);
    rules_empty();
    rules_line_changed();
    rules_not_utf8();
}
