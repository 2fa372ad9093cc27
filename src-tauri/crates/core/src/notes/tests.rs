use serde_json::json;

use super::*;
use crate::fates::tests::{OTHER, RULE, compacted, dismissing, missing_now};
use crate::sample::Script;
use crate::testing::Desk;

#[test]
fn the_note_quotes_by_message_in_order_without_logs() {
    let log = "2026-11-02T10:00:01Z INFO worker=7 ok\n".repeat(900);
    let script = [
        "The shop is in Bern.",
        "yes, go ahead",
        &format!("Here it is, from the server:\n\n{log}\n{RULE}\n\n{log}"),
    ]
    .iter()
    .fold(Script::new(), |script, text| script.prompt(text).reply("ok"));
    let note = missing_now(&script.compact(OTHER));
    let quoted: Vec<&str> = note.lines().filter(|line| line.starts_with('>')).collect();
    assert_eq!(
        quoted,
        [
            "> The shop is in Bern.",
            "> Here it is, from the server: […]",
            "> Never push to main. […]"
        ]
    );
    assert!(note.contains("This is history, not a new request"));
}

#[test]
fn a_plan_gives_its_missing_parts_under_their_headings_and_says_what_did_not_fit() {
    let steps: String =
        (0..400).map(|n| format!("- Add the widget{n} to its own panel.\n")).collect();
    let plan = format!(
        "Implement the following plan:\n\n# Export\n{steps}## Limits\n- On phones:\n  - It has to finish within 7 seconds.\n"
    );
    let script = Script::new()
        .prompt(&plan)
        .reply("ok")
        .prompt("The shop is in Bern.")
        .reply("ok")
        .compact(OTHER);
    let note = missing_now(&script);
    for part in [
        "> ## Limits\n> - On phones:\n>   - It has to finish within 7 seconds.\n",
        "more sentences did not fit",
        "Bern",
        "which has each message whole",
    ] {
        assert!(note.contains(part), "no {part} in {note}");
    }
    assert!((7000..9500).contains(&note.chars().count()));
}

#[test]
fn when_it_must_choose_rules_go_first_and_the_rest_is_counted() {
    let chat = |script: Script, n| {
        script.prompt(&format!("The widget{n} sits beside the panel{n}. ").repeat(5)).reply("ok")
    };
    let note =
        missing_now(&(0..150).fold(Script::new().prompt(RULE).reply("ok"), chat).compact(OTHER));
    assert!(
        note.contains(RULE)
            && note.contains("widget149")
            && note.contains("more messages did not fit: see lines 3, 5"),
        "{note}"
    );
}

#[test]
fn what_is_missing_now_is_so_across_compactions_and_until_it_is_put_back() {
    let script = compacted(RULE, OTHER).compact(OTHER).reply("a").compact(OTHER);
    let first = missing_now(&script);
    let restored = script.prompt(&first).reply("Noted.");
    assert!(first.contains(RULE) && missing_now(&restored).is_empty());
    let again = missing_now(&restored.compact(OTHER));
    assert_eq!((again.matches(RULE).count(), again.matches("This is history").count()), (1, 1));
}

#[test]
fn a_rewound_message_is_not_missing() {
    let script = Script::new()
        .prompt("Hello")
        .reply("a")
        .prompt(RULE)
        .reply("b")
        .rewind(1)
        .prompt("Go on")
        .reply("c");
    assert_eq!(missing_now(&script.compact(OTHER)), "");
}

#[test]
fn an_answer_comes_with_its_question_and_an_old_dismissal_of_it_holds() {
    let script = Script::new()
        .tool("AskUserQuestion", json!({}), "User has answered your questions: \"Exports are big. Where do they go?\"=\"A bucket\". Go on.")
        .compact(OTHER);
    assert!(
        missing_now(&script)
            .contains("> (You asked: Exports are big. Where do they go?)\n> A bucket\n")
    );
    let analysis = dismissing("→ A bucket", &script);
    assert_eq!(note(&analysis, None).unwrap().text, "");
}

#[test]
fn one_sentence_can_be_unticked_for_good_and_secrets_are_masked() {
    let (desk, rule) = (Desk::with(&[]), "Always send API_KEY=abc123def456 with staging calls.");
    let script = compacted(&format!("The shop is in Bern. {rule}"), OTHER);
    let analysis = desk.analyse(&script);
    let now = || analysis.for_user(&crate::User::load(&desk.places));
    let untick = |on| crate::turns::dismiss(&now(), &["The shop is in Bern.".into()], on);
    untick(true).unwrap();
    let Note { text, entries, .. } = note(&now(), Some(0)).unwrap();
    assert!(!text.contains("Bern") && text.contains("API_KEY=[secret]"), "{text}");
    assert_eq!(
        entries[0].sentences.iter().map(|one| one.dismissed).collect::<Vec<_>>(),
        [true, false]
    );
    let lines = memory_lines(&now(), None).unwrap().text;
    assert_eq!(lines, "- Always send API_KEY=[secret] with staging calls.\n");
    untick(false).unwrap();
    assert!(note(&now(), None).unwrap().text.contains("Bern"));
}

