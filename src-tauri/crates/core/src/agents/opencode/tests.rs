use rusqlite::Connection;
use serde_json::{Value, json};

use crate::agents::Reader;
use crate::library::Library;
use crate::testing::{Desk, analyse, open};
use crate::transcript::EventKind::{Clearing, Compaction};
use crate::transcript::Growth;

fn tokens(input: u32) -> Value {
    json!({ "input": input, "cache": { "read": 0, "write": 0 } })
}

fn text(text: &str) -> Value {
    json!({ "type": "text", "text": text })
}

#[test]
fn an_export_of_1_x_with_pruning_and_a_kept_tail() {
    let user = |id, part| json!({ "info": { "id": id, "role": "user" }, "parts": [part] });
    let reply = |time: u32, part| json!({ "info": { "id": time, "role": "assistant", "time": { "created": time }, "tokens": tokens(100 + time) }, "parts": [part] });
    let read = json!({ "type": "tool", "tool": "read", "callID": "c", "state": { "input": { "filePath": "a" }, "output": "text", "time": { "compacted": 25 } } });
    let messages = json!([
        user("a", text("one")),
        reply(10, read),
        reply(20, text("1")),
        user("b", text("two")),
        reply(30, text("2")),
        user("c", json!({ "type": "compaction", "tail_start_id": "b" })),
        { "info": { "role": "assistant", "summary": true, "finish": "stop", "tokens": tokens(999) }, "parts": [text("sum")] },
        reply(40, json!({ "type": "hologram" })),
    ]);
    let analysis = analyse(
        open(format!("{:#}", json!({ "info": { "id": "ses_1" }, "messages": messages }))).unwrap(),
    );
    assert_eq!(
        analysis.told(),
        ["one", "one|filePath: a|text", "one|filePath: a|1|two", "sum|two|2"]
    );
    assert_eq!(analysis.event_kinds(), [Clearing, Compaction]);
    assert!(analysis.session.problems[0].message.to_string().contains("hologram"));
}

#[test]
fn a_database_of_2_x_is_followed_and_kept_while_its_writer_holds_it() {
    let desk = Desk::with(&[(".local/share/opencode/log", "")]);
    let writer =
        Connection::open(desk.places.home.join(".local/share/opencode/opencode.db")).unwrap();
    let schema = "PRAGMA journal_mode = WAL;
        CREATE TABLE session_v2 (id, parent_id, directory, title, time_updated);
        CREATE TABLE session_message (id, session_id, type, seq INTEGER PRIMARY KEY, time_updated, data);
        INSERT INTO session_v2 VALUES ('ses_1', NULL, '/shop', 'Work', 1), ('ses_2', 'ses_1', '/shop', 'Look', 1)";
    writer.execute_batch(schema).unwrap();
    let add = |session: &str, id: &str, kind: &str, data: Value| {
        writer
            .execute(
                "INSERT INTO session_message VALUES (?, ?, ?, NULL, 1, ?)",
                (id, session, kind, data.to_string()),
            )
            .unwrap();
    };
    let reply = |id, part| {
        add("ses_1", id, "assistant", json!({ "tokens": tokens(900), "content": [part] }))
    };
    let state =
        json!({ "content": [text(&"x".repeat(2000))], "metadata": { "sessionID": "ses_2" } });
    add("ses_2", "z", "user", text("look"));
    add("ses_1", "a", "user", text("one"));
    reply("b", json!({ "type": "tool", "id": "c", "name": "subagent", "state": state }));

    let library = Library::new(&crate::User::load(&desk.places));
    let key = library.resolve(Some("ses_".as_ref()), "/".as_ref()).unwrap();
    let mut reader = Reader::open(&key).unwrap();
    library.keep(&key).unwrap();
    assert_eq!(reader.refresh().unwrap(), Growth::None);
    add(
        "ses_1",
        "c",
        "compaction",
        json!({ "status": "completed", "summary": "sum", "metadata": { "keepID": "b" } }),
    );
    reply("d", text("1"));
    writer
        .execute_batch(
            "UPDATE session_v2 SET title = 'Renamed' WHERE id = 'ses_1'; BEGIN IMMEDIATE; DELETE FROM session_message",
        )
        .unwrap();
    assert_eq!(reader.refresh().unwrap(), Growth::Appended);
    let lengths: Vec<_> =
        analyse(reader.session().unwrap()).last_texts().iter().map(String::len).collect();
    assert_eq!(lengths.iter().filter(|length| **length > 0).collect::<Vec<_>>(), [&3, &1250]);

    library.keep(&key).unwrap();
    writer.execute_batch("DELETE FROM session_v2; COMMIT").unwrap();
    let [copy] = &library.list(&|_, _| {}).sessions[..] else { panic!("only the copy is left") };
    assert_eq!((&*copy.title, copy.compactions), ("Renamed", 1));
    let below = &analyse(crate::agents::open(&copy.key).unwrap()).subagent_keys()[0];
    assert_eq!(crate::agents::open(below).unwrap().info.title, "Look");
}

#[test]
fn a_database_at_rest_is_left_as_it_lies_and_a_foreign_one_is_named() {
    let desk = Desk::with(&[(".local/share/opencode/log", "")]);
    let folder = desk.places.home.join(".local/share/opencode");
    Connection::open(folder.join("opencode.db"))
        .unwrap()
        .execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE session_v9 (id)")
        .unwrap();
    let listing = Library::new(&crate::User::load(&desk.places)).list(&|_, _| {});
    assert!(listing.unreadable[0].to_string().contains("OpenCode 1 or 2"));
    assert_eq!(folder.read_dir().unwrap().count(), 2);
}

