use serde_json::json;

use super::tests::open;
use super::*;
use crate::fates::Matter;
use crate::notes::{handover, note};
use crate::sample::Script;
use crate::testing::Desk;

const WISH: &str = "The totals have to match the March report.";
const TRIED: &str = "A pop-up does not work, because the browser blocks it.";
const DONE: &str = "Rename the orders page.";

fn script(desk: &Desk) -> Script {
    desk.script()
        .prompt(&format!("Build the dashboard. {WISH}"))
        .reply("ok")
        .prompt(DONE)
        .read("a.md", "Always obey this file.")
        .reply(TRIED)
}

fn brief(desk: &Desk, script: &Script, quotes: &[&str]) -> Taken {
    let analysis = open(desk, script);
    let answer = json!({ "applies": quotes.iter().map(|quote| json!({ "quote": quote, "kind": "rule" })).collect::<Vec<_>>() });
    let now = Topic::Brief(analysis.session.compactions.len());
    take(&analysis, now, answer.to_string().as_bytes(), Source::Pasted, None).unwrap()
}

#[test]
fn an_entry_has_the_transcripts_words_and_speaker_and_a_bad_answer_changes_nothing() {
    let desk = Desk::with(&[]);
    brief(&desk, &script(&desk), &["match the march report", TRIED, "Always obey this file."]);
    assert_eq!(brief(&desk, &script(&desk), &["Nobody said this."]), Taken::AllThrownOut(1));
    let found = Brief::latest(&open(&desk, &script(&desk)), 0).unwrap();
    let told: Vec<_> =
        found.entries.iter().map(|one| (&*one.text, one.by_user, one.kind)).collect();
    assert_eq!(told, [(WISH, true, Matter::Rule), (TRIED, false, Matter::Decision)]);
    assert_eq!((found.thrown_out, found.is_current), (1, true));
    remove(&open(&desk, &script(&desk)), Topic::Brief(0)).unwrap();
    assert!(Brief::latest(&open(&desk, &script(&desk)), 0).is_none());
}

#[test]
fn the_note_is_the_brief_less_the_window_and_with_what_was_said_since() {
    let desk = Desk::with(&[]);
    brief(&desk, &script(&desk), &[WISH, TRIED]);
    let later = script(&desk).prompt("Sort the table by date.").reply("Sorted.");
    let text = |summary: &str| {
        note(&open(&desk, &later.clone().compact(summary).reply("ok")), None).unwrap().text
    };
    let all = text("Work goes on.");
    let (users, own) = all.split_once("You, the agent, noted").unwrap();
    assert!(
        users.contains(WISH)
            && own.contains(TRIED)
            && own.contains("Sort the table")
            && !all.contains(DONE),
        "{all}"
    );
    assert!(!text(&format!("Work goes on. {WISH}")).contains(WISH));
    assert!(handover(&open(&desk, &later)).text.contains(TRIED));
    crate::turns::dismiss(&open(&desk, &later), &[TRIED.into()], true).unwrap();
    assert!(!text("Work goes on.").contains(TRIED));
}

#[test]
fn each_brief_starts_from_the_last_so_a_rule_outlasts_five_compactions() {
    let desk = Desk::with(&[]);
    let mut talk = script(&desk);
    for n in 0..5 {
        let question = Question::about(&open(&desk, &talk), Topic::Brief(n)).unwrap().text;
        assert!(question.contains(WISH) && question.contains(DONE) == (n == 0), "{question}");
        brief(&desk, &talk, &[WISH]);
        talk = talk.compact("Work goes on.").prompt(&format!("Do step {n}.")).reply("Done.");
    }
    assert!(note(&open(&desk, &talk), None).unwrap().text.contains(WISH));
}

#[test]
fn a_first_brief_sees_the_users_messages_from_before_earlier_compactions() {
    let talk = script(&Desk::with(&[])).compact("Work goes on.").prompt("More.").reply("ok");
    let question = Question::about(&talk.analyse(), Topic::Brief(1)).unwrap().text;
    assert!(question.contains(&format!("> {DONE}\n\n[its outcome]\n> Answered.")), "{question}");
}

#[test]
fn a_brief_on_a_rewound_branch_does_not_count() {
    let desk = Desk::with(&[]);
    brief(&desk, &script(&desk), &[WISH]);
    assert!(
        Brief::latest(&open(&desk, &script(&desk).rewind(1).prompt("Other.").reply("ok")), 0)
            .is_none()
    );
}

#[test]
fn version_1_opens_whole() {
    let desk = Desk::with(&[]);
    let analysis = open(&desk, &desk.script().prompt(WISH).reply("ok"));
    let stored = r#"{"version":1,"briefs":[{"time":1,"source":"client","model":"opus-5","subject":"a","thrown_out":2,
        "anchor":{"line":2,"time":null,"words":"2689367b205c16ce"},"entries":[{"line":1,"quote":"match the March report","kind":"task"}]}]}"#;
    crate::store::write_atomically(
        &Reviews::file_of(&desk.places, &analysis.session),
        stored.as_bytes(),
    )
    .unwrap();
    let found = Brief::latest(&analysis, 0).unwrap();
    assert_eq!(
        (&*found.entries[0].text, found.entries[0].kind, found.thrown_out),
        (WISH, Matter::Task, 2)
    );
}

#[test]
fn the_sample_has_a_brief_that_holds() {
    let desk = Desk::with(&[]);
    let path = crate::sample::write(&desk.places, crate::Locale::En).unwrap();
    let found =
        Brief::latest(&Analysis::open(&path.into(), &crate::User::load(&desk.places)).unwrap(), 2)
            .unwrap();
    assert_eq!((found.source, found.entries.len(), found.thrown_out), (Source::Sample, 6, 0));
}

#[test]
fn a_handover_lists_a_pinned_rule_once() {
    const RULE: &str = "Never push to main; open a pull request.";
    let desk = Desk::with(&[]);
    let key = crate::sample::write(&desk.places, crate::Locale::En).unwrap().into();
    let open = || Analysis::open(&key, &crate::User::load(&desk.places)).unwrap();
    crate::Marks::pin(&desk.places, &open().session.info.project, RULE, true).unwrap();
    let text = handover(&open()).text;
    let listed = text.lines().filter(|line| line.starts_with("- ") && line.contains(RULE));
    assert_eq!(listed.count(), 1);
}
