use serde_json::{Value, json};

use crate::Analysis;
use crate::fates::{Route, Status, diff, words};
use crate::matching::Fate;
use crate::testing::{Desk, analyse, open};
use crate::transcript::{Category, EventKind};

fn record(kind: &str, payload: Value) -> String {
    format!(
        "{}\n",
        json!({ "timestamp": "2026-07-01T10:00:00Z", "type": kind, "payload": payload })
    )
}

fn message(role: &str, text: &str) -> Value {
    json!({ "type": "message", "role": role, "content": [{ "type": "input_text", "text": text }] })
}

fn said(role: &str, text: &str) -> String {
    record("response_item", message(role, text))
        + &record("event_msg", json!({ "type": "user_message", "message": text }))
}

fn count(tokens: u32) -> String {
    let usage = json!({ "input_tokens": tokens, "cached_input_tokens": 100, "output_tokens": 20 });
    record(
        "event_msg",
        json!({ "type": "token_count", "info": { "last_token_usage": usage, "total_token_usage": usage, "model_context_window": 258_400 } }),
    )
}

fn start() -> String {
    let script = r#"const r = await tools.exec_command({cmd:"sed -n '1,9p' src/cart.ts"})"#;
    [
        record("session_meta", json!({ "id": "abc", "cwd": "/shop", "base_instructions": { "text": "You are an agent." } })),
        record("turn_context", json!({ "model": "gpt-5.4" })),
        said("user", "# AGENTS.md instructions for /shop\nUse pnpm."),
        said("user", "Never push to main."),
        record("response_item", json!({ "type": "custom_tool_call", "name": "exec", "call_id": "c", "input": script })),
        record("response_item", json!({ "type": "custom_tool_call_output", "call_id": "c", "output": [{ "text": "let cart" }] })),
        count(9000),
        said("assistant", "Caching the totals doesn't work, because `priceTable` changes at midnight."),
        count(9040),
        count(9040),
    ]
    .concat()
}

fn after(more: &[String]) -> Analysis {
    analyse(open(start() + &more.concat()).unwrap())
}

#[test]
fn a_request_holds_what_came_before_its_reply() {
    let analysis = after(&[]);
    let session = &analysis.session;
    let requests: Vec<_> =
        session.requests.iter().map(|request| (&*request.id, request.tokens())).collect();
    assert_eq!(
        (requests, session.info.agent, &*session.info.title),
        (vec![("7", 9000), ("10", 9040)], "codex", "Never push to main.")
    );
    let window = analysis.last_window();
    assert_eq!(
        (window.tokens, window.tile("src/cart.ts").category, window.tile("AGENTS.md").category),
        (9040, Category::File, Category::Memory)
    );
    assert_eq!((analysis.last_texts().len(), analysis.limits().window), (5, 258_400));
}

#[test]
fn an_encrypted_summary_has_a_size_and_makes_fates_unsure() {
    let history = json!([message("user", "Never push to main."), { "type": "compaction", "encrypted_content": "x" }]);
    let analysis = after(&[
        record("compacted", json!({ "message": "", "replacement_history": history })),
        count(0),
        said("assistant", "ok"),
        count(12_000),
    ]);
    assert!((2900..3100).contains(&analysis.last_window().tile("Encrypted summary").tokens));
    let diff = diff(&analysis, 0).unwrap();
    let route = |label| diff.items.iter().rfind(|item| item.tile.label == label).unwrap().route;
    assert_eq!(
        (route("Never push to main."), route("src/cart.ts")),
        (Route::Verbatim, Route::Unknown)
    );
    let words = words(&analysis, 0).unwrap();
    assert_eq!((words.messages[0].fate, words.verdict.status), (Fate::Kept, Status::Unreadable));
}

