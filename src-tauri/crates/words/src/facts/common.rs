//! Words that many views share.

facts! {
    common_and(first: Words, last: Words);
    common_and_more(named: Words, n: Count);
    common_compaction(n: Count);
    common_compactions(n: Count);
    common_days(n: Count);
    common_dollars(whole: Words, cents: Words);
    common_done();
    common_done_with_copy(path: Words);
    common_hours(h: Count, m: Count);
    common_items(n: Count);
    common_line(n: Count);
    common_minutes(m: Count);
    common_more(n: Count);
    common_no_change();
    common_number(n: Count);
    common_request(n: Count);
    common_requests(n: Count);
    common_session();
    common_the_agent();
    common_tokens(size: Tokens, n: Count);
    common_unknown_folder();
    common_untitled();
    common_you();
    language_chinese();
    language_cyrillic();
    language_english();
    language_japanese();
    language_korean();
    language_other();
    language_russian();
    language_ukrainian();
    size_millions(n: Count);
    size_thousands(n: Count);
}
