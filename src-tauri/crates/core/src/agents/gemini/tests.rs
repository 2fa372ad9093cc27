use serde_json::{Value, json};

use crate::library::Library;
use crate::testing::{Desk, analyse, of_lines, open};
use crate::transcript::EventKind::{Clearing, Compaction, Rewind};

fn user(id: &str, text: &str) -> Value {
    json!({ "id": id, "type": "user", "content": [{ "text": text }] })
}

fn reply(id: &str, text: &str, tokens: u32) -> Value {
    json!({ "id": id, "type": "gemini", "model": "gemini-3-flash", "content": text, "tokens": { "input": tokens, "cached": 50 } })
}

fn result(output: &str) -> Value {
    json!([{ "functionResponse": { "id": "c", "name": "read_file", "response": { "output": output } } }])
}

fn reading(output: &str) -> Value {
    let mut message = reply("b", "1", 100);
    message["toolCalls"] = json!([{ "id": "c", "name": "read_file", "args": { "file_path": "a" }, "result": result(output) }]);
    message
}

#[test]
fn rewritten_messages_rewinds_masking_and_a_snapshot() {
    let set = |messages: &[Value]| json!({ "$set": { "messages": messages } });
    let returned = |output| json!({ "id": "r", "type": "user", "content": result(output) });
    let analysis = of_lines(&[
        json!({ "sessionId": "s", "projectHash": "h" }),
        user("a", "one"),
        reply("b", "1", 100),
        reading("text"),
        returned("text"),
        user("d", "left"),
        reply("e", "2", 200),
        json!({ "$rewindTo": "d" }),
        set(&[user("a", "one"), reading("text"), returned("masked")]),
        reply("f", "3", 200),
        set(&[user("g", "<state_snapshot>s"), reply("h", "3", 0)]),
        json!({ "id": "asked", "type": "info", "content": "" }),
        reply("i", "4", 100),
        set(&[user("j", "<state_snapshot>s"), reply("k", "3", 0), reply("l", "4", 0)]),
    ]);
    assert_eq!(
        analysis.told(),
        ["one", "one|1|file_path: a|text|left", "one|1|file_path: a|masked", "<state_snapshot>s|3"]
    );
    assert_eq!(analysis.event_kinds(), [Rewind, Clearing, Compaction]);
    assert_eq!(analysis.limits().auto_compact, 524_288);
}

#[test]
fn an_old_document_that_is_cut_off_gives_its_whole_messages() {
    let messages =
        json!([user("a", "one"), reading("text"), reply("d", "2", 200), user("e", "lost")]);
    let text =
        format!("{{\n\"sessionId\": \"s\", \"projectHash\": \"h\", \"messages\": {messages:#}}}");
    let analysis = analyse(open(&text[..text.len() - 30]).unwrap());
    assert_eq!(analysis.told(), ["one", "one|1|file_path: a|text"]);
    assert!(analysis.session.problems[0].message.to_string().contains("cut off"));
}

