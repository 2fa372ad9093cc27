//! For each kind of advice, a case that must give it and a near miss that must not.

use serde_json::json;

use super::AdviceKind::*;
use super::*;
use crate::sample::Script;
use crate::settings::Settings;
use crate::testing::{Desk, prose};
use crate::transcript::Category;

/// While the session goes on.
fn findings(analysis: &Analysis, elsewhere: &[Vec<TypedRule>]) -> Vec<Advice> {
    checkup_at(analysis, elsewhere, analysis.session.info.ended.unwrap()).findings
}

fn advice(analysis: &Analysis, kind: AdviceKind) -> Option<Advice> {
    findings(analysis, &[]).into_iter().find(|advice| advice.kind == kind)
}

#[track_caller]
fn tells_apart(kind: AdviceKind, fires: Script, quiet: Script) -> Advice {
    assert!(advice(&quiet.reply("ok").analyse(), kind).is_none(), "{kind:?} is a false alarm");
    let found = advice(&fires.reply("ok").analyse(), kind).expect("no advice");
    assert!(!found.evidence.is_empty());
    found
}

#[track_caller]
fn tells_files_apart(kind: AdviceKind, fires: &[(&str, &str)], quiet: &[(&str, &str)]) -> Advice {
    let on = |files| {
        let desk = Desk::with(files);
        advice(&desk.analyse(&busy(desk.script().prompt("Hi")).compact("s").reply("ok")), kind)
    };
    assert!(on(quiet).is_none(), "{kind:?} is a false alarm");
    on(fires).expect("no advice")
}

fn start() -> Script {
    Script::new().prompt("Mend the cart totals in the checkout.")
}

fn busy(script: Script) -> Script {
    (0..15).fold(script, |script, _| script.run("ls", "a"))
}

#[test]
fn a_healthy_session_has_no_findings() {
    let desk = Desk::with(&[
        ("shop/CLAUDE.md", "Use `src/cart.ts` for totals."),
        ("shop/src/cart.ts", ""),
    ]);
    let script = busy(
        desk.script().prompt("Mend the cart.").read("src/cart.ts", &prose("cart", 4000)).edit(
            "src/cart.ts",
            "a",
            "b",
        ),
    )
    .reply("Done.");
    assert!(findings(&desk.analyse(&script), &[]).is_empty());
}

#[test]
fn each_stretch_names_its_causes_and_the_best_change() {
    let thought = prose("idea", 200_000);
    let script = start()
        .think(&thought, "Done.")
        .wait(7)
        .run("npm test", &prose("row", 30_000))
        .wait(600)
        .reply("a");
    let Checkup { stretches, findings, otherwise, .. } = checkup(
        &script.compact("The cart totals in the checkout are being mended.").reply("b").analyse(),
        &[],
    );
    let causes: Vec<_> = stretches[0]
        .causes
        .iter()
        .map(|cause| (cause.name.clone(), cause.chiefly.as_deref()))
        .collect();
    assert_eq!(
        causes,
        [
            (Category::Thinking.into(), None),
            (crate::facts::checkup_startup(), None),
            (Category::Command.into(), Some("npm test"))
        ]
    );
    assert_eq!((stretches.len(), stretches[0].millis / 60_000), (2, 7));
    assert_eq!(stretches[0].change.as_ref().unwrap().tokens, stretches[0].causes[0].tokens / 2);
    assert_eq!((findings[0].kind, findings[0].urgency), (Thinking, Urgency::High));
    assert!(findings[0].dollars > Some(0.0) && otherwise.is_some());
    assert!(
        checkup(&start().prompt("Never push to main.").reply("a").compact("s").analyse(), &[])
            .otherwise
            .is_none()
    );
}

#[test]
fn a_finished_session_gets_no_forecast_and_no_command_for_its_window() {
    let script = start().unrecorded(160_000).reply("a").prompt("No, the other table.").reply("b");
    let analysis = script.prompt("No, the third one.").reply("c").analyse();
    let told = |findings: Vec<Advice>| format!("{findings:?}");
    let (open, finished) =
        (told(findings(&analysis, &[])), told(checkup_at(&analysis, &[], Millis::MAX).findings));
    for words in ["/compact", "/clear", "this rate"] {
        assert!(open.contains(words) && !finished.contains(words), "{words}");
    }
}

