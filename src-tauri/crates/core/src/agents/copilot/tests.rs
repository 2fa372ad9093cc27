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
    assert_eq!((session.requests[0].tokens(), session.about.estimated), (900, false));
}

#[test]
fn a_rule_for_some_files_loads_on_demand() {
    let rule =
        ("shop/.github/instructions/api.instructions.md", "---\napplyTo: \"api/**\"\n---\nb");
    let desk =
        Desk::with(&[("shop/.github/copilot-instructions.md", "a"), rule, ("shop/CLAUDE.md", "c")]);
    assert_eq!(desk.loaded_by("copilot"), [".github/copilot-instructions.md", "CLAUDE.md"]);
}