#[test]
fn a_kept_copy_remembers_its_project() {
    let lines = format!(
        "{}\n{}\n",
        json!({ "sessionId": "12345678-9", "projectHash": "h" }),
        user("a", "one")
    );
    let file = ".gemini/tmp/shop/chats/session-2026-01-01T00-00-12345678.jsonl";
    let desk = Desk::with(&[
        (file, &lines),
        (".gemini/projects.json", r#"{"projects":{"/work/shop":"shop"}}"#),
    ]);
    let library = Library::new(&crate::User::load(&desk.places));
    library.keep(&library.resolve(Some("12345678-9".as_ref()), "/".as_ref()).unwrap()).unwrap();
    std::fs::remove_dir_all(desk.places.home.join(".gemini")).unwrap();
    assert_eq!(library.list(&|_, _| {}).sessions[0].project, "/work/shop");
}

#[test]
fn memory_follows_the_setting_and_imports_that_stay_inside() {
    let files = [
        (".gemini/GEMINI.md", "a"),
        ("shop/GEMINI.md", "@docs/b.md @../secret.md"),
        ("shop/docs/b.md", "b"),
        ("secret.md", "c"),
        ("shop/AGENTS.md", "d"),
    ];
    let desk = Desk::with(&files);
    assert_eq!(desk.loaded_by("gemini"), ["~/.gemini/GEMINI.md", "GEMINI.md", "docs/b.md"]);
    let outside = desk.memory_of("gemini").files.pop().unwrap();
    assert!(outside.path.ends_with("secret.md") && outside.text.is_empty(), "{outside:?}");
    desk.write("shop/.gemini/settings.json", r#"{"context":{"fileName":["AGENTS.md"]}}"#);
    assert_eq!(desk.loaded_by("gemini"), ["AGENTS.md"]);
}

#[test]
fn a_patch_after_a_snapshot_is_a_compaction_and_alone_is_none() {
    let returned = |id, output| json!({ "id": id, "type": "user", "content": result(output) });
    let call = json!([{ "text": "1" }, { "functionCall": { "id": "c", "name": "read_file", "args": { "file_path": "a" } } }]);
    let snapshot = "<state_snapshot>s</state_snapshot>";
    let note =
        "text\n\n<hook_context>&lt;ctxscope-note&gt;Cents.&lt;/ctxscope-note&gt;</hook_context>";
    let analysis = of_lines(&[
        json!({ "sessionId": "s", "projectHash": "h" }),
        user("a", "one"),
        reading("text"),
        user("s", snapshot),
        json!({ "id": "k", "type": "gemini", "content": call }),
        json!({ "$patch": { "removeIds": ["a", "b"] } }),
        returned("r", note),
        reply("d", "2", 90),
        json!({ "$patch": { "id": "r", "content": result("masked") } }),
        reply("e", "3", 95),
        user("p", snapshot),
    ]);
    assert_eq!(analysis.event_kinds(), [Compaction, Clearing]);
    assert!(analysis.told()[1].contains("|1|file_path: a|text"));
    assert!(analysis.told()[2].ends_with("|1|file_path: a|masked|2"));
    let items = &analysis.session.items;
    assert_eq!(items.iter().filter(|item| item.is_reminding()).count(), 1);
    assert!(items.last().unwrap().origin.is_prompt() && analysis.session.problems.is_empty());
}

#[test]
fn copies_and_stubs_are_one_session_and_its_retention_is_the_settings() {
    let head = json!({ "sessionId": "12345678-9", "projectHash": "h" });
    let (lines, stub) = (format!("{head}\n{}\n", user("a", "one")), format!("{head}\n"));
    let file = |folder: &str, minute| {
        format!(".gemini/tmp/{folder}/chats/session-2026-01-01T00-0{minute}-12345678.jsonl")
    };
    let desk = Desk::with(&[
        (&file("shop", 0), &lines),
        (&file(&"f".repeat(64), 0), &lines),
        (&file("shop", 1), &stub),
    ]);
    let library = Library::new(&crate::User::load(&desk.places));
    assert!(
        library
            .resolve(Some("12345678".as_ref()), "/".as_ref())
            .unwrap()
            .path
            .ends_with(file("shop", 0))
    );
    assert_eq!(library.list(&|_, _| {}).projects(&Default::default())[0].name, "Unknown folder");
    let expiry = |retention: Value| {
        desk.write(
            ".gemini/settings.json",
            json!({ "general": { "sessionRetention": retention } }).to_string(),
        );
        let [session] = &library.list(&|_, _| {}).sessions[..] else { panic!("not one session") };
        let now = jiff::Timestamp::now().as_millisecond();
        session.expires.map(|time| (time - now + 1_800_000) / 3_600_000)
    };
    let settings = [
        json!({ "maxAge": "24h" }),
        json!({ "maxAge": "4w" }),
        json!({ "maxCount": 9 }),
        json!({ "maxCount": 1 }),
    ];
    assert_eq!(settings.map(expiry), [Some(24), Some(672), None, Some(0)]);
}

#[test]
fn a_bill_that_belies_the_records_is_told() {
    let head = json!({ "sessionId": "s", "projectHash": "h" });
    let fell = of_lines(&[
        head.clone(),
        user("a", "one"),
        reply("b", "1", 90_000),
        user("c", "two"),
        reply("d", "2", 20_000),
    ]);
    assert!(
        fell.session
            .mismatch()
            .unwrap()
            .to_string()
            .contains("request 2 the context fell from 90k to 20k")
    );
    assert!(fell.session.without_compaction().to_string().contains("not understood"));
    let compacted = json!({ "$set": { "messages": [user("s", "<state_snapshot>s")] } });
    let session = |after| {
        of_lines(&[
            head.clone(),
            user("a", &"word ".repeat(50_000)),
            reply("b", "1", 60_000),
            compacted.clone(),
            reply("d", "2", after),
        ])
        .session
        .mismatch()
    };
    assert!(
        session(61_000).unwrap().to_string().contains("After compaction 1")
            && session(9000).is_none()
    );
    let unknown = of_lines(&[head, user("a", "one"), json!({ "$squash": {} })]);
    assert!(
        !unknown.session.problems[0].quiet
            && unknown.session.without_compaction().to_string().contains("not understood")
    );
}