#[test]
fn filling_has_three_levels_and_a_ready_command() {
    let at = |tokens| {
        Script::new()
            .prompt("Never push to main.")
            .unrecorded(tokens - 27_000)
            .reply("a")
            .unrecorded(10_000)
    };
    let found = tells_apart(Filling, at(125_000), at(115_000));
    assert!(
        found.remedy.to_string().starts_with("/compact ")
            && found.remedy.to_string().contains("Never push to main.")
            && found.detail.to_string().contains("about 4 requests"),
        "{found:?}"
    );
    let urgency = |tokens| advice(&at(tokens).reply("b").analyse(), Filling).unwrap().urgency;
    assert_eq!(
        [125_000, 141_000, 171_000].map(urgency),
        [Urgency::Low, Urgency::Medium, Urgency::High]
    );
    assert!(advice(&at(171_000).reply("b").compact("s").analyse(), Filling).is_none());
}

#[test]
fn compactions_at_a_bad_time() {
    tells_apart(MidTask, start().run("ls", "a").compact("s"), start().reply("Done.").compact("s"));
    let after =
        |tokens| start().unrecorded(150_000).reply("a").compact("s").reply("b").unrecorded(tokens);
    tells_apart(Thrashing, after(120_000), after(40_000));
    tells_apart(Unexplained, after(40_000), after(4000));
}

#[test]
fn huge_results() {
    let (huge, modest) = (prose("row", 50_000), prose("row", 10_000));
    let full = |script: Script| script.reply("a").compact("s");
    assert!(
        tells_apart(
            HugeOutput,
            full(start().run("npm test", &huge)),
            full(start().run("npm test", &modest))
        )
        .evidence[0]
            .label
            .to_string()
            .contains("npm test")
    );
    tells_apart(
        HugeRead,
        full(start().read("a.ts", &huge).edit("a.ts", "a", "b")),
        full(start().tool("Read", json!({ "file_path": "a.ts", "limit": 900 }), &huge)),
    );
    let looking =
        || (0..12).fold(start(), |script, n| script.read(&format!("{n}.ts"), &prose("row", 6000)));
    tells_apart(Exploring, full(looking()), looking());
}

#[test]
fn spare_and_stale_copies() {
    let text = prose("row", 50_000);
    tells_apart(
        HeldTwice,
        start().read("a.ts", &text).read("a.ts", &text).reply("a").compact("s"),
        start().read("a.ts", &text).compact("s").read("a.ts", &text),
    );
    let edited =
        || (0..3).fold(start().read("a.ts", &text), |script, _| script.edit("a.ts", "a", "b"));
    tells_apart(StaleReads, edited(), edited().read("a.ts", &text));
}

#[test]
fn unused_servers_and_skills() {
    let tools = json!([{ "name": "mcp__stock__find", "description": prose("stock", 4000) }]);
    let script = busy(start().record(json!({ "type": "attachment", "attachment": { "type": "prompt_snapshot", "tools": tools } })));
    assert_eq!(
        tells_apart(UnusedServer, script.clone(), script.tool("mcp__stock__find", json!({}), "7"))
            .remedy,
        "/mcp disable stock"
    );
    let skill = format!("---\ndescription: {}\n---", prose("lint", 1500).replace('\n', " "));
    let desk = Desk::with(&[("shop/.claude/skills/lint/SKILL.md", &skill)]);
    let script = busy(desk.script().prompt("Hi"));
    assert_eq!(
        advice(&desk.analyse(&script), UnusedSkills).unwrap().remedy,
        r#""skillOverrides": {"lint":"name-only"}"#
    );
    assert!(
        advice(
            &desk.analyse(&script.tool("Skill", json!({ "skill": "lint" }), "ok")),
            UnusedSkills
        )
        .is_none()
    );
}

#[test]
fn a_cache_rebuilt_after_a_pause_or_a_switch() {
    let rewritten = |script: Script| {
        script.reply("b").change(3, |record| {
            record["message"]["usage"] = json!({ "cache_creation_input_tokens": 160_000 })
        })
    };
    let full = || start().unrecorded(140_000).reply("a");
    tells_apart(CacheRebuilt, rewritten(full().wait(30)), full().wait(30).reply("b"));
    tells_apart(CacheRebuilt, rewritten(full().model("claude-sonnet-4-6")), rewritten(full()));
}