#[test]
fn a_plain_summary_is_judged_and_keeps_the_users_messages() {
    let analysis =
        after(&[record("compacted", json!({ "message": "The user wants the form mended." }))]);
    let words = words(&analysis, 0).unwrap();
    assert_eq!((words.messages[0].fate, words.verdict.status), (Fate::Kept, Status::NoAlarm));
    assert_eq!(diff(&analysis, 0).unwrap().after, None);
}

#[test]
fn an_answer_is_the_users_and_a_hooks_feedback_is_not() {
    let asked = json!({ "questions": [{ "id": "files", "question": "Which files?" }] }).to_string();
    let given =
        json!({ "answers": { "files": { "answers": ["user_note: Only the cart."] } } }).to_string();
    let analysis = after(&[
        said("user", "<hook_prompt id=\"stop\">Never stop.</hook_prompt>"),
        record(
            "response_item",
            json!({ "type": "function_call", "name": "request_user_input", "arguments": asked, "call_id": "q" }),
        ),
        record(
            "response_item",
            json!({ "type": "function_call_output", "call_id": "q", "output": given }),
        ),
    ]);
    let own = analysis
        .session
        .items
        .iter()
        .enumerate()
        .filter(|(_, item)| item.category == Category::User);
    let texts: Vec<String> = own.map(|(at, _)| analysis.message_text(at)).collect();
    assert_eq!(texts, ["Never push to main.", "Which files?\nOnly the cart."]);
}

#[test]
fn a_rollback_takes_turns_out() {
    let undo = record("event_msg", json!({ "type": "thread_rolled_back", "num_turns": 1 }));
    let analysis = after(&[
        said("user", "Wrong turn"),
        said("assistant", "no"),
        count(9100),
        undo,
        said("user", "Right turn"),
        said("assistant", "ok"),
        count(9090),
    ]);
    assert!(
        analysis.last_texts().iter().all(|text| text != "Wrong turn")
            && analysis.last_texts().last().unwrap() == "Right turn"
    );
    assert_eq!(analysis.session.events[0].kind, EventKind::Rewind);
}

#[test]
fn compressed_rollouts_are_listed_once_with_their_titles() {
    let desk = Desk::with(&[(
        ".codex/session_index.jsonl",
        "{\"id\":\"abc\",\"thread_name\":\"Cart work\"}\n",
    )]);
    let (name, packed) = (
        ".codex/sessions/2026/07/01/rollout-2026-07-01T10-00-00-abc.jsonl",
        zstd::encode_all(start().as_bytes(), 1).unwrap(),
    );
    desk.write(&format!("{name}.zst"), &packed);
    let library = crate::library::Library::new(&crate::User::load(&desk.places));
    let listed = || {
        library
            .list(&|_, _| {})
            .sessions
            .into_iter()
            .map(|session| (session.title, session.requests))
            .collect::<Vec<_>>()
    };
    assert_eq!(listed(), [("Cart work".into(), 2)]);
    let path = library.resolve(Some("abc".as_ref()), &desk.shop).unwrap();
    assert_eq!(analyse(crate::agents::open(&path).unwrap()).last_texts()[4], "let cart");
    desk.write(name, start() + &said("assistant", "more") + &count(9100));
    assert_eq!(listed(), [("Cart work".into(), 3)]);
    assert!(open(&packed[..packed.len() / 2]).unwrap_err().to_string().contains("compressed"));
}

