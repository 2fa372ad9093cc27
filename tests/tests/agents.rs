//! The hook and the questions in the five agents besides Claude Code.

use std::fs;
use std::path::PathBuf;

use ctxscope_tests::Home;
use serde_json::{Value, json};

const RULE: &str = "Never push to main.";

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

fn hook(home: &Home, arguments: &[&str], input: Value) -> String {
    let output =
        home.run_with_input(&[&["hook", "--agent"], arguments].concat(), &input.to_string());
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn pi_session(home: &Home, name: &str, cwd: &str) -> PathBuf {
    let reply = json!({ "role": "assistant", "provider": "acme", "model": "llama-9", "usage": { "input": 900 }, "content": [{ "type": "text", "text": "Fine." }] });
    let records = [
        json!({ "type": "session", "id": name, "cwd": cwd }),
        json!({ "type": "message", "id": "a", "message": { "role": "user", "content": RULE } }),
        json!({ "type": "message", "id": "b", "parentId": "a", "message": reply }),
        json!({ "type": "compaction", "id": "c", "parentId": "b", "firstKeptEntryId": "c", "summary": "The shop is being built." }),
    ];
    home.write(format!(".pi/agent/sessions/shop/2026Z_{name}.jsonl"), lines(&records))
}

#[test]
fn each_installs_beside_what_is_there_and_leaves_it_as_it_was() {
    let theirs = r#"{ "hooks": { "AfterTool": [{ "hooks": [{ "command": "lint" }] }] } }"#;
    for (agent, file, before) in [
        ("codex", ".codex/hooks.json", Some(theirs.to_owned())),
        ("gemini", ".gemini/settings.json", Some(format!("// Mine.\n{theirs}"))),
        ("copilot", ".copilot/hooks/ctxscope.json", None),
        ("pi", ".pi/agent/extensions/ctxscope.js", None),
        ("opencode", ".config/opencode/plugins/ctxscope.js", None),
    ] {
        let home = Home::default();
        before.iter().for_each(|text| _ = home.write(file, text));
        let change =
            |verb| home.json(&["hook", verb, "--agent", agent, "--yes"])["changed"] == true;
        assert!(!home.run(&["hook", "install", "--agent", agent]).status.success());
        assert_eq!([change("install"), change("install")], [true, false], "{agent}");
        assert!(fs::read_to_string(home.path(file)).unwrap().contains(agent));
        let parts = ctxscope_core::hook::installed(&home.places(), None);
        let working: Vec<_> =
            parts.iter().filter(|part| part.works).map(|part| part.agent).collect();
        assert_eq!(working, [agent]);
        assert_eq!([change("uninstall"), change("uninstall")], [true, false], "{agent}");
        let squeezed = |text: String| text.split_whitespace().collect::<String>();
        assert_eq!(fs::read_to_string(home.path(file)).ok().map(squeezed), before.map(squeezed));
    }
}

#[test]
fn a_file_of_the_users_own_is_neither_replaced_nor_removed() {
    let home = Home::default();
    let file = home.write(".pi/agent/extensions/ctxscope.js", "mine");
    assert!(!home.run(&["hook", "install", "--agent", "pi", "--yes"]).status.success());
    assert_eq!(home.json(&["hook", "uninstall", "--agent", "pi", "--yes"])["changed"], false);
    assert_eq!(fs::read_to_string(file).unwrap(), "mine");
}

#[test]
fn a_plugin_steers_the_summary_and_gets_the_rule_once() {
    let home = Home::default();
    let path = pi_session(&home, "s", "/shop");
    let at =
        |event| hook(&home, &["pi"], json!({ "hook_event_name": event, "transcript_path": path }));
    assert!(at("BeforeSummary").contains("Still applies"));
    assert_eq!(
        ["Summarised", "Summarised", "ToolResult"].map(|event| at(event).contains(RULE)),
        [true, false, false]
    );
}

#[test]
fn gemini_gets_the_rule_with_each_request_until_it_is_stored() {
    let home = Home::default();
    let message = |id, kind, text| json!({ "id": id, "type": kind, "content": text });
    let mut records = vec![
        json!({ "sessionId": "s", "projectHash": "h" }),
        message("a", "user", RULE),
        message("b", "gemini", "Fine."),
    ];
    let path = home.write("session-s.jsonl", lines(&records));
    let request = json!({ "messages": [{ "role": "user", "content": "Earlier." }] });
    let at = |event| {
        let request = (event == "BeforeModel").then_some(&request);
        hook(
            &home,
            &["gemini"],
            json!({ "hook_event_name": event, "transcript_path": path, "llm_request": request }),
        )
    };
    assert_eq!(at("BeforeModel"), "");
    records.extend([
        message("c", "user", "<state_snapshot>The shop is being built.</state_snapshot>"),
        json!({ "$patch": { "removeIds": ["a", "b"] } }),
    ]);
    home.write("session-s.jsonl", lines(&records));
    assert!(at("BeforeModel").contains("Earlier."));
    assert_eq!(
        ["BeforeModel", "AfterTool", "BeforeModel", "BeforeAgent"]
            .map(|event| at(event).contains(RULE)),
        [true, true, false, false]
    );
}

#[test]
fn copilot_gets_the_rule_once_its_summary_is_written() {
    let home = Home::default();
    let event = |kind, data| json!({ "type": kind, "data": data });
    let records = [
        event("user.message", json!({ "content": RULE })),
        event("assistant.message", json!({ "content": "Fine." })),
        event(
            "session.compaction_complete",
            json!({ "success": true, "summaryContent": "The shop is being built." }),
        ),
    ];
    let at = |event| hook(&home, &["copilot", "--event", event], json!({ "sessionId": "s" }));
    home.write(".copilot/session-state/s/events.jsonl", lines(&records[..2]));
    assert_eq!([at("postToolUse"), at("preCompact")], ["", ""]);
    home.write(".copilot/session-state/s/events.jsonl", lines(&records));
    assert_eq!([at("postToolUse").contains(RULE), at("postToolUse").is_empty()], [true, true]);
}

#[test]
fn run_bare_with_a_hooks_input_it_is_no_veto() {
    let home = Home::default();
    assert_eq!(
        [home.run_with_input(&[], "{}"), home.run(&[])].map(|output| output.status.code()),
        [Some(1), Some(2)]
    );
}

#[test]
#[cfg(unix)]
fn a_question_goes_to_the_sessions_own_provider_and_what_it_leaves_is_not_listed() {
    let home = Home::default();
    let path = pi_session(&home, "s", "/shop");
    let refusal =
        home.run(&["review", path.to_str().unwrap(), "--yes", "--through", "claude-code"]);
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("No stand-in"));
    home.stand_in(r#"echo "$@" > "$HOME/arguments"; pwd > "$HOME/folder"; echo '{"losses": []}'"#);
    fs::rename(home.path("bin/claude"), home.path("bin/pi")).unwrap();
    home.stand_in("exit 1");
    home.text(&["review", path.to_str().unwrap(), "--yes"]);
    let arguments = fs::read_to_string(home.path("arguments")).unwrap();
    assert!(
        arguments.contains("--no-tools") && arguments.contains("--provider acme --model llama-9"),
        "{arguments}"
    );
    pi_session(&home, "left", fs::read_to_string(home.path("folder")).unwrap().trim());
    assert_eq!(home.json(&["sessions"])["sessions"].as_array().unwrap().len(), 1);
}

#[test]
fn a_guard_stops_a_call_in_its_project_and_is_never_silent_where_it_cannot_ask() {
    let call = |event, tool| json!({ "hook_event_name": event, "tool_name": tool, "tool_input": { "command": "git -C . push" } });
    let copilots = json!({ "hook_event_name": "preToolUse", "sessionId": "s", "toolName": "bash", "toolArgs": r#"{"command":"git push"}"# });
    for (agent, mut input, decision) in [
        ("codex", call("PreToolUse", "Bash"), "\"deny\""),
        ("gemini", call("BeforeTool", "run_shell_command"), "\"ask\""),
        ("pi", call("BeforeTool", "bash"), "\"ask\""),
        ("copilot", copilots, "\"ask\""),
    ] {
        let home = Home::default();
        let added = home.json(&[
            "guard",
            "add",
            "--command",
            "git push",
            "--ask",
            "--agent",
            agent,
            "--yes",
        ]);
        assert_eq!(home.json(&["guard", "list"])["guards"][0]["in_force"], true);
        let mut answer = |folder| {
            input["cwd"] = json!(home.path(folder));
            hook(&home, &[agent], input.clone())
        };
        assert!(answer("shop/api").contains(decision) && answer("other").is_empty(), "{agent}");
        home.json(&["guard", "remove", added["id"].as_str().unwrap(), "--yes"]);
        assert_eq!(answer("shop"), "");
    }
}