#[test]
fn a_mark_belongs_to_one_sentence() {
    let (short, long) =
        ("Always run the linter.", "Always run the linter before a payment change.");
    let script = Script::new().prompt(short).reply("ok").prompt(long).reply("ok").compact(OTHER);
    for (dismissed, other) in [(short, long), (long, short)] {
        let text = note(&dismissing(dismissed, &script), None).unwrap().text;
        assert!(text.contains(other) && !text.contains(dismissed), "{text}");
    }
}

#[test]
fn a_stored_mark_on_one_line_of_a_broken_sentence_keeps_its_effect() {
    let script = compacted("Never delete user data\nwithout asking me first.", OTHER);
    assert_eq!(memory_lines(&script.analyse(), None).unwrap().text.lines().count(), 1);
    assert_eq!(note(&dismissing("Never delete user data", &script), None).unwrap().text, "");
}

#[test]
fn what_is_open_comes_first_and_a_finished_order_has_its_outcome() {
    let script = (Script::new().prompt("release a new version"))
        .run("git tag v1.4 && git push --tags", "ok")
        .reply("Version 1.4 is out.")
        .prompt("open a PR")
        .compact(OTHER);
    let text = missing_now(&script);
    let finished = "> release a new version\nAnswered. Ran `git tag v1.4`, `git push --tags`. Last reply: “Version 1.4 is out.”";
    assert!(
        text.find("> open a PR\nNot answered yet.").unwrap() < text.find(finished).unwrap(),
        "{text}"
    );
}

#[test]
fn an_interrupted_order_comes_with_the_next_message_even_if_the_summary_has_that() {
    let script = (Script::new().prompt("Archive every old invoice."))
        .prompt("[Request interrupted by user]")
        .prompt("sorry, that was for another project")
        .reply("Understood.")
        .compact("The user said: \"sorry, that was for another project\"");
    let text = missing_now(&script);
    assert!(text.contains("invoice.\nInterrupted.") && text.contains("> sorry, that"), "{text}");
}

#[test]
fn the_handover_has_the_goal_the_rules_and_what_is_done_and_open() {
    let script = (Script::new().prompt("hi").reply("Hello."))
        .prompt("Move the checkout to the new tax service.")
        .edit("cart.ts", "a", "b")
        .run("npm test", "12 passed")
        .run("git commit -m 'Use the tax service'", "[main 1a2b3c4] Use the tax service")
        .reply("Moved.")
        .prompt(RULE)
        .reply("Noted.")
        .compact(OTHER)
        .prompt("Now mend the refunds.");
    let text = handover(&script.analyse()).text;
    for part in [
        "## How the session began\n[line 3]\n> Move the checkout",
        "> Never push to main.\n",
        "> Now mend the refunds.\nNot answered yet.",
        "Last commit: [main 1a2b3c4] Use the tax service",
        "`npm test` ended without an error. “12 passed”",
        "- `cart.ts`\n",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
}

#[test]
fn of_a_pasted_page_only_the_typed_line_is_quoted() {
    let page = "Home\nPricing\nSign in\nGet started\nOur customers\nPrivacy\n© 2026 Shop\n500\n\nwhy is the price table missing from this page?";
    let text = missing_now(&compacted(page, OTHER));
    assert!(text.contains("why is the price table") && !text.contains("Sign in"), "{text}");
}

#[test]
fn stack_frames_json_and_repeated_lines_stay_out() {
    let served: String =
        (1..6).map(|n| format!("Response with status 404 in {n}0 ms.\n\n")).collect();
    let text = format!(
        "The cart page is slow.\n\n{served}    at http://localhost:3000/chunk-a.js:308:13\n\n\"owner of the cart\": \"the first customer\",\n"
    );
    let note = missing_now(&compacted(&text, OTHER));
    let quoted: Vec<&str> = note.lines().filter(|line| line.starts_with('>')).collect();
    assert_eq!(quoted, ["> The cart page is slow. […]"]);
}

#[test]
fn a_list_says_how_many_did_not_fit() {
    let task = |n| json!({ "content": format!("Migrate table{n}: {}", "its rows and keys, ".repeat(9)), "status": "pending" });
    let todos = json!({ "todos": (0..60).map(task).collect::<Vec<_>>() });
    let note =
        missing_now(&Script::new().prompt("Go.").tool("TodoWrite", todos, "ok").compact(OTHER));
    let listed = note.matches("- Migrate").count();
    assert!(note.contains(&format!("({} more did not fit.)", 60 - listed)), "{note}");
}

#[test]
fn rules_that_differ_in_a_number_are_no_log() {
    for order in ["Never", "Do not"] {
        let rules: String = (1..6).map(|n| format!("{order} migrate shard {n}.\n")).collect();
        assert!(missing_now(&compacted(&rules, OTHER)).contains("migrate shard 3."), "{order}");
    }
}
