use serde_json::json;

use super::*;

#[test]
fn the_note_quotes_by_message_in_order_without_logs_assent_or_errands() {
    let log = "2026-11-02T10:00:01Z INFO worker=7 ok\n".repeat(900);
    let script = [
        "The shop is in Bern.",
        "yes, go ahead",
        "commit and push",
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
        "more missing sentences are left out",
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
    let note = missing_now(&(0..150).fold(Script::new().prompt(RULE), chat).compact(OTHER));
    assert!(
        note.contains(RULE)
            && note.contains("widget149")
            && note.contains("more messages did not fit: see lines 2, 4"),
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
    assert_eq!(note(&analysis, &NoteWish::default()).unwrap().text, "");
}

#[test]
fn entries_can_be_unticked_and_secrets_are_masked() {
    let rule = "Always send API_KEY=abc123def456 with staging calls.";
    let analysis =
        Script::new().prompt("The shop is in Bern.").prompt(rule).compact(OTHER).analyse();
    let wish = NoteWish { compaction: Some(0), unticked: vec!["1:0".into()] };
    let note = note(&analysis, &wish).unwrap();
    assert!(
        note.entries.len() == 2
            && !note.text.contains("Bern")
            && note.text.contains("API_KEY=[secret]")
    );
    let lines = memory_lines(&analysis, &wish).unwrap().text;
    assert_eq!(lines, "- Always send API_KEY=[secret] with staging calls.\n");
}

#[test]
fn the_handover_has_the_real_goal_and_the_next_step() {
    let text = |script: &Script| handover(&script.analyse()).text;
    let start = Script::new()
        .prompt("hi")
        .reply("Hello.")
        .prompt("Move the checkout to the new tax service.")
        .prompt(RULE)
        .edit("cart.ts", "a", "b");
    assert!(text(&start).contains("## Goal\n> Move the checkout to the new tax service.\n"));
    let summary = "1. Primary Request and Intent:\n   Mend the refunds.\n\n9. Optional Next Step:\n   Write their tests.";
    let later = text(&start.compact(summary));
    for part in [
        "## Goal\n> Mend the refunds.\n",
        "- Never push to main.\n",
        "- `cart.ts`\n",
        "## Next step\n> Write their tests.\n",
    ] {
        assert!(later.contains(part), "no {part} in {later}");
    }
}

#[test]
fn a_short_instruction_is_no_errand() {
    for text in ["Please reply in Japanese.", "Write tests first.", "Make it backwards compatible."]
    {
        assert!(missing_now(&compacted(text, OTHER)).contains(text), "{text}");
    }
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

#[test]
fn an_errand_that_destroys_is_not_ordered_again() {
    for text in ["Delete the branch.", "Migrate the database.", "Удали старую ветку."]
    {
        assert!(!missing_now(&compacted(text, OTHER)).contains(text), "{text}");
    }
}
