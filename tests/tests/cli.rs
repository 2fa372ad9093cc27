//! The command line's public interface: keys, values and exit codes.

use ctxscope_tests::Home;
use serde_json::{Value, json};

fn home() -> Home {
    let home = Home::default();
    let script = home
        .script()
        .prompt("Fix the form\u{1b}[2J now. Never touch the legacy folder.")
        .run("npm test", "1 failing");
    home.save(
        "abc123",
        &script
            .reply("A check is missing.")
            .compact("The form needs a fix.")
            .prompt("Go on.")
            .reply("Done."),
    );
    home
}

fn has_keys(object: &Value, keys: &str) {
    for key in keys.split(' ') {
        assert!(object.get(key).is_some(), "no {key} in {object}");
    }
}

#[test]
fn sessions_lists_a_project() {
    let home = home();
    let session = &home.json(&["sessions", "--project", "."])["sessions"][0];
    has_keys(session, "path id agent project title requests compactions");
    assert_eq!(
        [&session["agent"], &session["requests"], &session["compactions"]],
        [&json!("claude-code"), &json!(3), &json!(1)]
    );
    assert_eq!(home.json(&["sessions", "--project", "/elsewhere"])["sessions"], json!([]));
}

#[test]
fn timeline_context_and_diff_agree() {
    let home = home();
    let timeline = home.json(&["timeline"]);
    let [_, before, after] = timeline["requests"].as_array().unwrap().as_slice() else {
        panic!("{timeline}")
    };
    assert_eq!(
        timeline["events"],
        json!([{ "kind": "compaction", "line": 5, "before": before["tokens"], "after": after["tokens"] }])
    );
    assert_eq!(timeline["problems"], json!([]));

    let context =
        home.json(&["context", "abc", "--request", before["id"].as_str().unwrap(), "--text"]);
    let items = context["items"].as_array().unwrap();
    items.iter().for_each(|item| has_keys(item, "id line category label tokens basis text"));
    assert_eq!(
        items.iter().map(|item| item["tokens"].as_u64().unwrap()).sum::<u64>(),
        before["tokens"]
    );

    let diff = &home.json(&["diff", "--compaction", "last"])["compactions"][0];
    has_keys(diff, "line before after caveats items");
    let result = items.iter().find(|item| item["text"] == "1 failing").unwrap();
    let routed =
        diff["items"].as_array().unwrap().iter().find(|item| item["id"] == result["id"]).unwrap();
    assert_eq!(
        *routed,
        json!({ "id": "3:0", "line": 3, "label": "npm test", "tokens": result["tokens"], "route": "dropped" })
    );
}

#[test]
fn piped_reports_hold_no_escape_codes() {
    let home = home();
    for command in
        [&["sessions"][..], &["timeline"], &["context", "--request", "msg_2", "--text"], &["diff"]]
    {
        let report = home.text(command);
        assert!(report.contains("Fix the form") && !report.contains('\u{1b}'), "{report}");
    }
}

#[test]
fn a_bad_file_exits_1_and_bad_usage_2() {
    let home = home();
    home.write("shop/empty.jsonl", "");
    for (arguments, code, message) in [
        (&["diff", "gone.jsonl"][..], 1, "gone.jsonl: no such file"),
        (&["diff", "empty.jsonl"], 1, "empty.jsonl: the file is empty"),
        (&["open", "empty.jsonl"], 1, "empty.jsonl: the file is empty"),
        (&["diff", "--compaction", "2"], 1, "no compaction 2"),
        (&["context", "--request", "x"], 1, "there is no request x"),
        (&["diff", "--compaction", "0"], 2, "a number from 1"),
    ] {
        let output = home.run(arguments);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(code) && said.contains(message),
            "{arguments:?}: {said}"
        );
    }
}

#[test]
fn a_lost_rule_is_found_traced_and_put_back() {
    let home = home();
    let diff = &home.json(&["diff"])["compactions"][0];
    assert_eq!(diff["status"], "lost");
    has_keys(&diff["messages"][0], "line fate missing");
    assert!(home.text(&["diff"]).starts_with("Compaction 1: This compaction lost"));
    let finding = &diff["findings"][0];
    has_keys(finding, "line kind text fate moot important restored evidence");
    assert_eq!([&finding["kind"], &finding["fate"]], ["rule", "lost"]);
    let knowledge = home.json(&["knows", "legacy folder"]);
    assert_eq!(
        [&knowledge["presence"], &knowledge["left_at"]],
        [&json!("left"), &json!({ "kind": "compaction", "line": 5 })]
    );
    has_keys(&knowledge["places"][0], "line label held text");
    for command in [&["recover"][..], &["recover", "--claude-md"], &["handover"]] {
        has_keys(&home.json(command), "text tokens");
        assert!(home.text(command).contains("Never touch the legacy folder.\n"), "{command:?}");
    }
}

#[test]
fn memory_and_checkup_read_the_project() {
    let home = home();
    home.write("shop/CLAUDE.md", "Use tabs.\n\n<!-- why -->");
    let file = &home.json(&["memory", "--text"])["files"][0];
    has_keys(file, "path reason tokens returns problems");
    assert_eq!([&file["loads"], &file["text"]], ["start", "Use tabs."]);
    let checkup = home.json(&["checkup"]);
    has_keys(&checkup["findings"][0], "urgency title detail tokens remedy evidence");
    has_keys(&checkup["cost"]["total"], "input output cache_read cache_write");
    assert_eq!(
        [&checkup["findings"][0]["kind"], &checkup["findings"][0]["remedy"]],
        ["chat-only-rule", "- Never touch the legacy folder."]
    );
}

