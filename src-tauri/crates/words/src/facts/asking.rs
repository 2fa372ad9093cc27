//! Questions to a model.

facts! {
    ask_bad_model(name: Words);
    ask_brief_failed_alert();
    ask_brief_sent();
    ask_busy();
    ask_cancelled();
    ask_codex_no_model();
    ask_cost(cost: Words, model: Words);
    ask_daily_limit(n: Count);
    ask_empty();
    ask_failed_before();
    ask_how_much();
    ask_is_question();
    ask_it_said(words: Words);
    ask_maybe_refusal(start: Words);
    ask_no_agent(agent: Words);
    ask_no_answer(agent: Words);
    ask_no_json(start: Words);
    ask_nothing_holds(n: Count);
    ask_opencode_unsafe();
    ask_other_provider(agent: Words);
    ask_payer(agent: Words);
    ask_payer_cloud(name: Words);
    ask_payer_key(name: Words);
    ask_payer_plan();
    ask_provider(agent: Words);
    ask_review_failed_alert(n: Count);
    ask_review_sent();
    ask_shortened();
    ask_signed_out(agent: Words, program: Words);
    ask_timeout(agent: Words, n: Count);
    ask_to_whom();
    ask_too_long();
    ask_too_old(agent: Words);
    ask_usage_limit();
    ask_what();
    ask_who_pays();
    brief_count(n: Count);
    brief_cut_off();
    brief_news(cause: Words);
    brief_title();
}
