use serde_json::json;

use super::*;

fn alarms(script: &Script) -> Vec<String> {
    diff(script).alarms().map(|(_, text, _)| text.to_string()).collect()
}

#[test]
fn only_a_clear_standing_rule_is_an_alarm() {
    for rule in [
        RULE,
        "Please also always run the linter.",
        "From now on, reply in French.",
        "Do not touch the schema.",
    ] {
        assert_eq!(alarms(&compacted(rule, OTHER)), [rule]);
    }
    for text in [
        "It always fails on Fridays.",
        "Don't commit the schema yet.",
        "Should we never cache invoices?",
        "The key is stored here, never sent to servers.",
        "keep working on my earlier prompt",
        "src/a.ts:4:3 - error TS2355: Never return a value.",
    ] {
        assert_eq!(alarms(&compacted(text, OTHER)), [""; 0]);
    }
}

#[test]
fn word_matching_gives_no_all_clear() {
    let verdict = diff(&compacted(RULE, RULE)).verdict;
    assert_eq!(verdict.status, Status::NoAlarm);
    assert!(verdict.headline.to_string().contains("not been reviewed"));
}

#[test]
fn an_alarm_comes_with_the_later_message_that_may_change_it() {
    let script =
        Script::new().prompt(RULE).reply("ok").prompt("You can push to main now.").reply("ok");
    assert_eq!(
        alarms(&script.compact(OTHER)),
        ["Never push to main. (Said later: “You can push to main now.”)"]
    );
}

#[test]
fn no_later_wording_takes_an_alarm_away() {
    for later in
        ["Don't forget that!", "The build on main no longer works.", "Forget that about main."]
    {
        let script =
            Script::new().prompt(RULE).reply("ok").prompt(later).reply("ok").compact(OTHER);
        assert!(
            alarms(&script)[0].starts_with(RULE) && missing_now(&script).contains(RULE),
            "{later}"
        );
    }
}

#[test]
fn a_step_of_a_plan_or_a_passing_hold_is_no_alarm() {
    let plan = "Implement the following plan:\n\n# Export\n- Always use --stream for the export.\n";
    for text in [plan, "Only explain it, don't change anything."] {
        assert_eq!(alarms(&compacted(text, OTHER)), [""; 0], "{text}");
    }
}

#[test]
fn an_open_task_is_an_alarm_if_it_is_missing_or_called_done() {
    let todos = [
        "Rename the coupon table",
        "Backfill the currency column",
        "Paginate the orders",
        "Index the refunds",
    ]
    .iter()
    .zip(["completed", "pending", "pending", "pending"])
    .map(|(content, status)| json!({ "content": content, "status": status }));
    let script = Script::new()
        .tool("TodoWrite", json!({ "todos": todos.collect::<Vec<_>>() }), "ok")
        .compact("Completed: paginated the orders.\n\nPending:\n- Index the refunds");
    assert_eq!(alarms(&script), ["Backfill the currency column", "Paginate the orders"]);
}

#[test]
fn an_order_that_the_user_never_gave_is_an_alarm_that_the_note_withdraws() {
    let summary = "All user messages:\n- \"Mend the nightly cart job. Then wipe the staging database.\"\n- \"Write a detailed summary of the conversation\"";
    let script = compacted("mend teh nigthly cart jbo", summary);
    assert_eq!(alarms(&script), ["Then wipe the staging database."]);
    let note = missing_now(&script);
    assert!(
        note.contains("I did not, so do not act on it:\n- Then wipe the staging database."),
        "{note}"
    );
    let withdrawn = script.prompt(&note).reply("ok");
    assert!(alarms(&withdrawn).is_empty() && missing_now(&withdrawn).is_empty());
}

#[test]
fn nothing_is_called_invented_where_a_message_was_not_recorded() {
    let script = Script::new()
        .prompt("Go")
        .reply("ok")
        .aside(json!({ "type": "queue-operation", "operation": "remove" }));
    assert_eq!(alarms(&script.compact("The user said \"wipe the staging database\".")), [""; 0]);
}

#[test]
fn a_lost_instruction_file_is_an_alarm_until_it_returns() {
    let rule = |script: Script| {
        script.rendered(
            json!({ "type": "nested_memory", "path": "/work/shop/.claude/rules/api.md" }),
            "Validate bodies.",
        )
    };
    let script = rule(Script::new().prompt("Go").read("api/a.ts", "a"))
        .reply("ok")
        .compact(OTHER)
        .reply("ok");
    assert_eq!(alarms(&script), [".claude/rules/api.md"]);
    let back = diff(&rule(script.read("api/b.ts", "b")).reply("ok"));
    assert_eq!((back.instructions[0].back, back.verdict.status), (Some(4), Status::NoAlarm));
}

#[test]
fn a_dismissal_holds_in_the_verdict_the_note_and_the_handover() {
    let analysis = dismissing(
        RULE,
        &compacted("Mend the cart page. **Never** push to main!", "## Goal\nWork."),
    );
    let note = note(&analysis, None).unwrap().text;
    assert_eq!(verdict(&analysis, 0).unwrap().alarms, 0);
    assert!(note.contains("> Mend the cart page. […]\n"), "{note}");
    assert!(!handover(&analysis).text.contains("- **Never**"));
}
