//! A session as a whole.

facts! {
    conversation_left();
    knows_at_clearing();
    knows_at_compaction(n: Count);
    knows_at_model_switch();
    knows_at_rewind();
    knows_at_unknown();
    knows_contradicted();
    knows_denied();
    knows_held(n: Count);
    knows_in_context();
    knows_later();
    knows_left(when: Words);
    knows_maybe_encrypted(when: Words);
    knows_maybe_translated(when: Words);
    knows_name_only(when: Words);
    knows_never();
    knows_reworded();
    session_compaction_failed(n: Count);
    session_fullness(share: Count);
    session_holds_and_compacts(size: Tokens, line: Tokens);
    session_not_compacted();
    session_not_understood();
    session_see_what_now();
    session_was_compacted();
    subagents_other();
    timeline_and_more(label: Words);
    turn_edited(files: Words);
    turn_ran(commands: Words);
    turn_reply(reply: Words);
    turn_said_later(text: Words);
}
