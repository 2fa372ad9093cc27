use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use ctxscope_core::sample::Script;
use serde_json::{Value, json};

use crate::{Code, Event, Places, Reach, Service};

const RULE: &str = "Never push to the main branch.";

struct Home {
    folder: tempfile::TempDir,
    service: Arc<Service>,
    events: Receiver<Event>,
}

impl Home {
    /// It has the projects `shop` and `blog`, each with one session and one memory file.
    fn new(reach: Reach) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for name in ["shop", "blog", "private"] {
            std::fs::create_dir(root.join(name)).unwrap();
            std::fs::write(root.join(name).join("CLAUDE.md"), format!("About the {name}."))
                .unwrap();
            let config = root.join(if name == "private" { "elsewhere" } else { ".claude" });
            script(root.join(name)).save(&config, name).unwrap();
        }
        let (service, events) = Service::start(Places::under(&root), reach, None);
        Self { folder, service, events }
    }

    fn path(&self, below: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(below)
    }

    fn call(&self, name: &str, arguments: Value) -> Result<Value, Code> {
        let reply = self.service.call(name, &arguments.to_string()).map_err(|fault| fault.code)?;
        Ok(serde_json::from_str(&reply).unwrap())
    }

    fn session(&self, project: &str) -> Value {
        let scope = json!({ "kind": "folder", "path": self.path(project) });
        self.call("sessions", json!({ "scope": scope })).unwrap()["sessions"][0]["key"].clone()
    }

    fn survey(&self, project: &str) -> Value {
        json!({ "folder": self.path(project), "agent": "claude-code", "model": null })
    }

    fn unlisted(&self) -> PathBuf {
        script(self.path("private")).save(&self.path("elsewhere"), "private").unwrap()
    }
}

fn script(project: PathBuf) -> Script {
    Script::new().cwd(project).prompt(RULE).reply("Noted.").compact("Work goes on.").reply("Yes.")
}

#[test]
fn leads_from_a_project_to_its_note() {
    let home = Home::new(Reach::Listed);
    assert_eq!(
        home.call("start_screen", json!({})).unwrap()["projects"].as_array().unwrap().len(),
        2
    );
    let note =
        home.call("note", json!({ "session": home.session("shop"), "locale": "en" })).unwrap();
    assert!(note["text"].as_str().unwrap().contains(RULE), "{note}");
}

#[test]
fn each_fault_has_its_code() {
    let home = Home::new(Reach::Anywhere);
    let options = json!({ "agent": "claude-code", "project": null, "install": false, "replace_status_line": false, "locale": "en" });
    for (name, arguments, code) in [
        ("nothing", json!({}), Code::BadRequest),
        ("timeline", json!({ "session": 1 }), Code::BadRequest),
        ("timeline", json!({ "session": home.path("gone.jsonl") }), Code::File),
        ("diff", json!({ "session": home.session("shop"), "compaction": 7 }), Code::NotFound),
        ("change_hook", json!({ "options": options, "shown": ["+"] }), Code::Stale),
    ] {
        assert_eq!(home.call(name, arguments), Err(code), "{name}");
    }
}

#[test]
fn no_two_requests_share_a_name() {
    let names: std::collections::HashSet<_> =
        crate::requests::all().map(|request| request.name).collect();
    assert_eq!(names.len(), crate::requests::all().count());
}

#[test]
fn a_reply_does_not_depend_on_what_was_asked_before() {
    let home = Home::new(Reach::Listed);
    let text = json!({ "survey": home.survey("shop"), "path": home.path("shop/CLAUDE.md") });
    let first = home.call("memory_text", text.clone());
    assert_eq!(first, Ok(json!([[true, "About the shop."]])));
    home.call("memory", json!({ "survey": home.survey("blog") })).unwrap();
    assert_eq!(home.call("memory_text", text), first);
}

