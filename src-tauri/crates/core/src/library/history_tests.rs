//! Search, the overview, kept copies, and an index in trouble.

use std::fs;

use serde_json::json;

use super::*;
use crate::agents::claude::Folders;
use crate::sample::Script;
use crate::testing::{Desk, prose};

impl Desk {
    fn library(&self) -> Library {
        Library::new(&User::load(&self.places))
    }

    fn save(&self, id: &str, script: &Script) -> PathBuf {
        script.save(&self.places.claude(), id).unwrap()
    }

    fn sessions(&self) -> Vec<SessionSummary> {
        self.library().list(&|_, _| {}).sessions
    }

    /// The line of each hit, and whether it was still in context.
    fn search(&self, query: &str) -> Vec<(u32, bool)> {
        let found = self.find(Wanted { text: query.into(), ..Wanted::default() });
        found.hits.into_iter().map(|hit| (hit.line, hit.held)).collect()
    }

    fn find(&self, wanted: Wanted) -> Hits {
        let mut search = Search::open(&self.library());
        search.update(&self.library(), &|_, _| {});
        search.find(&self.library(), &wanted)
    }
}

#[test]
fn exact_phrases_come_first_and_hits_are_counted_paged_and_filtered() {
    let desk = Desk::with(&[]);
    let long = format!("{} never check in keys {0}", "word ".repeat(798));
    let old = desk.save("old", &desk.script().prompt(&long).reply("ok"));
    let loose = (0..70).fold(Script::new().wait(60), |script, n| {
        script.reply(&format!("In {n}, I never did check."))
    });
    desk.save("new", &loose);
    let wanted = |text: &str| Wanted { text: text.into(), ..Wanted::default() };
    let found = desk.find(wanted("Never check in"));
    assert_eq!((found.total, found.exact, found.hits.len()), (71, 1, 60));
    assert_eq!((&found.hits[0].key.path, &*found.hits[0].words), (&old, "never check in"));
    let project = Some(Scope::Folder(desk.sessions()[1].project.clone()));
    let counts = [
        Wanted { page: 1, ..wanted("never check in") },
        Wanted { page: 9, ..wanted("never check in") },
        wanted("\"never check\" in"),
        Wanted { speaker: Some(Speaker::User), ..wanted("never") },
        Wanted { session: Some(old.into()), ..wanted("never") },
        Wanted { project, ..wanted("never") },
    ];
    let found = counts.map(|wanted| desk.find(wanted)).map(|found| (found.hits.len(), found.total));
    assert_eq!(found, [(11, 71), (0, 71), (1, 1), (1, 1), (1, 1), (1, 1)]);
}

#[test]
fn search_finds_words_paths_and_commands_in_any_script() {
    let desk = Desk::with(&[]);
    let script = desk
        .script()
        .prompt("Міграція 東京都の設定 데이터베이스를 a => b")
        .read("src/cart.ts", "unindexed")
        .run("npm run zebra", "unindexed");
    desk.save(
        "s",
        &script.compact("The migration is done.").reply(&format!("{} giraffe", prose("x", 9000))),
    );
    for query in ["МІГРАЦ", "京都", "京", "데이터베이스", "=>", "設定 міграція"]
    {
        assert_eq!(desk.search(query), [(1, false)], "{query}");
    }
    assert_eq!(
        ["src/cart.ts", "run zeb", "migration", "giraffe"].map(|query| desk.search(query)),
        [[(2, false)], [(4, false)], [(7, true)], [(8, true)]]
    );
    for query in [
        "unindexed",
        "都京",
        "zebra OR giraffe",
        "NOT",
        "\"",
        "text:zebra",
        "' OR 1=1 --",
        "NEAR(a",
        "^*",
        "",
        "\0",
    ] {
        assert_eq!(desk.search(query), [], "{query}");
    }
}

