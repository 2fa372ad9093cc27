//! A brief through a stand-in for the client: in the hook, on the command line and in the window.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;

use ctxscope_core::sample::Script;
use ctxscope_tests::{Home, Window, eventually};
use serde_json::{Value, json};

const WISH: &str = "The totals have to match the March report.";
const TRIED: &str = "A pop-up does not work, because the browser blocks it.";

fn talk(home: &Home) -> Script {
    home.script()
        .prompt(&format!("Build the dashboard. {WISH}"))
        .reply(TRIED)
        .prompt("Go on.")
        .run("ls", "a")
}

/// `first` is what it does before it answers.
fn answering(home: &Home, first: &str) {
    let answer = json!({ "applies": [{ "quote": WISH, "kind": "task" }, { "quote": TRIED, "kind": "rejected" }] });
    home.write(
        "reply",
        json!({ "result": answer.to_string(), "total_cost_usd": 0.04 }).to_string(),
    );
    home.stand_in(&format!("echo >> ~/asked; {first}; cat ~/reply"));
}

fn hook(home: &Home, path: &Path, event: &str) -> Value {
    let input = json!({ "hook_event_name": event, "source": "compact", "transcript_path": path, "tool_name": "Bash" });
    serde_json::from_slice(&home.run_with_input(&["hook"], &input.to_string()).stdout)
        .unwrap_or_default()
}

fn context(answer: &Value) -> &str {
    answer["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default()
}

#[test]
fn the_hook_asks_only_when_told_to_and_once_and_gives_the_brief_at_once() {
    let home = Home::default();
    let path = home.save("s", &talk(&home));
    answering(&home, "true");
    let around = || ["PreCompact", "SessionStart"].map(|event| hook(&home, &path, event));
    assert!(!context(&around()[1]).contains(TRIED) && !home.path("asked").exists());
    home.text(&["hook", "install", "--yes", "--brief"]);
    for _ in 0..2 {
        assert!(context(&around()[1]).contains(&format!(
            "not my orders, but they still matter:\n- [tried, and ruled out] “{TRIED}”"
        )));
    }
    assert_eq!(
        home.json(&["brief"])["applies"][1],
        json!({ "line": 2, "text": TRIED, "kind": "rejected", "by": "assistant" })
    );
    assert_eq!(fs::read(home.path("asked")).unwrap().len(), 1);
    home.save("s", &talk(&home).compact("Work goes on.").run("ls", "a"));
    assert_eq!(hook(&home, &path, "PostToolUse"), Value::Null);
}

#[tokio::test]
async fn a_late_brief_comes_with_the_next_tool_result() {
    let home = Home::default();
    let path = home.save("s", &talk(&home));
    answering(&home, "while [ ! -e ~/go ]; do sleep 0.05; done");
    home.text(&["hook", "install", "--yes", "--brief"]);
    hook(&home, &path, "PreCompact");
    home.save("s", &talk(&home).compact("Work goes on.").run("ls", "a"));
    assert_eq!(hook(&home, &path, "PostToolUse"), Value::Null);
    home.write("go", "");
    let late = eventually(async || {
        Some(hook(&home, &path, "PostToolUse")).filter(|answer| !answer.is_null())
    })
    .await;
    assert!(context(&late.unwrap()).contains(TRIED));
    assert_eq!(hook(&home, &path, "PostToolUse"), Value::Null);
}

#[test]
fn after_a_failure_the_user_gets_their_words_and_the_cause_once() {
    let home = Home::default();
    let path = home.save("s", &talk(&home));
    let around = || ["PreCompact", "SessionStart"].map(|event| hook(&home, &path, event));
    let [_, without] = around();
    home.stand_in(r#"echo '{"is_error":true,"result":"Not logged in"}'; exit 1"#);
    home.text(&["hook", "install", "--yes", "--brief"]);
    let [_, failed] = around();
    assert_eq!(context(&failed), context(&without));
    assert!(failed["systemMessage"].as_str().unwrap().contains("not signed in"));
    home.save("s", &talk(&home).compact("Work goes on.").run("ls", "a"));
    let second = hook(&home, &path, "PostToolUse");
    assert!(context(&second).contains(WISH) && second["systemMessage"].is_null(), "{second}");
}

#[tokio::test]
async fn from_the_fill_figure_to_a_command_and_a_hand_over() {
    let home = Home::default();
    home.save("s", &talk(&home).unrecorded(140_000).reply("Done."));
    answering(&home, "true");
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.click("header button", "What now?").await;
    window.sees(".suggested", "Compact now").await;
    window.click("button", "Ask AI").await;
    window.sees("dialog dd", "tokens").await;
    window.click("dialog .primary", "Send").await;
    window.sees(".suggested", "keep 2 important things").await;
    window.click(".now li label", "pop-up").await;
    window.sees(".suggested", "keep 1 important thing").await;
    window.click("button", "Copy the /compact").await;
    assert!(!window.clipboard(WISH).await.contains("pop-up"));
    window.click(".now li button", "Pin").await;
    window.sees(".now li button", "Unpin").await;
    window.click("button", "Show the handover…").await;
    window.sees("dialog", "tokens. Passwords").await;
    window.click("dialog .primary", "Copy").await;
    assert!(window.clipboard("## What still applies").await.contains(WISH));
}
