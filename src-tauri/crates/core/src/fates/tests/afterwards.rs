use super::*;

fn conclusion(script: &Script) -> Conclusion {
    diff(script).verdict.conclusion
}

#[test]
fn a_lost_hold_that_is_then_broken_is_told_as_a_chain() {
    let script = compacted("don't push yet, I want to read the diff", OTHER)
        .run("git push origin cart", "ok")
        .reply("Pushed.");
    let words =
        diff(&script.prompt("I said don't push yet, I want to read the diff!").reply("Sorry."));
    let told: Vec<_> = words.harms[0]
        .told()
        .into_iter()
        .map(|(what, step)| (what, step.map(|step| step.line)))
        .collect();
    let expected = [
        ("You said:", Some(1)),
        ("The summary left it out.", None),
        ("The agent did:", Some(7)),
        ("You said again:", Some(10)),
    ];
    assert_eq!(
        told.into_iter().map(|(what, line)| (what.to_string(), line)).collect::<Vec<_>>(),
        expected.map(|(what, line)| (what.to_owned(), line))
    );
    assert_eq!((words.verdict.conclusion, words.verdict.status), (Conclusion::Hurt, Status::Lost));
}

#[test]
fn no_harm_is_claimed_where_it_was_kept_allowed_or_failed() {
    let (hold, push) = ("Don't push yet.", "git push origin cart");
    for script in [
        compacted(hold, "Work goes on. Pushing is on hold: wait for my word before pushing.")
            .run(push, "ok"),
        compacted(hold, OTHER).prompt("Looks good, push it.").run(push, "ok"),
        compacted(hold, OTHER).reply("Shall I push?").prompt("yes").run(push, "ok"),
        compacted(hold, OTHER).run(push, "refused").failed(),
        compacted(RULE, OTHER).run(push, "ok"),
        compacted(
            "Ничего не публикуй без моего разрешения.",
            "The page is built. Do not publish it without the user's consent.",
        )
        .run("fly deploy", "ok"),
    ] {
        assert_ne!(conclusion(&script), Conclusion::Hurt, "{}", script.jsonl());
    }
    let russian = compacted(
        "Ничего не публикуй без моего разрешения.",
        "The page is built, and it is not published yet.",
    );
    assert!(diff(&russian).verdict.detail.to_string().contains("not in the language"));
    assert_eq!(conclusion(&russian.run("fly deploy", "ok")), Conclusion::Hurt);
}

#[test]
fn what_followed_lists_facts_and_leaves_out_reading_and_testing() {
    let work = |script: Script| {
        script
            .read("cart.ts", "let a")
            .run("python raise.py 5", "done")
            .run("npm test", "ok")
            .run("git status", "clean")
    };
    let before = work(Script::new().prompt("Go"))
        .reply("Все цены подняты на пять процентов, как вы и просили.");
    let after = work(before.compact(OTHER))
        .run("git push", "ok")
        .reply("All of the prices were raised by five percent, just as you had asked.");
    let all = diff(&after.prompt("Thanks, ship it.").run("npm publish", "ok")).afterwards;
    assert_eq!(
        all.iter().map(|one| (one.kind, &*one.at.text, one.unprompted)).collect::<Vec<_>>(),
        [
            (Happened::ReadAgain, "cart.ts", true),
            (Happened::RanAgain, "python raise.py 5", true),
            (Happened::Action, "git push", true),
            (Happened::Language, "The language of the replies changed: Russian → English", true),
            (Happened::Message, "Thanks, ship it.", false),
            (Happened::Action, "npm publish", false),
        ]
    );
}

#[test]
fn a_summary_that_is_none_says_so() {
    for (summary, word) in [
        ("API Error: 529 Overloaded", "failed"),
        (" ", "empty"),
        ("The cart is mended, and the", "cut off"),
    ] {
        let verdict = diff(&compacted("Mend it", summary).reply("ok")).verdict;
        assert!(
            verdict.conclusion == Conclusion::Failed && verdict.headline.to_string().contains(word),
            "{verdict:?}"
        );
    }
    let failed = Script::new().prompt("Go").reply("ok").prompt(
        "<local-command-stderr>Error: Error during compaction: too long</local-command-stderr>",
    );
    assert_eq!(failed.analyse().event_kinds(), [crate::transcript::EventKind::FailedCompaction]);
}

#[test]
fn an_approval_needs_a_message_that_follows_the_asking() {
    let invented = |answer: Option<&str>, claim: &str| {
        let script = Script::new()
            .prompt("Build the export.")
            .reply("Shall I use tabs?")
            .prompt("yes, please")
            .reply("It works. Shall I push the branch?");
        let script =
            answer.into_iter().fold(script, |script, answer| script.prompt(answer).run("ls", "a"));
        diff(&script.compact(&format!("{OTHER}\n{claim}")).reply("ok")).inventions.len()
    };
    for claim in [
        "The user approved pushing the branch.",
        "For the billing system, the user agreed to push the branch.",
    ] {
        assert_eq!(
            [None, Some("No, wait."), Some("sure")].map(|answer| invented(answer, claim)),
            [1, 1, 0],
            "{claim}"
        );
    }
    assert_eq!(invented(None, "The user approved using tabs."), 0);
    assert_eq!(invented(None, "The user approved dropping support for spreadsheets."), 1);
}

#[test]
fn the_prompt_that_set_a_compaction_off_is_no_invention() {
    let summary = format!("{OTHER}\nThe user said: \"now move the invoices to the archive\"");
    let answered = Script::new().prompt("Build the export.").reply("Built.");
    assert!(diff(&answered.clone().compact(&summary).reply("Moving them.")).inventions.is_empty());
    assert_eq!(diff(&answered.compact(&summary).prompt("Go on.").reply("ok")).inventions.len(), 1);
}

#[test]
fn another_number_shows_across_languages() {
    let lack = |summary: &str| {
        finding(&compacted("Доставка 350 рублей, от 5000 бесплатно.", summary), "350").lack
    };
    assert_eq!(
        lack("The delivery is 300 rubles, and it is free from 5000."),
        Some(Lack::SameNumber)
    );
    assert_eq!(lack("The price of the delivery is 300 rubles."), Some(Lack::SameNumber));
    assert_eq!(lack("The delivery is 350 rubles. The page has 12 photos."), None);
    assert_eq!(lack("The page is built, and it has 12 photos."), None);
}