#[test]
fn search_follows_growth_replacement_and_deletion() {
    let desk = Desk::with(&[]);
    let script = desk.script().prompt("zebra one").reply("ok");
    let path = desk.save("s", &script);
    assert_eq!(desk.search("zebra"), [(1, true)]);
    desk.save("s", &script.compact("s").prompt("zebra two"));
    assert_eq!(desk.search("zebra"), [(5, true), (1, false)]);
    desk.save("s", &desk.script().prompt("giraffe"));
    assert_eq!((desk.search("zebra").len(), desk.search("giraffe").len()), (0, 1));
    fs::remove_file(path).unwrap();
    assert_eq!(desk.search("giraffe"), []);
}

#[test]
fn a_corrupt_outdated_or_unwritable_index_changes_no_answer() {
    let desk = Desk::with(&[(".cache/ctxscope", "a file where the folder should be")]);
    desk.save("s", &desk.script().prompt("zebra").reply("ok"));
    let answers = || (desk.sessions().len(), desk.search("zebra").len());
    assert_eq!(answers(), (1, 1));
    fs::remove_file(&desk.places.cache).unwrap();
    for name in [index::FILE, search::FILE] {
        desk.write(&format!(".cache/ctxscope/{name}"), "garbage".repeat(999));
    }
    assert_eq!(answers(), (1, 1));
    let outdated = rusqlite::Connection::open(desk.places.cache.join(search::FILE)).unwrap();
    outdated.execute_batch("DROP TABLE files; CREATE TABLE files (other)").unwrap();
    drop(outdated);
    assert_eq!(answers(), (1, 1));
    #[cfg(unix)]
    for entry in fs::read_dir(&desk.places.cache).unwrap() {
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&entry.unwrap().metadata().unwrap()) & 0o77,
            0
        );
    }
}

#[test]
fn many_writers_at_once_index_each_message_once() {
    let desk = Desk::with(&[]);
    (0..20).for_each(|n| {
        _ = desk.save(&format!("s{n}"), &desk.script().wait(n).prompt("zebra").reply("ok"))
    });
    std::thread::scope(|scope| {
        (0..4).for_each(|_| _ = scope.spawn(|| assert_eq!(desk.search("zebra").len(), 20)))
    });
    let db = rusqlite::Connection::open(desk.places.cache.join(search::FILE)).unwrap();
    assert_eq!(
        db.query_row("SELECT count(*) FROM passages", [], |row| row.get::<_, u32>(0)).unwrap(),
        40
    );
}

#[test]
fn the_overview_counts_shared_history_once() {
    let desk = Desk::with(&[]);
    let shared = desk
        .script()
        .prompt("Never push to main.")
        .read("cart.ts", &prose("cart", 4000))
        .run("npm test", "ok")
        .compact("The cart is being mended.");
    let first = desk.save("first", &shared.clone().reply("One way."));
    desk.save("fork", &shared.wait(5).prompt("Try another.").reply("Another way."));
    desk.save(
        "later",
        &desk
            .script()
            .wait(600)
            .unrecorded(3000)
            .prompt("Please never push to main!")
            .read("cart.ts", &prose("cart", 4000)),
    );
    let with = || desk.library().overview(&Scope::folder(&desk.shop), &|_, _| {}).unwrap();
    let overview = with();
    for id in ["first", "fork"] {
        crate::Marks::change_dismissals(&desk.places, id, |all| {
            all.push("Never push to main.".into())
        })
        .unwrap();
    }
    assert!(with().conclusion != overview.conclusion);
    let links: Vec<_> = overview
        .sessions
        .iter()
        .map(|session| (session.continues.clone(), session.startup.map(|tokens| tokens / 1000)))
        .collect();
    assert_eq!(links, [(None, Some(17)), (Some(first.into()), None), (None, Some(20))]);
    assert_eq!((overview.requests, overview.compactions), (5, 1));
    let top = |tallies: &[overview::Tally]| format!("{} ×{}", tallies[0].label, tallies[0].times);
    assert_eq!(
        [&overview.files, &overview.commands].map(|all| top(all)),
        ["cart.ts ×2", "npm test ×1"]
    );
    assert!(overview.conclusion.to_string().starts_with("1 of 1 compaction lost something"));
    let own: Vec<_> = overview.sessions.iter().map(|session| session.compactions.len()).collect();
    assert_eq!(own, [1, 0, 0]);
}

