use serde_json::{Value, json};

use crate::fates::{Caveat, diff};
use crate::testing::{Desk, analyse, of_lines};
use crate::window::Basis;

fn event(kind: &str, data: Value) -> Value {
    json!({ "type": kind, "data": data })
}

fn reply(call: &str, text: &str) -> Value {
    event("assistant.message", json!({ "apiCallId": call, "content": text, "model": "gpt-5-mini" }))
}

#[test]
fn sizes_are_estimates_and_a_subagent_has_a_window_of_its_own() {
    let prompt = || {
        event(
            "system.message",
            json!({ "content": "Be good.<custom_instruction>Cents.</custom_instruction>" }),
        )
    };
    let of_agent = |mut event: Value| {
        event["agentId"] = "t".into();
        event
    };
    let task =
        json!([{ "toolCallId": "t", "name": "task", "arguments": { "description": "Look" } }]);
    let records = [
        event("session.start", json!({ "sessionId": "s", "context": { "cwd": "/shop" } })),
        prompt(),
        event("user.message", json!({ "content": "one", "transformedContent": "9:00 one" })),
        reply("a", "1"),
        event("assistant.message", json!({ "apiCallId": "a", "toolRequests": task })),
        of_agent(event("subagent.started", json!({ "toolCallId": "t" }))),
        of_agent(event("user.message", json!({ "content": "look", "source": "agent-s" }))),
        of_agent(reply("x", "seen")),
        prompt(),
        event(
            "session.compaction_start",
            json!({ "systemTokens": 4, "conversationTokens": 8, "toolDefinitionsTokens": 500 }),
        ),
        reply("b", "2"),
        event("session.compaction_complete", json!({ "success": true, "summaryContent": "sum" })),
        reply("c", "3"),
    ];
    let analysis = of_lines(&records);
    assert_eq!(
        analysis.told(),
        [
            "Be good.|Cents.|one|9:00",
            "Be good.|Cents.|one|9:00|1|description: Look",
            "Be good.|Cents.|sum|2"
        ]
    );
    assert!(analysis.last_window().tiles.iter().all(|tile| tile.basis == Basis::Estimated));
    assert_eq!(analysis.session.requests[1].tokens(), 512);
    assert_eq!(diff(&analysis, 0).unwrap().caveats, [Caveat::KeptUnrecorded, Caveat::Estimated]);
    assert!(crate::checkup::costs(&analysis).total.is_none());

    let desk =
        Desk::with(&[("events.jsonl", &records.map(|record| format!("{record}\n")).concat())]);
    let parent =
        analyse(crate::agents::open(&desk.places.home.join("events.jsonl").into()).unwrap());
    assert_eq!(analyse(crate::agents::open(&parent.subagent_keys()[0]).unwrap()).told(), ["look"]);
}

#[test]
fn a_recorded_size_is_used() {
    let usage = event(
        "session.usage_record",
        json!({ "apiCallId": "a", "usage": { "inputTokens": 900, "cacheReadTokens": 800 } }),
    );
    let session =
        of_lines(&[event("user.message", json!({ "content": "one" })), reply("a", "1"), usage])
            .session;
    assert_eq!((session.requests[0].tokens(), session.info.estimated), (900, false));
}

#[test]
fn a_rule_for_some_files_loads_on_demand() {
    let rule =
        ("shop/.github/instructions/api.instructions.md", "---\napplyTo: \"api/**\"\n---\nb");
    let desk =
        Desk::with(&[("shop/.github/copilot-instructions.md", "a"), rule, ("shop/CLAUDE.md", "c")]);
    assert_eq!(desk.loaded_by("copilot"), [".github/copilot-instructions.md", "CLAUDE.md"]);
}

fn prompt(text: &str) -> Value {
    event("user.message", json!({ "content": text }))
}

#[test]
fn a_summary_repeats_the_first_prompt_and_the_newest() {
    let window = |version, retained| {
        let analysis = of_lines(&[
            event("session.start", json!({ "copilotVersion": version })),
            prompt(&"a".repeat(7000)),
            prompt("left"),
            prompt(&"b".repeat(7000)),
            prompt("new"),
            event("session.compaction_start", json!({ "retainedInputMessages": retained })),
            event(
                "session.compaction_complete",
                json!({ "success": true, "summaryContent": "sum" }),
            ),
            reply("a", "1"),
        ]);
        analysis.told()[0].clone()
    };
    assert_eq!(window("1.0.102", 0), format!("sum|{}|new", "a".repeat(24)));
    assert_eq!([window("1.0.78", 0), window("1.0.78", 1)], ["sum", "sum|new"]);
}

#[test]
fn a_rules_file_that_was_read_and_dropped_is_an_alarm_and_failures_are_told() {
    let view =
        json!([{ "toolCallId": "t", "name": "view", "arguments": { "path": "/shop/AGENTS.md" } }]);
    let analysis = |memory: &str, success| {
        of_lines(&[
            event("session.start", json!({ "context": { "cwd": "/shop" } })),
            event(
                "system.message",
                json!({ "content": format!("<custom_instruction>{memory}</custom_instruction>") }),
            ),
            prompt("Add a page."),
            event("assistant.message", json!({ "toolRequests": view })),
            event(
                "tool.execution_complete",
                json!({ "toolCallId": "t", "success": true, "result": { "content": "1. Use cents." } }),
            ),
            event(
                "session.compaction_complete",
                json!({ "success": success, "summaryContent": "Add a page." }),
            ),
        ])
    };
    let alarms = |memory| crate::fates::words(&analysis(memory, true), 0).unwrap().verdict.alarms;
    assert_eq!([alarms("Be brief."), alarms("Use cents.")], [1, 0]);
    assert!(
        analysis("", false).session.without_compaction().to_string().contains("1 time, and failed")
    );
}

#[test]
fn sizes_come_from_the_store_where_it_has_them() {
    let answer = |call, output| {
        event(
            "assistant.message",
            json!({ "apiCallId": call, "content": "ok", "outputTokens": output }),
        )
    };
    let lines = [
        event("session.start", json!({ "sessionId": "s" })),
        prompt("one"),
        answer("a", 7),
        answer("b", 9),
    ];
    let file = ".copilot/session-state/s/events.jsonl";
    let desk = Desk::with(&[(file, &lines.map(|line| format!("{line}\n")).concat())]);
    let rows = "CREATE TABLE assistant_usage_events (id, session_id, agent_id, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens);
        INSERT INTO assistant_usage_events VALUES (1, 's', NULL, 900, 0, 0, 7), (2, 's', NULL, 50, 0, 0, 3), (3, 's', 'x', 70, 0, 0, 9), (4, 's', NULL, 990, 900, 0, 9)";
    rusqlite::Connection::open(desk.places.home.join(".copilot/session-store.db"))
        .unwrap()
        .execute_batch(rows)
        .unwrap();
    let session = crate::agents::open(&desk.places.home.join(file).into()).unwrap();
    assert_eq!(
        session.requests.iter().map(|request| request.tokens()).collect::<Vec<_>>(),
        [900, 990]
    );
    assert!(!session.info.estimated);
}