#[test]
fn a_request_goes_by_its_number_or_its_id() {
    let home = home();
    let first = &home.json(&["timeline"])["requests"][0];
    for name in ["1", "1", first["id"].as_str().unwrap()] {
        assert_eq!(home.json(&["context", "--request", name])["tokens"], first["tokens"]);
    }
    assert_eq!(home.run(&["context", "--request", "0"]).status.code(), Some(1));
}

#[test]
fn search_says_where_and_whether_it_was_still_in_context() {
    let hits = &home().json(&["search", "LEGACY", "fold"])["hits"];
    has_keys(&hits[0], "path title category text");
    assert_eq!(
        [&hits[0]["line"], &hits[0]["held"], &hits[1]],
        [&json!(1), &json!(false), &Value::Null]
    );
}

#[test]
fn export_writes_html_or_markdown_and_never_a_transcript() {
    let home = home();
    assert!(home.text(&["export"]).starts_with("<!doctype html>"));
    assert_eq!(home.json(&["export", "-o", "r.md"])["path"], "r.md");
    assert_eq!(
        std::fs::read_to_string(home.path("shop/r.md")).unwrap(),
        home.text(&["export", "--compaction", "1"])
    );
    assert_eq!(home.json(&["export", "--sizes-only", "--preview"])["text"], "");
    assert_eq!(home.run(&["export", "-o", "a.jsonl"]).status.code(), Some(1));
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    let home = Home::default();
    assert!(
        home.text(&["--help"]).contains("Examples:")
            && home.text(&["completions", "zsh"]).contains("--sizes-only")
    );
}

#[test]
fn damage_is_warned_of_and_costs_only_itself() {
    let home = Home::default();
    let script = home
        .script()
        .prompt("Hi")
        .reply("a")
        .prompt("More")
        .change(3, |record| record["type"] = "User".into());
    home.save(
        "s",
        &script
            .reply("b")
            .change(4, |record| record["message"]["usage"] = json!({ "input_tokens": "18000" })),
    );
    assert!(
        String::from_utf8_lossy(&home.run(&["context"]).stderr)
            .contains("line 3: Skipped 1 record")
    );
    assert_eq!(home.json(&["context"])["tokens"], 18_000);
}

#[cfg(unix)]
#[test]
fn pipes_devices_and_link_loops_neither_hang_nor_stop_a_scan() {
    let home = home();
    for pipe in [
        ".claude/projects/pipe.jsonl",
        ".claude/settings.json",
        "shop/CLAUDE.md",
        "shop/.gitignore",
        "shop/.git",
    ] {
        assert!(home.command("mkfifo").arg(home.path(pipe)).status().unwrap().success());
    }
    for (target, name) in
        [("/dev/zero", "zero.jsonl"), ("loop.jsonl", "loop.jsonl"), (".", "again")]
    {
        std::os::unix::fs::symlink(target, home.path(".claude/projects").join(name)).unwrap();
    }
    assert_eq!(home.json(&["sessions", "--project", "."])["sessions"].as_array().unwrap().len(), 1);
    assert!(
        home.text(&["memory"]).contains("a pipe or a device")
            && home.text(&["search", "legacy"]).contains("abc123")
    );
    assert_eq!(home.run(&["timeline", "../.claude/projects/pipe.jsonl"]).status.code(), Some(1));
}

#[test]
fn export_replaces_only_its_own_reports_unasked() {
    let home = Home::default();
    home.save(
        "s",
        &home.script().prompt("Mend it.").reply("ok").compact("Work goes on.").reply("ok"),
    );
    let rules = home.write("shop/CLAUDE.md", "# Rules\n");
    let succeeds = |more: &[&str]| home.run(&[&["export", "-o"], more].concat()).status.success();
    assert!(!succeeds(&["CLAUDE.md"]) && !succeeds(&["r.html", "--compaction", "1"]));
    assert_eq!(std::fs::read_to_string(rules).unwrap(), "# Rules\n");
    assert!(["r.md", "r.md", "r.html", "r.html"].iter().all(|name| succeeds(&[name])));
    assert!(succeeds(&["CLAUDE.md", "--force"]));
}

#[test]
fn reports_help_and_errors_speak_the_users_language_and_json_does_not() {
    let home = Home::default();
    home.save(
        "s",
        &home.script().prompt("Never push to main.").reply("ok").compact("S").reply("ok"),
    );
    let english = home.json(&["diff"]);
    home.write(home.places().data.join("settings.json"), r#"{"version":1,"language":"ru"}"#);
    assert!(home.text(&["diff"]).starts_with("Сжатие 1"));
    assert!(home.text(&["diff", "--help"]).contains("сжати"));
    assert!(String::from_utf8_lossy(&home.run(&["diff", "none"]).stderr).contains("сесси"));
    assert_eq!(home.json(&["diff"]), english);
}

#[test]
fn a_mistake_in_a_command_is_named_in_the_users_language() {
    let home = Home::default();
    let told = |arguments: &str| {
        let output = home.run(&arguments.split(' ').collect::<Vec<_>>());
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        String::from_utf8(output.stderr).unwrap()
    };
    for (arguments, wanted) in [
        ("dif", "“dif” is not a command or an option here. Did you mean diff?"),
        ("diff --jsn", "Did you mean --json?"),
        ("knows", "Give a value for <PHRASE>."),
        ("diff --compaction", "Give a value for --compaction"),
        (
            "diff --compaction 0",
            "“0” is not a valid value for --compaction <N|last>. Give a number from 1",
        ),
        ("memory --agent x", "Choose from: claude-code, "),
        ("review --print --remove", "--print cannot be used together with --remove."),
    ] {
        assert!(told(arguments).contains(wanted), "{}", told(arguments));
    }
    home.write(home.places().data.join("settings.json"), r#"{"version":1,"language":"uk"}"#);
    assert!(told("knows").contains("Вкажіть значення для <PHRASE>."));
}