#[test]
fn a_fork_has_the_start_that_it_points_at_and_so_does_its_copy() {
    let desk = Desk::with(&[]);
    let name = |day: u8, id: &str| {
        format!(".codex/sessions/2026/07/0{day}/rollout-2026-07-0{day}T10-00-00-{id}.jsonl")
    };
    let base = json!({ "thread_id": "abc", "end_byte_offset": start().len() });
    let fork = record("session_meta", json!({ "id": "def", "cwd": "/shop", "history_base": base }));
    desk.write(
        &name(2, "def"),
        fork + &said("user", "In the fork") + &said("assistant", "ok") + &count(9100),
    );
    let key = desk.places.home.join(name(2, "def")).into();
    assert!(
        crate::agents::open(&key).unwrap().problems[0].message.to_string().contains("another file")
    );

    desk.write(&name(1, "abc"), start() + &said("user", "After the fork"));
    let mut copy = Vec::new();
    std::io::copy(&mut crate::agents::named("codex").unwrap().export(&key).unwrap(), &mut copy)
        .unwrap();
    for session in [crate::agents::open(&key).unwrap(), open(copy).unwrap()] {
        assert_eq!((&*session.info.id, session.problems.len()), ("def", 0));
        let texts = analyse(session).last_texts().join("|");
        assert!(
            texts.contains("let cart") && texts.contains("In the fork") && !texts.contains("After"),
            "{texts}"
        );
    }
}

#[test]
fn the_summarys_call_is_no_request_and_the_clients_marker_is_not_the_user() {
    let history = [message("user", "Never push…9 tokens truncated…main.")];
    let compacted = record(
        "compacted",
        json!({ "message": "A model wrote:\nAll is well.", "replacement_history": history }),
    );
    let note = said("developer", "<ctxscope-note>Cents.</ctxscope-note>");
    let lines = [
        said("user", "one"),
        said("assistant", "1"),
        count(900),
        said("assistant", "All is well."),
        count(950),
        compacted,
        note,
        said("assistant", "2"),
        count(500),
    ];
    let session = open(lines.concat()).unwrap();
    assert_eq!(
        session.requests.iter().map(|request| request.tokens()).collect::<Vec<_>>(),
        [900, 500]
    );
    assert_eq!(session.items.iter().filter(|item| item.category == Category::User).count(), 1);
    assert_eq!(session.items.iter().filter(|item| item.is_reminding()).count(), 1);
}

#[test]
fn a_compaction_with_no_summary_loses_for_sure() {
    let compacted = record("compacted", json!({ "message": "", "replacement_history": [] }));
    let lines =
        [said("user", "Never push to main."), said("assistant", "1"), count(900), compacted];
    assert_eq!(
        words(&analyse(open(lines.concat()).unwrap()), 0).unwrap().verdict.status,
        Status::Lost
    );
}

#[test]
fn long_output_is_held_by_its_ends_and_an_unknown_item_is_told() {
    let payload = json!({ "type": "function_call_output", "output": format!("start {0} middle {0} end", "x".repeat(99)) });
    let output = json!({ "type": "response_item", "payload": payload, "metadata": { "history_truncation_token_limit": 5 } });
    let session =
        open(format!("{output}\n{}", record("response_item", json!({ "type": "hologram" }))))
            .unwrap();
    assert_eq!(session.content(0).text, "start xxxx…xxxxxx end");
    assert!(session.problems[0].message.to_string().contains("hologram"));
}

#[test]
fn a_reverted_thread_is_one_session() {
    let meta = |base: Value| {
        record("session_meta", json!({ "id": "aa", "cwd": "/shop", "history_base": base }))
    };
    let start = meta(Value::Null) + &said("user", "one");
    let desk = Desk::with(&[
        (
            ".codex/sessions/rollout-2026-01-01T00-00-00-aa.jsonl",
            &(start.clone() + &said("user", "undone")),
        ),
        (
            ".codex/sessions/rollout-2026-01-01T00-00-05-aa_bb.jsonl",
            &(meta(json!({ "thread_id": "aa", "end_byte_offset": start.len() }))
                + &said("user", "two")),
        ),
    ]);
    let listing = crate::library::Library::new(&crate::User::load(&desk.places)).list(&|_, _| {});
    let [session] = &listing.sessions[..] else { panic!("not one session") };
    let session = crate::agents::open(&session.key).unwrap();
    assert_eq!(session.items.iter().map(|item| &*item.label).collect::<Vec<_>>(), ["one", "two"]);
}