#[test]
fn corrections_in_a_row() {
    let once = || start().reply("a").prompt("No, use the other table.").reply("b");
    tells_apart(
        Corrections,
        once().prompt("No, the third."),
        once().prompt("No, use the other table."),
    );
    assert_eq!(
        tells_apart(
            Corrections,
            once().prompt("Нет, я же просил другую."),
            once().prompt("Good.").reply("c").prompt("No, the third.")
        )
        .urgency,
        Urgency::High
    );
}

#[test]
fn a_recurring_error() {
    let failing = |errors: [&str; 3]| {
        errors.iter().fold(start(), |script, name| {
            script.run("npm test", &format!("TypeError: {name} is undefined")).failed()
        })
    };
    tells_apart(RecurringError, failing(["cart"; 3]), failing(["cart", "tax", "total"]));
}

#[test]
fn an_unrelated_task_in_a_full_window() {
    let then = |tokens, prompt| {
        start().unrecorded(tokens).reply("The cart totals are mended.").prompt(prompt)
    };
    let other = "Write a birthday poem about penguins sailing towards Antarctica.";
    tells_apart(UnrelatedTask, then(100_000, other), then(20_000, other));
    let closing =
        "Write a changelog entry describing today's progress towards release, then commit.";
    tells_apart(UnrelatedTask, then(100_000, other), then(100_000, closing));
    tells_apart(
        UnrelatedTask,
        then(100_000, other),
        then(100_000, "Write tests for the mended cart totals in the checkout."),
    );
}

#[test]
fn a_rule_that_lives_only_in_chat() {
    let rule = "Always run the linter before a commit.";
    tells_apart(
        ChatOnlyRule,
        Script::new().prompt(rule),
        Script::new().prompt(&format!("/compact Be brief. {rule}")),
    );
    tells_apart(
        ChatOnlyRule,
        Script::new().prompt("never drop the proxy."),
        Script::new().prompt("never dropping the proxy."),
    );
    let found = tells_apart(
        ChatOnlyRule,
        Script::new().prompt(rule),
        Script::new().prompt(rule).memory("CLAUDE.md", "- Run the linter before each commit."),
    );
    assert!(
        advice(
            &Script::new().prompt("This way we will always have the linter.").analyse(),
            ChatOnlyRule
        )
        .is_none()
    );
    assert_eq!((found.remedy.to_string(), found.urgency), (format!("- {rule}"), Urgency::Medium));
    let passing = Script::new().prompt("Don't add code comments.").reply("ok");
    let urgency = |other: &Script| {
        findings(&passing.analyse(), &[crate::turns::typed_rules(&other.analyse())])
            .first()
            .map(|advice| advice.urgency)
    };
    assert_eq!(
        urgency(&Script::new().wait(60).prompt("Do not add comments to the code.")),
        Some(Urgency::High)
    );
    assert_eq!(urgency(&passing), None, "a fork is no second saying");
}

