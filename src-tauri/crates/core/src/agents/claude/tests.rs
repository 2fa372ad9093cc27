use proptest::prelude::*;
use serde_json::json;

use crate::agents::{self, Reader};
use crate::sample::Script;
use crate::testing::{open, seeded};
use crate::transcript::*;

fn kinds(script: &Script) -> Vec<EventKind> {
    script.analyse().session.events.iter().map(|event| event.kind).collect()
}

fn sizes(session: &Session) -> Vec<(String, u32)> {
    session.requests.iter().map(|request| (request.id.clone(), request.tokens())).collect()
}

fn call(id: &str) -> serde_json::Value {
    json!({ "type": "tool_use", "id": id, "name": "Bash", "input": { "command": id } })
}

#[test]
fn a_reply_over_several_lines_is_one_request() {
    let analysis = Script::new().prompt("a").think("b", "c").prompt("d").reply("e").analyse();
    assert_eq!(analysis.session.requests.len(), 2);
    assert_eq!(analysis.last_texts(), ["a", "b", "c", "d"]);
}

#[test]
fn parallel_results_beside_the_chain_are_in_the_window_and_are_no_rewind() {
    let script = Script::new()
        .prompt("go")
        .blocks(&[call("x"), call("y")])
        .result("x", "X")
        .result("y", "Y");
    let script = script
        .change(4, |r| r["parentUuid"] = "u2".into())
        .change(5, |r| r["parentUuid"] = "u3".into())
        .reply("ok");
    assert_eq!(script.analyse().last_texts(), ["go", "command: x", "command: y", "X", "Y"]);
    assert_eq!(kinds(&script), []);
}

#[test]
fn a_rewound_branch_is_listed_but_not_sent() {
    let script = Script::new()
        .prompt("a")
        .reply("b")
        .prompt("wrong")
        .reply("c")
        .rewind(1)
        .prompt("right")
        .reply("d");
    let analysis = script.analyse();
    assert_eq!(analysis.last_texts(), ["a", "b", "right"]);
    assert_eq!(kinds(&script), [EventKind::Rewind]);
    assert_eq!(analysis.timeline().abandoned, [1]);
}

#[test]
fn kept_messages_follow_their_anchor() {
    let script = Script::new()
        .prompt("a")
        .reply("b")
        .prompt("c")
        .reply("d")
        .compact_keeping("S", &[3, 4])
        .prompt("e")
        .reply("f");
    assert_eq!(script.analyse().last_texts(), ["S", "c", "d", "e"]);
    let from_here = script.change(5, |r| {
        r["compactMetadata"] = json!({ "preservedSegment": { "headUuid": "u1", "tailUuid": "u2", "anchorUuid": "u5" } });
    });
    assert_eq!(from_here.analyse().last_texts(), ["a", "b", "S", "e"]);
}

#[test]
fn cleared_results_leave_later_windows() {
    let clearing = json!({ "type": "system", "subtype": "microcompact_boundary", "microcompactMetadata": { "compactedToolIds": ["call_2"] } });
    let script = Script::new()
        .prompt("a")
        .run("ls", "OLD")
        .run("pwd", "NEW")
        .record(clearing)
        .unrecorded(-12_000)
        .reply("b");
    assert_eq!(script.analyse().last_texts(), ["a", "command: ls", "command: pwd", "NEW"]);
    assert_eq!(kinds(&script), [EventKind::Clearing]);
}

#[test]
fn a_fall_with_no_record_is_a_drop() {
    assert_eq!(
        kinds(&Script::new().prompt("a").reply("b").unrecorded(-11_000).prompt("c").reply("d")),
        [EventKind::Drop]
    );
}

#[test]
fn another_models_thinking_is_left_out_until_that_model_returns() {
    let away =
        Script::new().prompt("a").think("T", "b").model("claude-haiku-4-5").prompt("c").reply("d");
    assert_eq!(away.analyse().last_texts(), ["a", "b", "c"]);
    assert_eq!(kinds(&away), [EventKind::ModelSwitch]);
    let back = away.model("claude-opus-4-6").prompt("e").reply("f");
    assert!(back.analyse().last_texts().contains(&"T".to_owned()));
}

#[test]
fn a_prompt_typed_mid_turn_is_held_once_whatever_records_it() {
    let queue = |operation: &str| json!({ "type": "queue-operation", "operation": operation, "content": "Mind the tax." });
    let old =
        Script::new().prompt("a").run("ls", "x").aside(queue("enqueue")).aside(queue("remove"));
    let new = old.clone().attach(json!({ "type": "queued_command", "prompt": "Mind the tax." }));
    for script in [old, new] {
        let window = script.reply("b").analyse().last_window();
        assert_eq!(window.tiles.iter().filter(|tile| tile.origin == Origin::Queued).count(), 1);
    }
}

#[test]
fn the_users_words_are_told_from_the_clients() {
    let refusal = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nUse pnpm.";
    let answers =
        r#"User has answered your questions: "Which base?"="Postgres". You can now continue."#;
    let script = Script::new()
        .prompt("<system-reminder>Be brief.</system-reminder>\nFix it.")
        .prompt("<task-notification><summary>Agent done</summary></task-notification>")
        .prompt("<command-name>/plan</command-name><command-args>the tax</command-args>")
        .run("npm i", refusal)
        .failed()
        .tool("AskUserQuestion", json!({}), answers);
    let session = script.analyse().session;
    let own = (0..session.items.len()).filter(|at| session.items[*at].category == Category::User);
    let words: Vec<String> = own.map(|at| session.words(at).text).collect();
    assert_eq!(words, ["Fix it.", "/plan the tax", "Use pnpm.", "Which base?\nPostgres"]);
    assert_eq!(session.info.title(), "Fix it.");
}

