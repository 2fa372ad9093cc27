use serde_json::{Value, json};

use super::actions::in_script;
use super::*;
use crate::Analysis;
use crate::sample::Script;

fn turns(analysis: &Analysis) -> Vec<Turn> {
    let all = messages(analysis, 0..analysis.session.items.len());
    all.iter().map(|message| Turn::now(analysis, message.item)).collect()
}

fn states(analysis: &Analysis) -> Vec<State> {
    turns(analysis).iter().map(|turn| turn.state).collect()
}

#[test]
fn a_turn_is_open_until_a_reply_or_the_user_ends_it() {
    let script = (Script::new().prompt("One").reply("Done."))
        .prompt("Two")
        .run("ls", "a")
        .prompt("[Request interrupted by user]")
        .prompt("Three")
        .run("ls", "a");
    assert_eq!(states(&script.analyse()), [State::Answered, State::Interrupted, State::Open]);
    assert_eq!(turns(&script.analyse())[1].next.as_ref().unwrap().opening, "Three");
}

#[test]
fn every_agent_records_the_same_three_states() {
    let codex = |kind: &str, payload: Value| json!({ "type": kind, "payload": payload });
    let item = |role: &str, text: &str| {
        codex(
            "response_item",
            json!({ "type": "message", "role": role, "content": [{ "type": "input_text", "text": text }] }),
        )
    };
    let billed =
        json!({ "type": "token_count", "info": { "last_token_usage": { "input_tokens": 90 } } });
    let pi = |id: u32, role: &str, stop: &str| {
        let message = json!({ "role": role, "content": [{ "type": "text", "text": "Words" }], "stopReason": stop, "usage": { "input": 90 } });
        json!({ "type": "message", "id": id.to_string(), "parentId": (id > 1).then(|| (id - 1).to_string()), "message": message })
    };
    let gemini = |id: &str, kind: &str, text: &str| json!({ "id": id, "type": kind, "content": text, "tokens": { "input": 90 } });
    let copilot = |kind: &str, data: Value| json!({ "type": kind, "data": data });
    let typed = |text: &str| copilot("user.message", json!({ "content": text }));
    let opencode = |id: &str, role: &str, error: Value| json!({ "info": { "id": id, "role": role, "tokens": { "input": 90 }, "error": error }, "parts": [{ "type": "text", "text": "Words" }] });
    for records in [
        vec![
            codex("session_meta", json!({ "id": "s", "cwd": "/shop" })),
            item("user", "One"),
            item("assistant", "Done."),
            codex("event_msg", billed),
            item("user", "Two"),
            codex("event_msg", json!({ "type": "turn_aborted" })),
            item("user", "Three"),
        ],
        vec![
            json!({ "type": "session", "version": 3, "id": "s", "cwd": "/shop" }),
            pi(1, "user", ""),
            pi(2, "assistant", "stop"),
            pi(3, "user", ""),
            pi(4, "assistant", "aborted"),
            pi(5, "user", ""),
        ],
        vec![
            json!({ "sessionId": "s", "projectHash": "h" }),
            gemini("a", "user", "One"),
            gemini("b", "gemini", "Done."),
            gemini("c", "user", "Two"),
            gemini("d", "info", "Request cancelled."),
            gemini("e", "user", "Three"),
        ],
        vec![
            copilot("session.start", json!({ "sessionId": "s" })),
            typed("One"),
            copilot(
                "assistant.message",
                json!({ "apiCallId": "a", "toolRequests": [{ "toolCallId": "c", "name": "task_complete" }] }),
            ),
            typed("Two"),
            copilot("abort", json!({})),
            typed("Three"),
        ],
        vec![json!({ "info": { "id": "ses_1", "directory": "/shop" }, "messages": [
            opencode("a", "user", Value::Null),
            opencode("b", "assistant", Value::Null),
            opencode("c", "user", Value::Null),
            opencode("d", "assistant", json!({ "name": "MessageAbortedError" })),
            opencode("e", "user", Value::Null),
        ] })],
    ] {
        let states = states(&crate::testing::of_lines(&records));
        assert_eq!(states, [State::Answered, State::Interrupted, State::Open], "{}", records[0]);
    }
}

#[test]
fn a_compaction_does_not_end_a_turn() {
    let script = Script::new().prompt("Go").run("ls", "a").compact("Summary");
    assert_eq!(states(&script.analyse()), [State::Open]);
    assert_eq!(states(&script.reply("Done.").analyse()), [State::Answered]);
}

#[test]
fn the_outcome_has_only_what_succeeded_and_the_question_that_waits() {
    let script = (Script::new().prompt("Ship it").edit("cart.ts", "a", "b"))
        .run("git commit -m x", "ok")
        .run("git push", "rejected")
        .failed()
        .tool("mcp__slack__send_message", json!({}), "sent")
        .reply("The commit is made, and the push was rejected. It is behind. Shall I rebase?");
    let Outcome { files, actions, reply } = turns(&script.analyse()).remove(0).outcome;
    assert_eq!(files, ["cart.ts"]);
    assert_eq!(
        actions.iter().map(|action| action.kind).collect::<Vec<_>>(),
        [ActionKind::Commit, ActionKind::Send]
    );
    assert_eq!(reply.unwrap(), "The commit is made, and the push was rejected. … Shall I rebase?");
}

#[test]
fn a_lasting_action_is_found_however_the_command_is_written() {
    use ActionKind::*;
    for (script, kinds) in [
        ("cd app && git -C . add -A; git commit -m 'a; b' | tail -1", &[Commit][..]),
        ("FORCE=1 sudo -u ann git push origin main", &[Push]),
        ("bash -lc 'npm test && npm publish'", &[Publish]),
        ("ssh prod \"cd /srv && ./deploy.sh\"", &[Deploy]),
        ("npm run deploy:prod", &[Deploy]),
        ("git tag v1 && gh release create v1", &[Release, Release]),
        ("gh pr merge 4 --squash", &[Merge]),
        ("curl -X POST https://api.test/mail -d @a.json", &[Send]),
        ("psql shop <<EOF\nDELETE FROM orders;\nEOF", &[Database]),
        ("rm -r src/old; git reset --hard HEAD~1", &[Delete, Reset]),
        ("echo 'git push'; grep -r deploy . # git push", &[]),
        ("cat > deploy.sh <<EOF\ngit push\nEOF", &[]),
        ("git push --dry-run; git tag; git tag -l v1; git log --merges", &[]),
        ("rm -rf node_modules /tmp/x; npm remove left-pad", &[]),
        ("curl -d a=1 localhost:3000; psql -c 'select 1'", &[]),
    ] {
        assert_eq!(
            in_script(script).iter().map(|(kind, _)| *kind).collect::<Vec<_>>(),
            kinds,
            "{script}"
        );
    }
}
