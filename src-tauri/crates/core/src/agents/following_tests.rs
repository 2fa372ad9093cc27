//! A file that changes while it is open.

use std::fs;
use std::io::Write;

use proptest::prelude::*;
use serde_json::json;

use super::claude::Claude;
use super::hooking::Hooked;
use super::*;
use crate::Analysis;
use crate::sample::Script;
use crate::testing::analyse;
use crate::testing::{open, seeded};
use crate::transcript::{Growth, Session};

fn story() -> Script {
    let script = Script::new()
        .prompt("Не змінюй 漢字 🙂")
        .read("a.ts", "let a")
        .reply("ok")
        .prompt("Wrong turn")
        .reply("no")
        .rewind(1);
    let script = script
        .prompt("Never push to main.")
        .aside(json!({ "type": "queue-operation", "operation": "enqueue", "content": "Use tabs." }))
        .run("ls", "a");
    script
        .aside(json!({ "type": "queue-operation", "operation": "remove" }))
        .reply("ok")
        .compact_keeping("Summary", &[7])
        .reply("on")
        .compact("Again")
        .reply("end")
}

fn dump(session: &Session) -> String {
    format!(
        "{:?}",
        (
            &session.items,
            &session.requests,
            &session.compactions,
            &session.events,
            &session.problems,
            &session.now
        )
    )
}

proptest! {
    #![proptest_config(seeded(40))]
    #[test]
    fn reading_in_chunks_equals_reading_at_once(cuts in prop::collection::vec(0.0..1.0f64, 1..12)) {
        let bytes = story().jsonl().replacen('\n', "\nnot json\n", 1).into_bytes();
        let mut cuts: Vec<usize> = cuts.iter().map(|share| (share * bytes.len() as f64) as usize).chain([0, bytes.len()]).collect();
        cuts.sort_unstable();
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let mut reader = Reader::open(&file.path().into()).unwrap();
        let mut analysis: Option<Analysis> = None;
        for pair in cuts.windows(2) {
            file.write_all(&bytes[pair[0]..pair[1]]).unwrap();
            prop_assert!(reader.refresh().unwrap() != Growth::Replaced || analysis.is_none());
            let (so_far, at_once) = (reader.session().ok(), open(&bytes[..pair[1]]).ok());
            prop_assert_eq!(so_far.as_ref().map(dump), at_once.as_ref().map(dump));
            let findings = |analysis: &Analysis| (0..analysis.session.compactions.len()).map(|at| json!(crate::fates::words(analysis, at).unwrap())).collect::<Vec<_>>();
            analysis = so_far.map(|session| analysis.iter().fold(analyse(session), Analysis::inheriting));
            prop_assert_eq!(analysis.as_ref().map(findings), at_once.map(analyse).as_ref().map(findings));
        }
    }
}

#[test]
fn a_file_may_shrink_be_replaced_or_vanish() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("s.jsonl");
    let saying = |text: &str| Script::new().prompt(text).reply("ok").jsonl();
    fs::write(&path, story().jsonl()).unwrap();
    let mut reader = Reader::open(&(&path).into()).unwrap();
    let mut after = |change: &dyn Fn()| {
        change();
        (reader.refresh().unwrap(), reader.session().unwrap().info.title)
    };
    assert_eq!(after(&|| {}).0, Growth::None);
    assert_eq!(
        after(&|| fs::write(&path, saying("Short")).unwrap()),
        (Growth::Replaced, "Short".into())
    );
    assert_eq!(
        after(&|| fs::write(&path, saying("Rewritten in place")).unwrap()),
        (Growth::Replaced, "Rewritten in place".into())
    );
    let swap =
        || crate::store::write_atomically(&path, saying("Swapped for another").as_bytes()).unwrap();
    assert_eq!(after(&swap), (Growth::Replaced, "Swapped for another".into()));
    assert_eq!(
        after(&|| fs::remove_file(&path).unwrap()),
        (Growth::None, "Swapped for another".into())
    );
}

#[test]
fn a_compaction_is_fresh_until_a_prompt_has_been_answered() {
    let is_fresh = |script: &Script, most| {
        let folder = tempfile::tempdir().unwrap();
        Claude
            .unannounced_compaction(&script.save(folder.path(), "s").unwrap(), most)
            .unwrap()
            .is_some()
    };
    let working = Script::new()
        .prompt("a")
        .reply("b")
        .compact("s")
        .run("ls", &"log ".repeat(80_000))
        .reply("done");
    assert!(is_fresh(&working, u64::MAX) && is_fresh(&working.clone().prompt("next"), u64::MAX));
    assert!(
        !is_fresh(&working, 100_000) && !is_fresh(&working.prompt("next").reply("c"), u64::MAX)
    );
    assert!(!is_fresh(&Script::new().prompt("\"compact_boundary\"").reply("b"), u64::MAX));
}