#[test]
fn only_the_window_reaches_what_was_not_listed() {
    for reach in [Reach::Listed, Reach::Anywhere] {
        let home = Home::new(reach);
        let (file, survey) = (home.unlisted(), home.survey("private"));
        let round =
            home.path(".claude/projects/../..").join(file.strip_prefix(home.path("")).unwrap());
        let scope = json!({ "kind": "transcript", "path": file });
        let options = json!({ "agent": "claude-code", "project": home.path("private"), "install": false, "replace_status_line": false, "locale": "en" });
        let other = home.path("private/CLAUDE.md");
        for (name, arguments) in [
            ("timeline", json!({ "session": file })),
            ("timeline", json!({ "session": round })),
            ("sessions", json!({ "scope": scope })),
            ("overview", json!({ "scope": scope })),
            ("remember", json!({ "scope": scope })),
            ("memory", json!({ "survey": survey })),
            ("pulled_by", json!({ "survey": survey, "path": "a" })),
            ("memory_text", json!({ "survey": home.survey("shop"), "path": other })),
            ("plan_hook", json!({ "options": options })),
            ("keep", json!({ "sessions": [file] })),
            ("discard_copy", json!({ "session": file })),
            ("change_settings", json!({ "patch": { "folders": [home.path("elsewhere")] } })),
        ] {
            let refusal = (reach == Reach::Listed).then_some(Code::Refused);
            assert_eq!(home.call(name, arguments).err(), refusal, "{name}");
        }
    }
}

#[test]
fn the_path_that_it_was_started_with_counts_as_listed() {
    let mut home = Home::new(Reach::Listed);
    let file = home.unlisted();
    home.service =
        Service::start(Places::under(&home.path("")), Reach::Listed, Some(file.clone())).0;
    assert!(home.call("timeline", json!({ "session": file })).is_ok());
    assert!(home.call("memory", json!({ "survey": home.survey("private") })).is_ok());
}

#[test]
fn tells_of_a_session_that_grew_however_many_were_opened_since() {
    let home = Home::new(Reach::Listed);
    let shop = home.session("shop");
    home.call("timeline", json!({ "session": shop })).unwrap();
    for other in 0..9 {
        let path =
            script(home.path("blog")).save(&home.path(".claude"), &format!("b{other}")).unwrap();
        home.call("timeline", json!({ "session": path })).unwrap();
    }
    let path = shop.as_str().unwrap();
    let mut file = std::fs::File::options().append(true).open(path).unwrap();
    // Again and again, since the watch is set up on another thread.
    let told = (0..600).any(|_| {
        writeln!(file).unwrap();
        let event = home.events.recv_timeout(Duration::from_millis(100));
        matches!(event, Ok(Event::Changed { sessions, .. }) if sessions.contains(&path.into()))
    });
    assert!(told);
}

#[test]
fn tells_of_a_new_rule_of_the_users_a_new_file_above_and_changed_settings() {
    for (name, text) in
        [(".claude/rules/new.md", "New."), ("CLAUDE.md", "Above."), (".claude/settings.json", "{}")]
    {
        let home = Home::new(Reach::Listed);
        home.call("memory", json!({ "survey": home.survey("shop") })).unwrap();
        assert!(
            (0..600).any(|_| {
                std::fs::create_dir_all(home.path(name).parent().unwrap()).unwrap();
                std::fs::write(home.path(name), text).unwrap();
                matches!(
                    home.events.recv_timeout(Duration::from_millis(100)),
                    Ok(Event::Changed { memory: true, .. })
                )
            }),
            "{name}"
        );
    }
}