#[test]
fn long_and_cut_memory() {
    tells_files_apart(
        LongMemory,
        &[("shop/CLAUDE.md", &"a\n".repeat(201))],
        &[("shop/CLAUDE.md", &"a\n".repeat(200))],
    );
    let moved = (".claude/settings.json", r#"{"autoMemoryDirectory":"~/auto"}"#);
    tells_files_apart(
        MemoryCut,
        &[moved, ("auto/MEMORY.md", &"a\n".repeat(201))],
        &[moved, ("auto/MEMORY.md", &"a\n".repeat(200))],
    );
}

#[test]
fn repeated_and_contradicting_lines() {
    let beside = |text| {
        [
            ("shop/CLAUDE.md", "- Always use semicolons in TypeScript files."),
            (".claude/CLAUDE.md", text),
        ]
    };
    tells_files_apart(
        RepeatedLines,
        &beside("Always use semicolons in TypeScript files"),
        &beside("Always use tabs in Makefiles and Go files."),
    );
    tells_files_apart(
        Contradiction,
        &beside("Never use semicolons in TypeScript files."),
        &beside("Never use semicolons in Python files."),
    );
}

#[test]
fn paths_and_globs_that_lead_nowhere() {
    let naming = |text| [("shop/CLAUDE.md", text), ("shop/src/a.ts", "")];
    tells_files_apart(
        MissingPaths,
        &naming("See `src/gone.ts`."),
        &naming("See `src/a.ts`, `src/*.js` and `origin/main`."),
    );
    let rule = |text| [("shop/.claude/rules/r.md", text), ("shop/src/a.ts", "")];
    tells_files_apart(
        IdleGlobs,
        &rule("---\npaths: \"*.ts\"\n---\nr"),
        &rule("---\npaths: \"**/*.ts\"\n---\nr"),
    );
}

#[test]
fn no_compact_instructions() {
    tells_files_apart(
        NoCompactInstructions,
        &[],
        &[("shop/CLAUDE.md", "# Compact Instructions\nKeep tests.")],
    );
}

#[test]
fn costs_keep_the_cache_apart_and_never_guess_a_price() {
    let usage = json!({ "input_tokens": 1000, "output_tokens": 2000, "cache_read_input_tokens": 100_000, "cache_creation_input_tokens": 30_000, "cache_creation": { "ephemeral_1h_input_tokens": 10_000 } });
    let on = |model| {
        start()
            .model(model)
            .reply("a")
            .change(2, |record| record["message"]["usage"] = usage.clone())
            .analyse()
    };
    let mut settings = Settings::default();
    assert_eq!(
        costs(&on("claude-opus-4-6").with_settings(&settings)).total,
        Some(Cost { input: 0.005, output: 0.05, cache_read: 0.05, cache_write: 0.225 })
    );
    assert_eq!(
        costs(&on("claude-haiku-5-5").with_settings(&settings)).total.unwrap().output,
        0.005
    );
    assert_eq!(costs(&on("MiniMax-M2").with_settings(&settings)).total, None);
    let price =
        crate::models::Price { input: 1.0, output: 10.0, write_5m: 0.0, write_1h: 0.0, read: 0.0 };
    settings.models.entry("MiniMax-M2".into()).or_default().price = Some(price);
    assert_eq!(costs(&on("MiniMax-M2").with_settings(&settings)).total.unwrap().sum(), 0.021);
}

#[test]
fn every_step_of_a_turn_is_paid_and_an_unknown_surcharge_gives_no_price() {
    let total = |model: &str, usage: serde_json::Value| {
        let script = Script::new().model(model).prompt("go").reply("ok");
        let script = script.change(2, |record| record["message"]["usage"] = usage);
        costs(&script.analyse()).total.map(|cost| (cost.input * 100.0).round())
    };
    let step = |kind, model| json!({ "type": kind, "model": model, "input_tokens": 100_000 });
    let steps =
        [step("message", ""), step("advisor_message", "claude-opus-4-8"), step("message", "")];
    assert_eq!(total("claude-sonnet-4-6", json!({ "iterations": steps })), Some(110.0));
    assert_eq!(
        total("claude-opus-4-8", json!({ "input_tokens": 100_000, "inference_geo": "us" })),
        Some(55.0)
    );
    assert_eq!(total("claude-opus-4-6", json!({ "input_tokens": 100_000, "speed": "fast" })), None);
}

#[test]
fn a_russian_contradiction_and_a_line_that_one_file_repeats_are_found() {
    let repeated = "- Перед коммитом запускай все проверки проекта.\n";
    let text =
        format!("- Всегда используй npm.\n{repeated}- Никогда не используй npm.\n{repeated}");
    let desk = crate::testing::Desk::with(&[("shop/CLAUDE.md", &text)]);
    let analysis = desk.analyse(&desk.script().prompt("Привет.").reply("ok"));
    assert!(
        advice(&analysis, Contradiction).is_some() && advice(&analysis, RepeatedLines).is_some()
    );
}

#[test]
fn a_file_that_was_edited_or_asked_for_is_no_waste() {
    let text = prose("row", 60_000);
    let full = |script: Script| script.reply("a").compact("s");
    let looked = || {
        (0..12).fold(start(), |script, n| {
            script.run(&format!("sed -n {n}p src/a.ts"), &prose("x", 7000))
        })
    };
    tells_apart(AdviceKind::Exploring, full(looked()), full(looked()).edit("src/a.ts", "a", "b"));
    let asked = start().prompt("Follow RULES.md.").read("RULES.md", &text);
    tells_apart(AdviceKind::HugeRead, full(start().read("RULES.md", &text)), full(asked));
}

#[test]
fn waste_is_priced_by_the_model_that_did_the_work() {
    let dollars = |last: &str| {
        let script = busy(start().model("claude-opus-4-8").run("npm test", &prose("row", 50_000)));
        let analysis = script.reply("a").compact("s").model(last).reply("b").analyse();
        advice(&analysis, HugeOutput).unwrap().dollars.unwrap()
    };
    assert_eq!(dollars("claude-haiku-4-5"), dollars("claude-opus-4-8"));
}
