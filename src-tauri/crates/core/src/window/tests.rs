use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::sample::{STARTUP_TOKENS, Script, tokens};
use crate::settings::{ModelSettings, Settings};
use crate::testing::{prose, seeded};

fn page(bytes: usize) -> String {
    prose("parcel", bytes)
}

#[test]
fn a_result_is_as_large_as_the_bill_grew() {
    let text = page(8000);
    let window = Script::new().prompt("go").read("a.ts", &text).reply("ok").analyse().last_window();
    let tile = window.tile("a.ts");
    assert_eq!((tile.tokens, tile.basis), (tokens(&text), Basis::Measured));
    assert!(window.tile("The agent’s built-in").tokens.abs_diff(STARTUP_TOKENS) < 5);
}

#[test]
fn the_first_requests_items_are_estimated_from_their_text() {
    let text = page(8000);
    let window = Script::new().prompt(&text).reply("ok").analyse().last_window();
    assert!(window.tile("0. The").tokens.abs_diff(tokens(&text)) < 5);
}

#[test]
fn a_hidden_addition_gets_its_own_tile() {
    let window = Script::new()
        .prompt("go")
        .run("ls", "a.ts")
        .unrecorded(3000)
        .reply("ok")
        .analyse()
        .last_window();
    assert!(window.tile("ls").tokens < 30);
    assert!(window.tile("Notices that the agent did not write down").tokens.abs_diff(3000) < 30);
}

#[test]
fn a_silent_clearing_shrinks_the_oldest_results() {
    let text = page(40_000);
    let script = Script::new().prompt("go").read("old.ts", &text).read("new.ts", &text).reply("ok");
    let window = script
        .unrecorded(-(tokens(&text) as i32))
        .prompt("more")
        .reply("ok")
        .analyse()
        .last_window();
    assert!(window.tile("old.ts").shrunk && window.tile("old.ts").tokens < 50);
    assert_eq!(window.tile("new.ts").tokens, tokens(&text));
}

#[test]
fn empty_thinking_is_sized_from_the_output() {
    let script =
        Script::new().prompt("go").think("", "ok").unrecorded(5000).prompt("more").reply("ok");
    let script = script.change(3, |r| r["message"]["usage"]["output_tokens"] = 5020.into());
    assert!(script.analyse().last_window().tile("Thinking").tokens.abs_diff(5015) < 15);
}

#[test]
fn an_image_is_sized_from_its_dimensions() {
    // The header of a PNG of 1000 by 1000 pixels.
    let image = json!([{ "type": "image", "source": { "data": "iVBORw0KGgoAAAANSUhEUgAAA+gAAAPoCAYAAAAA" } }]);
    let script = Script::new()
        .record(json!({ "type": "user", "message": { "content": image } }))
        .reply("ok");
    assert_eq!(script.analyse().last_window().tile("1000 × 1000").tokens, 1296);
}

#[test]
fn a_file_that_starts_nearly_full_says_so() {
    let script = Script::new()
        .unrecorded(120_000)
        .prompt("go")
        .reply("ok")
        .compact("S")
        .prompt("on")
        .reply("ok");
    let window = script.analyse().window(0).unwrap();
    assert!(window.tile("Earlier conversation").tokens.abs_diff(120_000) < 20);
}

#[test]
fn an_item_keeps_its_id_and_counts_its_requests() {
    let analysis = Script::new()
        .prompt("go")
        .read("a.ts", "x")
        .reply("1")
        .prompt("b")
        .reply("2")
        .compact("S")
        .reply("3")
        .analyse();
    let (first, second) = (analysis.window(1).unwrap(), analysis.window(2).unwrap());
    assert_eq!(first.tile("a.ts").id, second.tile("a.ts").id);
    let detail = analysis.detail(first.tile("a.ts"), 0);
    assert_eq!((detail.requests, &*detail.text.text), (Some(2), "x"));
    assert_eq!(
        detail.why,
        "It is the result of the agent’s tool “Read”. Your last message before it was “go”."
    );
}