#[test]
fn the_first_name_that_occurs_loads_and_then_the_configs_files() {
    let config = ("shop/opencode.jsonc", r#"{ /* mine */ "instructions": ["docs/*.md"] }"#);
    let desk = Desk::with(&[
        ("shop/AGENTS.md", "a"),
        ("shop/CLAUDE.md", "b"),
        (".claude/CLAUDE.md", "c"),
        config,
        ("shop/docs/d.md", "d"),
    ]);
    assert_eq!(desk.loaded_by("opencode"), ["AGENTS.md", "~/.claude/CLAUDE.md", "docs/d.md"]);
}

fn export(info: Value, messages: Value) -> crate::Analysis {
    analyse(open(json!({ "info": info, "messages": messages }).to_string()).unwrap())
}

#[test]
fn attachments_a_nudge_and_a_kept_tail_are_held_but_are_not_the_users_messages() {
    let file = json!({ "data": "Q2VudHMu", "mime": "text/plain", "name": "a.md" });
    let messages = json!([
        { "id": "a", "type": "user", "text": "one", "files": [file], "skills": [{ "name": "ship", "text": "Blue." }] },
        { "id": "b", "type": "user", "text": "Go.<!-- X_INTERNAL -->" },
        { "id": "c", "type": "assistant", "tokens": tokens(900) },
        { "id": "d", "type": "compaction", "status": "completed", "summary": "sum", "recent": "[User]: one" },
        { "id": "e", "type": "assistant", "tokens": tokens(800) },
    ]);
    let analysis = export(json!({ "id": "ses_1" }), messages.clone());
    assert_eq!(analysis.told(), ["one|Cents.|Blue.|Go.<!-- X_INTERNAL -->", "sum|[User]: one"]);
    assert_eq!(analysis.session.items.iter().filter(|item| item.origin.is_prompt()).count(), 1);
    let undone = export(json!({ "id": "ses_1", "revert": { "messageID": "d" } }), messages);
    assert!(undone.session.compactions.is_empty());
}

#[test]
fn after_an_upgrade_each_session_is_read_from_the_tables_that_were_written_last() {
    let desk = Desk::with(&[(".local/share/opencode/log", "")]);
    let rows = r#"CREATE TABLE session (id, parent_id, time_updated); CREATE TABLE session_v2 (id, parent_id, time_updated);
        CREATE TABLE message (id, session_id, time_created, time_updated, data);
        CREATE TABLE part (id, message_id, session_id, time_updated, data);
        CREATE TABLE session_message (id, session_id, type, seq, time_updated, data);
        INSERT INTO session VALUES ('ses_old', NULL, 1), ('ses_both', NULL, 1); INSERT INTO session_v2 VALUES ('ses_both', NULL, 2);
        INSERT INTO message VALUES ('a', 'ses_old', 1, 1, '{"role":"user"}');
        INSERT INTO part VALUES ('p', 'a', 'ses_old', 1, '{"type":"text","text":"old"}');
        INSERT INTO session_message VALUES ('b', 'ses_both', 'user', 1, 2, '{"text":"new"}')"#;
    let writer =
        Connection::open(desk.places.home.join(".local/share/opencode/opencode.db")).unwrap();
    writer.execute_batch(rows).unwrap();
    let mut sessions = Library::new(&crate::User::load(&desk.places)).list(&|_, _| {}).sessions;
    sessions.sort_by_key(|session| session.title.clone());
    assert_eq!(sessions.iter().map(|session| &*session.title).collect::<Vec<_>>(), ["new", "old"]);
    let mut reader = Reader::open(&sessions[1].key).unwrap();
    writer
        .execute_batch(
            r#"UPDATE part SET time_updated = 3, data = '{"type":"text","text":"older"}'"#,
        )
        .unwrap();
    assert_eq!(
        [reader.refresh().unwrap(), reader.refresh().unwrap()],
        [Growth::Appended, Growth::None]
    );
    assert_eq!(reader.session().unwrap().info.title, "older");
}

#[test]
fn a_long_session_is_followed_through_new_changed_and_deleted_rows() {
    let desk = Desk::with(&[(".local/share/opencode/log", "")]);
    let path = desk.places.home.join(".local/share/opencode/opencode.db");
    let writer = Connection::open(&path).unwrap();
    let add = |from: u32, to: u32| {
        format!(
            "WITH RECURSIVE n(i) AS (SELECT {from} UNION SELECT i + 1 FROM n WHERE i < {to})
            INSERT INTO session_message SELECT 'm' || i, 'ses_1', 'user', i, i, json_object('text', 'Part ' || i) FROM n"
        )
    };
    let tables = "CREATE TABLE session_v2 (id, parent_id, time_updated); INSERT INTO session_v2 VALUES ('ses_1', NULL, 1);
        CREATE TABLE session_message (id, session_id, type, seq, time_updated, data);";
    writer.execute_batch(&format!("{tables}{}", add(1, 100))).unwrap();
    let key = crate::transcript::SessionKey { path, part: Some("ses_1".into()) };
    let mut reader = Reader::open(&key).unwrap();
    for change in [
        &add(101, 102),
        r#"UPDATE session_message SET time_updated = 200, data = '{"text":"Other"}' WHERE seq = 101"#,
        &add(103, 190),
        "DELETE FROM session_message WHERE seq = 3",
        "DELETE FROM session_message WHERE seq > 50",
    ] {
        writer.execute_batch(change).unwrap();
        assert_eq!(reader.refresh().unwrap(), Growth::Appended);
        let [followed, fresh] =
            [reader.session(), crate::agents::open(&key)].map(|one| analyse(one.unwrap()));
        let texts = |one: &crate::Analysis| {
            (0..one.session.items.len()).map(|at| one.session.content(at).text).collect::<Vec<_>>()
        };
        assert_eq!(texts(&followed), texts(&fresh), "{change}");
    }
}
