use std::fs;

use super::*;
use crate::Places;
use crate::agents::claude::Folders;
use crate::sample::Script;

fn chat(cwd: impl AsRef<Path>, minutes: i64) -> Script {
    Script::new().cwd(cwd).wait(minutes).prompt("Fix it.").reply("Done.")
}

fn ids(listing: Listing) -> Vec<String> {
    listing.sessions.into_iter().map(|session| session.id).collect()
}

fn library() -> (tempfile::TempDir, Places, Library) {
    let home = tempfile::tempdir().unwrap();
    let places = Places::under(&dunce::canonicalize(home.path()).unwrap());
    let library = Library::new(&User::load(&places));
    (home, places, library)
}

#[test]
fn a_project_takes_in_subfolders_and_worktrees_but_not_lookalikes() {
    let (_home, places, library) = library();
    let (shop, tree) = (places.home.join("shop"), places.home.join("elsewhere"));
    fs::create_dir_all(shop.join(".git/worktrees/a")).unwrap();
    fs::write(shop.join(".git/worktrees/a/gitdir"), tree.join(".git").to_str().unwrap()).unwrap();
    for (minutes, (id, cwd)) in [
        ("root", shop.clone()),
        ("sub", shop.join("ui")),
        ("tree", tree),
        ("other", places.home.join("shop-ui")),
    ]
    .into_iter()
    .enumerate()
    {
        chat(cwd, minutes as i64).save(&places.claude(), id).unwrap();
    }
    assert_eq!(
        ids(library.list_in(&Scope::folder(&shop), &|_, _| {}).unwrap()),
        ["tree", "sub", "root"]
    );
    assert_eq!(library.list(&|_, _| {}).projects(&Settings::default())[0].name, "shop-ui");
}

#[test]
fn a_subagent_is_listed_only_without_its_parent() {
    let (_home, places, library) = library();
    let parent = chat("/shop", 0).save(&places.claude(), "session").unwrap();
    let side = |record: &mut serde_json::Value| record["isSidechain"] = true.into();
    let subagent = chat("/shop", 1).change(1, side).change(2, side);
    subagent.save(&places.claude(), "agent-beside").unwrap();
    subagent.save(&places.claude(), "agent-acompact-1").unwrap();
    crate::store::write_atomically(
        &parent.with_extension("").join("subagents/agent-below.jsonl"),
        subagent.jsonl().as_bytes(),
    )
    .unwrap();
    assert_eq!(ids(library.list(&|_, _| {})), ["session"]);
    fs::remove_file(parent).unwrap();
    assert_eq!(ids(library.list(&|_, _| {})), ["agent-beside", "agent-below"]);
}

#[test]
fn only_changed_files_are_read_again_and_a_corrupt_index_is_rebuilt() {
    let (_home, places, library) = library();
    let files_read = || {
        let read = std::sync::atomic::AtomicUsize::new(0);
        let listing = library.list(&|_, all| read.store(all, std::sync::atomic::Ordering::Relaxed));
        assert_eq!(listing.sessions.len(), 2);
        read.into_inner()
    };
    chat("/shop", 0).save(&places.claude(), "a").unwrap();
    chat("/shop", 0).save(&places.claude(), "b").unwrap();
    assert_eq!([files_read(), files_read()], [2, 0]);
    chat("/shop", 0).prompt("More.").save(&places.claude(), "b").unwrap();
    assert_eq!(files_read(), 1);
    for file in fs::read_dir(&places.cache).unwrap() {
        fs::write(file.unwrap().path(), "junk".repeat(999)).unwrap();
    }
    assert_eq!([files_read(), files_read()], [2, 0]);
}

#[test]
fn a_session_is_found_by_the_start_of_its_id_or_by_the_folder() {
    let (_home, places, library) = library();
    let old = chat("/shop", 0).save(&places.claude(), "abc1").unwrap();
    let new = chat("/shop", 5).save(&places.claude(), "abd2").unwrap();
    let resolve = |name: Option<&str>| library.resolve(name.map(Path::new), Path::new("/shop"));
    assert_eq!((resolve(Some("abc")).unwrap(), resolve(None).unwrap()), (old.into(), new.into()));
    assert!(resolve(Some("ab")).unwrap_err().to_string().contains("2 session ids"));
}

#[test]
fn a_path_is_a_project_a_config_folder_or_a_transcript() {
    let (_home, places, _) = library();
    let file = chat("/shop", 0).save(&places.claude(), "a").unwrap();
    assert_eq!(Scope::of(&file).unwrap(), Some(Scope::Transcript(file)));
    assert_eq!(Scope::of(&places.claude()).unwrap(), None);
    fs::create_dir(places.home.join("projects")).unwrap();
    assert_eq!(Scope::of(&places.home).unwrap(), Some(Scope::folder(&places.home)));
}

#[test]
fn a_row_of_the_list_is_as_if_the_whole_session_had_been_read() {
    let (_home, places, _) = library();
    let result_and_prompt = serde_json::json!({ "type": "user", "message": { "content": [
        { "type": "tool_result", "tool_use_id": "a", "content": "Stopped." },
        { "type": "text", "text": "Start with the cart." },
    ] } });
    let untitled = Script::new().record(result_and_prompt).read("a.ts", "let a").reply("ok");
    let untitled =
        untitled.compact_keeping("Summary", &[2]).run("ls", "a").save(&places.claude(), "a");
    for path in [crate::sample::write(&places, crate::Locale::En).unwrap(), untitled.unwrap()] {
        let key = path.into();
        let whole = SessionSummary::of(&agents::open(&key).unwrap());
        assert!(!whole.title.is_empty() && whole.compactions > 0);
        assert_eq!(SessionSummary::read(&key).unwrap(), Some(whole));
    }
}

#[test]
fn an_overwritten_rule_leaves_the_index() {
    let (_home, places, library) = library();
    let is_cached = || {
        let files = fs::read_dir(&places.cache).unwrap().map(|file| fs::read(file.unwrap().path()));
        files.flatten().any(|bytes| memchr::memmem::find(&bytes, b"wombat").is_some())
    };
    let save =
        |rule| chat("/shop", 0).prompt(rule).reply("ok").save(&places.claude(), "a").unwrap();
    save("Always log in as wombat.");
    let other = chat("/shop", 1).save(&places.claude(), "b").unwrap();
    library.rules_beside(&agents::open(&other.into()).unwrap());
    assert!(is_cached());
    save("Always log in.");
    library.list(&|_, _| {});
    assert!(!is_cached());
}

#[test]
fn search_says_when_sessions_could_not_be_read() {
    let (_home, places, library) = library();
    let database = places.home.join(".local/share/opencode/opencode.db");
    crate::store::write_atomically(&database, "junk".repeat(999).as_bytes()).unwrap();
    let mut search = Search::open(&library);
    search.update(&library, &|_, _| {});
    assert!(search.warning().unwrap().to_string().contains("opencode.db"));
}
