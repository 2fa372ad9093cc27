//! The texts that go back to an agent.

facts! {
    note_agent_findings();
    note_agent_words();
    note_answered();
    note_applies();
    note_asked(question: Words);
    note_began();
    note_branch(branch: Words);
    note_changed(lines: Words);
    note_done();
    note_earlier_left_out(n: Count);
    note_edited_since();
    note_files();
    note_files_changed();
    note_handover_lead();
    note_handover_title(title: Words);
    note_history();
    note_invented();
    note_last_commit(commit: Words);
    note_last_reply();
    note_lead();
    note_line_numbers(path: Words);
    note_matters();
    note_messages_left_out(n: Count, lines: Words);
    note_more_left_out(n: Count);
    note_next_follows();
    note_next_was(text: Words);
    note_of_document(n: Count);
    note_of_plan(n: Count);
    note_of_rejection(n: Count);
    note_open();
    note_outcome(outcome: Words);
    note_own_words(text: Words);
    note_paste(n: Count);
    note_pasted();
    note_recall();
    note_same_outcome(n: Count);
    note_sentences_left_out(n: Count);
    note_short_messages(texts: Words);
    note_standing();
    note_still_open();
    note_tasks();
    note_tests_failed(command: Words);
    note_tests_passed(command: Words);
}