#[test]
fn a_client_that_renders_attachments_sent_only_the_rendered_ones() {
    let hook = json!({ "type": "hook_additional_context", "content": ["DATA"] });
    assert_eq!(
        Script::new().prompt("a").attach(hook.clone()).reply("b").analyse().last_texts(),
        ["a", "DATA"]
    );
    let newer = Script::new().prompt("a").attach(hook.clone()).rendered(hook, "SENT").reply("b");
    assert_eq!(newer.analyse().last_texts(), ["a", "SENT"]);
}

#[test]
fn tool_schemas_written_after_the_first_reply_belong_to_it() {
    let snapshot = |tools| json!({ "type": "attachment", "attachment": { "type": "prompt_snapshot", "systemPrompt": ["S"], "tools": tools } });
    let tools = json!([{ "name": "mcp__stock__lookup", "description": "d" }]);
    let window = Script::new()
        .prompt("a")
        .record(snapshot(json!(null)))
        .reply("b")
        .record(snapshot(tools))
        .analyse()
        .last_window();
    assert_eq!(window.tile("lookup").group, Some("stock".into()));
    assert_eq!(window.tiles.iter().filter(|tile| tile.category == Category::System).count(), 1);
}

#[test]
fn an_inline_subagent_is_a_session_of_its_own() {
    let side = |r: &mut serde_json::Value| r["isSidechain"] = true.into();
    let task = json!({ "type": "tool_use", "id": "t", "name": "Task", "input": { "description": "Look" } });
    let script = Script::new()
        .prompt("a")
        .blocks(&[task])
        .prompt("brief")
        .reply("inner")
        .result("t", "report")
        .reply("b");
    let script = script
        .change(3, side)
        .change(3, |r| r["parentUuid"] = json!(null))
        .change(4, side)
        .change(5, |r| r["parentUuid"] = "u2".into());
    let home = tempfile::tempdir().unwrap();
    let analysis = crate::testing::analyse(
        agents::open(&script.save(home.path(), "s").unwrap().into()).unwrap(),
    );
    assert_eq!(analysis.session.requests.len(), 2);
    let subagent = analysis.subagents().remove(0).session.unwrap();
    let inner = Reader::open(&subagent).unwrap().session().unwrap();
    assert_eq!((inner.requests.len(), &*inner.info.title), (1, "brief"));
}

#[test]
fn damage_is_reported_and_the_rest_is_read() {
    let script = Script::new().prompt("a").run("ls", "x").reply("b");
    let clean = script.jsonl();
    let (first, rest) = clean.split_once('\n').unwrap();
    for junk in ["\0\0\0", "{\"type\":\"us", "not json\n", "{\"type\":\"new\"}\n"] {
        let session = open(format!("{first}\n{junk}{rest}")).unwrap();
        assert_eq!(sizes(&session), sizes(&script.analyse().session), "{junk}");
        assert_eq!(
            session.problems.iter().map(|p| (p.line, p.quiet)).collect::<Vec<_>>(),
            [(2, false)]
        );
        assert_eq!(session.content(1).text, "command: ls");
    }
}

#[test]
fn broken_links_are_bridged_or_cut() {
    let script = Script::new().prompt("a").reply("b").prompt("c").reply("d");
    for broken in [
        script.clone().change(3, |r| r["parentUuid"] = "nowhere".into()),
        script.change(1, |r| r["parentUuid"] = "u3".into()),
    ] {
        let analysis = broken.analyse();
        assert_eq!(analysis.last_texts(), ["a", "b", "c"]);
        assert_eq!(analysis.session.problems.len(), 1);
    }
}

#[test]
fn what_is_no_transcript_is_refused_with_the_cause() {
    for (bytes, cause) in
        [(&b""[..], "empty"), (b"\x89PNG\n", "no line"), (b"{\"a\":1}\n", "none of its records")]
    {
        let error = open(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn damage_to_one_line_leaves_the_other_requests_sizes(line in 0..10usize, at in 0..300usize, junk in "[ -~\0]{0,6}", cut: bool) {
        let script = Script::new().prompt("a").run("ls", "x").reply("b").compact("S").prompt("c").run("pwd", "y").reply("d");
        let mut lines: Vec<String> = script.jsonl().lines().map(String::from).collect();
        let at = at.min(lines[line].len());
        let end = if cut { lines[line].len() } else { at };
        lines[line].replace_range(at..end, &junk);
        let others = |session: &Session| {
            let requests = session.requests.iter().filter(|request| request.line as usize != line + 1);
            requests.map(Request::tokens).collect::<Vec<_>>()
        };
        prop_assert_eq!(others(&open(lines.join("\n")).unwrap()), others(&script.analyse().session));
    }
}

#[test]
fn replies_that_a_relay_gave_one_id_are_told_apart_and_unbilled_ones_explained() {
    let talk = Script::new().prompt("a").reply("b").prompt("c").reply("d");
    let with = |key: &str, value: serde_json::Value| {
        let set = |script: Script, line| {
            script.change(line, |record| record["message"][key] = value.clone())
        };
        open([2, 4].into_iter().fold(talk.clone(), set).jsonl()).unwrap()
    };
    assert_eq!(with("id", json!("relay")).requests.len(), 2);
    assert!(with("usage", json!({})).problems[0].message.to_string().contains("no sizes"));
}
