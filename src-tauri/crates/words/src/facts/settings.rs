//! The hook and its installation.

facts! {
    protection_all_or_none(agent: Words);
    protection_brief_about();
    protection_codex_step();
    protection_foreign_file();
    protection_hooks_off();
    protection_odd_hooks();
    protection_own_status_line();
    protection_restart();
    protection_unreadable_settings(line: Count);
    protection_whole_file(program: Words);
}