/// A stand-in for the client, where it is found without a PATH.
#[cfg(unix)]
fn stand_in(home: &Home, script: &str) {
    use std::os::unix::fs::PermissionsExt;
    let program = home.path(".local/bin/claude");
    std::fs::create_dir_all(program.parent().unwrap()).unwrap();
    std::fs::write(&program, format!("#!/bin/sh\n{script}")).unwrap();
    std::fs::set_permissions(program, std::fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
#[cfg(unix)]
fn a_client_that_never_answers_is_stopped() {
    let home = Home::new(Reach::Listed);
    stand_in(&home, "exec /bin/sleep 600");
    let analysis = home.service.analysis(&home.session("shop").as_str().unwrap().into()).unwrap();
    let run = crate::Run {
        analysis: &analysis,
        topic: ctxscope_core::review::Topic::Review(0),
        asker: ctxscope_core::review::Asker::User,
        client: &ctxscope_core::review::Client::of(&analysis, None, None).unwrap(),
        patience: Duration::ZERO,
        cancelled: &false.into(),
    };
    assert!(run.finish().unwrap_err().to_string().contains("was stopped"));
}

#[test]
#[cfg(unix)]
fn only_a_compaction_after_opting_in_is_reviewed_unasked() {
    let home = Home::new(Reach::Listed);
    stand_in(&home, r#"echo '{"result":"{\"losses\":[]}"}'"#);
    let alerted = |id: &str| {
        let script = Script::new().at(crate::now() + 60_000).cwd(home.path("shop")).prompt(id);
        let script = script.reply("ok").compact("Work goes on.").reply("ok");
        let save = || script.save(&home.path(".claude"), id).unwrap();
        let is_told = |event| matches!(event, Ok(Event::Alert { title, .. }) if title == id);
        (0..600)
            .find_map(|_| {
                Some(save())
                    .filter(|_| is_told(home.events.recv_timeout(Duration::from_millis(100))))
            })
            .unwrap()
    };
    let before = alerted("before");
    home.call("change_settings", json!({ "patch": { "review": { "automatic": true } } })).unwrap();
    let after = alerted("after");
    let status =
        |path| home.call("verdicts", json!({ "session": path })).unwrap()[0]["status"].clone();
    assert!((0..600).any(|_| {
        home.events.recv_timeout(Duration::from_millis(100)).ok();
        status(&after) == "clear"
    }));
    assert_eq!(status(&before), "no-alarm");
}

#[test]
fn two_pages_change_their_own_keys_and_hear_of_it() {
    let home = Home::new(Reach::Listed);
    let change = |patch| home.call("change_settings", json!({ "patch": patch }));
    change(json!({ "models": { "a": { "window": 5 } }, "review": { "automatic": true } })).unwrap();
    change(json!({ "review": { "automatic": false } })).unwrap();
    let now = change(json!({ "models": { "b": { "window": 6 } }, "review": { "model": "haiku" } }))
        .unwrap();
    assert_eq!(
        (&now["models"]["a"]["window"], &now["review"]["automatic"]),
        (&json!(5), &json!(false))
    );
    assert_eq!(change(json!({ "theme": 7 })), Err(Code::Unusable));
    home.call("pin", json!({ "project": "/shop", "text": RULE, "on": true })).unwrap();
    assert!(home.events.try_iter().filter(|event| matches!(event, Event::Stored(()))).count() >= 4);
}

#[test]
fn a_page_speaks_its_browsers_language_unless_one_is_set() {
    let home = Home::new(Reach::Listed);
    let spoken = |tags: &[&str]| {
        home.call("catalogue", json!({ "prefers": tags })).unwrap()["locale"].clone()
    };
    assert_eq!([spoken(&["de", "ru-RU"]), spoken(&["en-US", "ru"])], ["ru", "en"]);
    home.call("change_settings", json!({ "patch": { "language": "uk" } })).unwrap();
    assert_eq!(spoken(&["ru"]), "uk");
}

#[test]
fn the_served_sample_has_its_memory_files_and_its_subagent() {
    let home = Home::new(Reach::Listed);
    let session =
        home.call("open_sample", json!({ "locale": "en" })).unwrap()["scope"]["path"].clone();
    let timeline = home.call("timeline", json!({ "session": session })).unwrap();
    let survey = json!({ "folder": timeline["project"], "agent": "claude-code", "model": null });
    assert_eq!(home.call("memory", json!({ "survey": survey })).map(drop), Ok(()));
    let subagents = home.call("subagents", json!({ "session": session })).unwrap();
    assert_eq!(
        home.call("timeline", json!({ "session": subagents[0]["session"] })).map(drop),
        Ok(())
    );
}