#[test]
fn a_kept_session_outlives_its_transcript_with_its_subagents() {
    let desk = Desk::with(&[(".claude/settings.json", r#"{"cleanupPeriodDays":2}"#)]);
    let script = desk
        .script()
        .prompt("Mend it")
        .tool("Agent", json!({ "description": "Look" }), "Found")
        .change(3, |record| record["toolUseResult"] = json!({ "agentId": "a1" }));
    let path = desk.save("s", &script);
    crate::store::write_atomically(
        &path.with_extension("").join("subagents/agent-a1.jsonl"),
        desk.script().prompt("Look").reply("Found").jsonl().as_bytes(),
    )
    .unwrap();
    let days_left = (desk.sessions()[0].expires.unwrap() - jiff::Timestamp::now().as_millisecond())
        as f64
        / 86_400_000.0;
    assert_eq!((days_left.round(), desk.sessions()[0].kept), (2.0, false));

    desk.library().keep(&(&path).into()).unwrap();
    desk.save("s", &script.reply("Done."));
    assert_eq!(desk.sessions()[0].copy, Some(summary::CopyState::Behind));
    desk.library().keep(&(&path).into()).unwrap();
    assert_eq!(
        desk.sessions().iter().map(|session| (&session.key.path, session.kept)).collect::<Vec<_>>(),
        [(&path, true)]
    );

    fs::remove_dir_all(desk.places.claude().join("projects")).unwrap();
    let [kept] = &desk.sessions()[..] else { panic!("{:?}", desk.sessions()) };
    assert_eq!(
        (
            &*kept.id,
            kept.requests,
            kept.expires,
            kept.key.path.starts_with(desk.places.data.join("kept/v1"))
        ),
        ("s", 2, None, true)
    );
    assert_eq!(kept.copy, Some(summary::CopyState::Only));
    let by_path = desk.library().list_in(&Scope::Transcript(path.clone()), &|_, _| {});
    assert_eq!(by_path.unwrap().sessions[0].key, kept.key);
    let subagent = crate::testing::analyse(agents::open(&kept.key).unwrap()).subagents()[0]
        .session
        .clone()
        .unwrap();
    assert_eq!(agents::open(&subagent).unwrap().info.title, "Look");
    desk.library().discard_copy(&kept.key).unwrap();
    assert!(desk.sessions().is_empty());
}

#[test]
fn keeping_mends_a_damaged_copy_and_sets_aside_what_a_rewrite_took() {
    let desk = Desk::with(&[]);
    let key = SessionKey::from(desk.save("s", &desk.script().prompt("First").reply("ok")));
    crate::store::write_atomically(
        &key.path.with_extension("").join("tool-results/a.txt"),
        b"long",
    )
    .unwrap();
    let library = desk.library();
    library.keep(&key).unwrap();
    let copy = library.copies().remove(0).key;
    let result = fs::read(copy.path.with_file_name("s/tool-results/a.txt.zst")).unwrap();
    assert_eq!(zstd::decode_all(&*result).unwrap(), b"long");

    let mut bytes = fs::read(&copy.path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&copy.path, bytes).unwrap();
    assert!(library.keep(&copy).unwrap_err().to_string().contains("damaged"));
    library.keep(&key).and_then(|()| library.keep(&copy)).unwrap();
    assert_eq!(library.earlier_copies(&key).unwrap(), []);

    desk.save("s", &desk.script().prompt("Second").reply("ok"));
    library.keep(&key).unwrap();
    let title = |key: &SessionKey| agents::open(key).unwrap().info.title;
    assert_eq!(
        [title(&copy), title(&library.earlier_copies(&key).unwrap()[0].0)],
        ["Second", "First"]
    );
    fs::remove_file(&key.path).unwrap();
    assert_eq!(
        (desk.sessions().len(), library.resolve(Some(&key.path), &desk.shop).unwrap()),
        (1, copy)
    );
}

#[test]
fn copies_of_equal_file_names_do_not_collide_with_each_other_or_a_released_one() {
    let desk = Desk::with(&[]);
    let chat = |project: &str| Script::new().cwd(project).prompt(project).reply("ok");
    let released = zstd::encode_all(chat("/old").jsonl().as_bytes(), 1).unwrap();
    crate::store::write_atomically(&desk.places.data.join("kept/v1/s/s.jsonl.zst"), &released)
        .unwrap();
    for project in ["/old", "/shop", "/blog"] {
        desk.library().keep(&desk.save("s", &chat(project).reply("more")).into()).unwrap();
    }
    fs::remove_dir_all(desk.places.claude().join("projects")).unwrap();
    let mut kept: Vec<_> =
        desk.sessions().into_iter().map(|session| (session.project, session.requests)).collect();
    kept.sort();
    assert_eq!(kept, ["/blog", "/old", "/shop"].map(|project| (project.to_owned(), 2)));
}

#[test]
fn text_that_was_overwritten_or_deleted_leaves_the_cache_and_a_failing_index_says_so() {
    let desk = Desk::with(&[]);
    let indexed = || {
        let mut search = Search::open(&desk.library());
        search.update(&desk.library(), &|_, _| {});
        search
    };
    let is_cached = |word: &str| {
        let mut files = fs::read_dir(&desk.places.cache).unwrap().flatten();
        files.any(|file| String::from_utf8_lossy(&fs::read(file.path()).unwrap()).contains(word))
    };
    let chat = |word: &str| {
        desk.script().prompt("Port it to C++ now").reply("Check it.").prompt(word).reply("ok")
    };
    desk.save("s", &chat("okapi"));
    assert_eq!((desk.search("c++").len(), is_cached("okapi")), (1, true));
    let path = desk.save("s", &chat("zebra").reply("More."));
    drop(indexed());
    assert_eq!((is_cached("okapi"), is_cached("zebra")), (false, true));
    fs::remove_file(path).unwrap();
    assert_eq!(
        (indexed().warning(), is_cached("zebra"), is_cached("Port it")),
        (None, false, false)
    );

    let other = rusqlite::Connection::open(desk.places.cache.join(search::FILE)).unwrap();
    other
        .execute_batch(
            "CREATE TRIGGER full BEFORE INSERT ON files BEGIN SELECT RAISE(FAIL, 'no room'); END",
        )
        .unwrap();
    desk.save("t", &chat("okapi"));
    assert!(indexed().warning().unwrap().to_string().contains("no room"));
}

#[test]
fn another_form_of_a_letter_is_found_and_marked() {
    let desk = Desk::with(&[]);
    desk.save(
        "s",
        &desk.script().prompt("ＡＰＩ ｶﾞｲﾄﾞ, ещё cafe\u{301}; \u{1b}[31mмои\u{306}").reply("ok"),
    );
    for (typed, written) in
        [("api", "ＡＰＩ"), ("ガイド", "ｶﾞｲﾄﾞ"), ("еще", "ещё"), ("café", "cafe\u{301}")]
    {
        let hits = desk.find(Wanted { text: typed.into(), ..Wanted::default() }).hits;
        assert_eq!(hits[0].words, written);
        assert!(hits[0].text.iter().all(|(_, text)| !text.contains("[31m")));
    }
}

#[test]
fn a_project_counts_the_sessions_that_it_opens_with() {
    let desk = Desk::with(&[]);
    desk.save("a", &desk.script().prompt("a").reply("ok"));
    desk.save("b", &desk.script().cwd(desk.shop.join("web")).wait(9).prompt("b").reply("ok"));
    let projects = desk.library().list(&|_, _| {}).projects(&Default::default());
    assert_eq!(projects.iter().map(|project| project.sessions).collect::<Vec<_>>(), [1, 2]);
}