#[test]
fn limits_come_from_the_user_then_the_session_then_the_model() {
    let script = Script::new().model("claude-opus-4-8").prompt("go").reply("ok");
    let limits = |script: &Script, settings: &Settings| {
        let limits = script.analyse().with_settings(settings).limits();
        (limits.window, limits.auto_compact / 1000)
    };
    let mut settings = Settings::default();
    assert_eq!(limits(&script, &settings), (1_000_000, 967));
    let held_down =
        script.clone().unrecorded(150_100).prompt("on").reply("ok").compact("S").reply("ok");
    assert_eq!(limits(&held_down, &settings), (200_000, 167));
    assert_eq!(
        limits(
            &script.clone().unrecorded(100_100).prompt("on").reply("ok").compact("S"),
            &settings
        ),
        (150_000, 117)
    );
    settings.models.insert(
        "opus-4-8".into(),
        ModelSettings { window: Some(500_000), auto_compact: Some(400_000), ..Default::default() },
    );
    assert_eq!(limits(&held_down, &settings), (500_000, 400));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn tiles_always_add_up(steps in prop::collection::vec((0..7u8, 0..6000usize, -9000..9000i32), 1..14)) {
        let script = steps.iter().fold(Script::new().prompt("go"), |script, &(action, bytes, surprise)| match action {
            0 => script.read("a.ts", &page(bytes)),
            1 => script.think(&page(bytes), "ok").prompt("more"),
            2 => script.unrecorded(surprise),
            3 => script.compact(&page(bytes)),
            4 => script.model(if surprise > 0 { "claude-opus-4-8" } else { "claude-opus-4-6" }),
            5 => script.rewind(1).prompt("again"),
            _ => script.run("ls", &page(bytes)).unrecorded(surprise / 10),
        });
        let analysis = script.reply("end").analyse();
        let timeline = analysis.timeline();
        for (at, billed) in timeline.tokens.iter().enumerate() {
            prop_assert_eq!(analysis.window(at).unwrap().tiles.iter().map(|tile| tile.tokens).sum::<u32>(), *billed);
            prop_assert_eq!(timeline.layers.iter().map(|(_, layer)| layer[at]).sum::<u32>(), *billed);
        }
    }
}

#[test]
fn the_clients_settings_and_version_set_the_limits_unless_the_session_belies_them() {
    let limits = |settings: &str, model: &str, version: &str, size: i32| {
        let desk = crate::testing::Desk::with(&[(".claude/settings.json", settings)]);
        let script =
            desk.script().model(model).version(version).unrecorded(size).prompt("go").reply("ok");
        let limits = desk.analyse(&script).limits();
        (limits.window / 1000, limits.auto_compact / 1000)
    };
    assert_eq!(limits("{}", "claude-opus-5-9", "2.1.358", 0), (1000, 367));
    assert_eq!(limits("{}", "anthropic/Claude-Opus-5.5", "2.1.220", 0), (1000, 967));
    assert_eq!(limits("{}", "claude-opus-5-6", "2.1.358", 500_000), (1000, 967));
    assert_eq!(limits(r#"{"model":"sonnet[1m]"}"#, "claude-sonnet-4-6", "2.1.220", 0), (1000, 967));
    assert_eq!(limits(r#"{"model":"sonnet[1m]"}"#, "claude-haiku-4-5", "2.1.220", 0), (200, 167));
    let held = r#"{"autoCompactWindow":200000,"env":{"CLAUDE_CODE_AUTO_COMPACT_WINDOW":"500k"}}"#;
    assert_eq!(limits(held, "claude-opus-5-5", "2.1.220", 0), (1000, 467));
    assert_eq!(limits(held, "claude-opus-5-5", "2.1.220", 600_000), (1000, 967));
    assert_eq!(
        limits(r#"{"env":{"CLAUDE_CODE_MAX_CONTEXT_TOKENS":"128000"}}"#, "glm-5", "2.1.220", 0),
        (128, 95)
    );
}

#[test]
fn other_clients_settings_move_the_line() {
    for (agent, file, settings, line) in [
        ("codex", ".codex/config.toml", "model_auto_compact_token_limit = 120000", 120_000),
        ("gemini", ".gemini/settings.json", r#"{"model":{"compressionThreshold":0.75}}"#, 150_000),
        ("pi", "shop/.pi/settings.json", r#"{"compaction":{"reserveTokens":60000}}"#, 140_000),
    ] {
        let desk = crate::testing::Desk::with(&[(file, settings)]);
        let mut analysis = desk.analyse(&desk.script().prompt("go").reply("ok"));
        analysis.agent = crate::agents::named(agent).unwrap();
        assert_eq!(analysis.limits().auto_compact, line, "{agent}");
    }
}

#[test]
fn a_phrase_is_found_across_a_line_break() {
    let analysis = Script::new().prompt("Never push\n  to main.").reply("ok").analyse();
    assert_eq!(analysis.find("PUSH to main").len(), 1);
}

#[test]
fn a_memory_file_has_the_size_that_the_list_of_those_files_gives_it() {
    let text = "Prices are in cents, and never floats. ".repeat(200);
    let analysis = Script::new()
        .prompt("go")
        .reply("a")
        .memory("CLAUDE.md", &text)
        .unrecorded(200)
        .prompt("on")
        .reply("b")
        .analyse();
    let window = analysis.last_window();
    let tile = window.tile("CLAUDE.md");
    assert_eq!(tile.tokens, analysis.tokenizer().estimate(&analysis.text(tile)));
}
