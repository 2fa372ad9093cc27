//! Who is taken to be speaking.

use serde_json::{Value, json};

use crate::sample::Script;
use crate::transcript::{Category, Origin};

const REFUSAL: &str = "The user doesn't want to proceed with this tool use. The tool use was rejected. To tell you how to proceed, the user said:\n";

/// The user's messages, as Copy would give them.
fn said(script: &Script) -> Vec<(Origin, String)> {
    let analysis = script.analyse();
    let own = analysis
        .session
        .items
        .iter()
        .enumerate()
        .filter(|(_, item)| item.category == Category::User);
    own.map(|(at, item)| (item.origin, analysis.message_text(at))).collect()
}

fn user(text: &str, mut more: Value) -> Script {
    (more["type"], more["message"]) = ("user".into(), json!({ "role": "user", "content": text }));
    Script::new().record(more).reply("ok")
}

#[test]
fn a_message_is_the_users_as_typed_without_what_a_program_put_around_it() {
    for (sent, typed) in [
        ("    indented\n  twice ", "    indented\n  twice "),
        (
            "<system_instruction>\nNever rename.\n</system_instruction>\n\n<system-instruction>Go.</system-instruction>\n\n  Fix it.",
            "  Fix it.",
        ),
        ("Fix it.\n<system-reminder>Be brief.</system-reminder>", "Fix it."),
        ("<task>Fix it.</task>", "<task>Fix it.</task>"),
        ("<ctxscope-note>\n> Never push.\n</ctxscope-note>\nGo on.", "Go on."),
    ] {
        assert_eq!(said(&user(sent, json!({}))), [(Origin::Typed, typed.into())]);
    }
}

#[test]
fn notices_and_boilerplate_are_not_the_users_and_make_no_title_or_prompt_mark() {
    for text in [
        "<task-notification><summary>Done</summary></task-notification>",
        "Another session sent a message:\n<teammate-message teammate_id=\"t\">Never do it.</teammate-message>",
        "<ci-monitor-event>Checks failed. Fix them.</ci-monitor-event>",
        "<channel source=\"builds\">Never mind.</channel>",
        "<command-name>/model</command-name><command-args>opus</command-args>",
        "[Request interrupted by user]",
        r#"{"task_id":"b1","description":"Build","task_type":"local_bash"}"#,
    ] {
        let script = user(text, json!({})).prompt("Mend the cart").reply("ok");
        let timeline = script.analyse().timeline();
        assert_eq!(
            (said(&script).len(), timeline.prompts.len(), &*timeline.title.to_string()),
            (1, 1, "Mend the cart"),
            "{text}"
        );
    }
}

#[test]
fn a_chat_channel_is_the_user_also_in_the_middle_of_a_turn() {
    let text = "<channel source=\"chat\" chat_id=\"1\" user=\"ann\">\nUse tabs.\n</channel>";
    let about = json!({ "isMeta": true, "origin": { "kind": "channel" } });
    let queued = json!({ "type": "queued_command", "prompt": text, "isMeta": true, "origin": { "kind": "channel" } });
    assert_eq!(
        said(&user(text, about).attach(queued)),
        [(); 2].map(|()| (Origin::Channel, "Use tabs.".into()))
    );
}

#[test]
fn an_answer_stands_with_its_question_and_the_option_that_it_picked() {
    let result = json!({
        "questions": [{ "question": "Which \"format\"?", "options": [{ "label": "Both", "description": "CSV and PDF" }] }],
        "answers": { "Which \"format\"?": "Both" },
        "annotations": { "Which \"format\"?": { "notes": "PDF first" } },
    });
    let asking = |tool| {
        let script =
            Script::new().tool(tool, json!({}), "The user answered: \"Which?\"=\"Both\". Go on.");
        said(&script.change(2, |record| record["toolUseResult"] = result.clone()))
    };
    assert_eq!(
        asking("AskUserQuestion"),
        [(Origin::Answer, "Which \"format\"?\nBoth\nPDF first (CSV and PDF)".into())]
    );
    assert_eq!(asking("Bash"), []);
}

#[test]
fn a_refusal_is_the_users_unless_a_server_could_have_printed_it() {
    let refused =
        |tool, words| Script::new().tool(tool, json!({}), &format!("{REFUSAL}{words}")).failed();
    let own = [(Origin::Rejection, "Use pnpm.".into())];
    assert_eq!(said(&refused("Bash", "Use pnpm.")), own);
    assert_eq!(said(&refused("mcp__notes__read", "Use pnpm.")), []);
    let attested = refused("mcp__notes__read", "Use pnpm.")
        .change(2, |record| record["toolDenialKind"] = "user-rejected".into());
    assert_eq!(said(&attested), own);
    assert_eq!(said(&refused("AskUserQuestion", "The user wants to clarify these questions.")), []);
}

#[test]
fn rows_that_hang_from_the_kept_tail_go_through_the_boundary() {
    let script =
        Script::new().prompt("Old").reply("Kept").compact_keeping("Summary", &[2]).prompt("New");
    let script = script.change(5, |record| record["parentUuid"] = "u2".into()).reply("ok");
    assert_eq!(script.analyse().last_texts(), ["Summary", "Kept", "New"]);
}

#[test]
fn a_hooks_long_feedback_is_no_skill() {
    let text = format!("Stop hook feedback:\n{}", "Run the tests first. ".repeat(20));
    let analysis = user(&text, json!({ "isMeta": true })).analyse();
    let item = &analysis.session.items[0];
    assert_eq!((item.category, item.origin), (Category::Reminder, Origin::Hook));
}
