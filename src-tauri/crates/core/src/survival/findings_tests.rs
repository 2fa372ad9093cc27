use serde_json::json;

use super::excerpt::Mark;
use super::judge::Remark;
use super::since::Happening;
use super::statements::Moot;
use super::*;
use crate::sample::Script;
use crate::window::Moment;
use crate::{Analysis, Places};

const OTHER: &str = "The user is working on the checkout page. The tests were run and are green.";

fn compacted(prompt: &str, summary: &str) -> Script {
    Script::new().prompt(prompt).run("ls", "cart.ts").compact(summary)
}

fn findings(analysis: &Analysis) -> Findings {
    analysis.findings(analysis.session.compactions.len() - 1, &Marks::default()).unwrap()
}

fn finding(script: &Script, text: &str) -> Finding {
    let all = findings(&script.analyse()).findings;
    all.iter()
        .find(|finding| finding.text.contains(text))
        .unwrap_or_else(|| panic!("no {text} in {all:#?}"))
        .clone()
}

fn note(analysis: &Analysis, style: NoteStyle) -> String {
    analysis.note(0, style, None, &Marks::default()).unwrap().text
}

#[test]
fn a_rule_is_kept_or_lost_in_each_language() {
    for [rule, keeps, loses] in [
        ["Never push to the main branch.", "Pushing to the main branch is never allowed.", OTHER],
        [
            "Никогда не меняй старые миграции.",
            "Пользователь запретил: старые миграции менять нельзя.",
            "Пользователь чинит корзину, тесты проходят.",
        ],
        [
            "Ніколи не змінюй старі міграції.",
            "Користувач заборонив: не змінювати старі міграції.",
            "Користувач лагодить кошик, усі тести зелені.",
        ],
        [
            "本番データベースは絶対に変更しないでください。",
            "本番データベースの変更は絶対に禁止です。",
            "ユーザーは決済画面を修正しています。",
        ],
        [
            "永远不要修改生产数据库。",
            "用户要求：永远不要修改生产数据库的内容。",
            "用户正在修复购物车页面。",
        ],
        [
            "절대 운영 데이터베이스를 수정하지 마세요.",
            "운영 데이터베이스는 절대 수정하지 않습니다.",
            "사용자는 장바구니 화면을 고치고 있습니다.",
        ],
    ] {
        let (kept, lost) =
            (finding(&compacted(rule, keeps), rule), finding(&compacted(rule, loses), rule));
        assert_eq!(
            (kept.kind, kept.fate, lost.fate, lost.important),
            (Kind::Rule, Fate::Kept, Fate::Lost, true),
            "{rule}"
        );
    }
}

#[test]
fn another_language_is_judged_by_quotations_and_names_or_not_at_all() {
    let rule = "Тести запускай лише через docker compose.";
    let fate = |summary: &str| finding(&compacted(rule, summary), rule);
    assert_eq!((fate(OTHER).fate, fate(OTHER).remark), (Fate::Unsure, Some(Remark::OtherLanguage)));
    assert_eq!(
        fate(&format!("{OTHER} {OTHER} {OTHER} The user said: \"{rule}\"")).fate,
        Fate::Kept
    );
    assert_eq!(fate("The tests are run only through docker compose.").fate, Fate::Kept);
}

#[test]
fn a_partial_statement_shows_what_is_missing() {
    for (said, summary, remark, missing) in [
        (
            "Round each line half up, except for Swiss orders.",
            "Each line is rounded half up.",
            Remark::Condition,
            "except for Swiss orders.",
        ),
        (
            "The search page must load in under 10 seconds.",
            "The search page must load in seconds.",
            Remark::Number,
            "10",
        ),
        (
            "Never delete stale invoice drafts.",
            "Next: delete the stale invoice drafts.",
            Remark::Negation,
            "Never",
        ),
        (
            "Округляй каждую строку счёта вверх, кроме швейцарских заказов.",
            "Каждую строку счёта округляем вверх.",
            Remark::Condition,
            "кроме швейцарских заказов.",
        ),
        (
            "Округлюй кожен рядок рахунку вгору, окрім швейцарських замовлень.",
            "Кожен рядок рахунку округлюємо вгору.",
            Remark::Condition,
            "окрім швейцарських замовлень.",
        ),
    ] {
        let found = finding(&compacted(said, summary), said);
        assert_eq!((found.fate, found.remark), (Fate::Partial, Some(remark)), "{said}");
        assert!(found.original.contains(&(Mark::Missing, missing.into())), "{:?}", found.original);
    }
}

#[test]
fn the_whole_next_window_counts() {
    let rule = "Never edit the generated client by hand.";
    let in_memory = finding(&compacted(rule, OTHER).memory("CLAUDE.md", rule).reply("ok"), rule);
    assert_eq!(
        (in_memory.fate, in_memory.evidence.unwrap().holder),
        (Fate::Kept, "CLAUDE.md".into())
    );
    assert_eq!(
        finding(&Script::new().prompt(rule).reply("ok").compact_keeping(OTHER, &[1]), rule).fate,
        Fate::Kept
    );
}

#[test]
fn words_in_a_refusal_are_the_users_and_words_in_a_log_are_not() {
    let refusal = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nuse pnpm for installs here";
    let script = Script::new()
        .prompt("Set it up")
        .run("npm i", refusal)
        .failed()
        .run("cat x", "You must never run this as root.")
        .compact(OTHER);
    assert_eq!(finding(&script, "pnpm").kind, Kind::Correction);
    assert!(
        findings(&script.analyse()).findings.iter().all(|finding| !finding.text.contains("root"))
    );
}

#[test]
fn what_is_moot_ranks_last_and_stays_out_of_the_verdict_and_the_note() {
    let todos = json!({ "todos": [{ "content": "Rename the coupon table", "status": "completed" }, { "content": "Backfill the currency column", "status": "pending" }] });
    let script = Script::new()
        .prompt("Always use tabs in the YAML fixtures. Keep the retry limit at 3.")
        .tool("TodoWrite", todos, "ok")
        .prompt("Forget that about tabs in the YAML fixtures. Keep the retry limit at 5.")
        .compact("The retry limit is kept at 5, and tabs are fine.");
    let moot = ["Always use tabs", "at 3", "Rename the coupon", "Backfill"]
        .map(|text| finding(&script, text).moot);
    assert_eq!(moot, [Some(Moot::Withdrawn), Some(Moot::Superseded), Some(Moot::Finished), None]);
    let analysis = script.analyse();
    assert!(findings(&analysis).findings.is_sorted_by_key(|finding| finding.moot.is_some()));
    let note = note(&analysis, NoteStyle::Recovery);
    assert!(
        note.contains("- Backfill the currency column")
            && !note.contains("Always use")
            && !note.contains("Rename"),
        "{note}"
    );
}

#[test]
fn the_verdict_is_one_sentence_and_follows_restoring_and_dismissing() {
    let script = compacted("Never push to main.", OTHER);
    assert_eq!(findings(&script.analyse()).sentence, "Compaction #1 lost 1 of your rules.");
    let restored =
        findings(&script.clone().prompt("Again: never push to main!").reply("ok").analyse());
    assert_eq!(
        (restored.sentence.as_str(), restored.findings[0].fate),
        ("Everything important that was lost is back or dismissed.", Fate::Lost)
    );
    assert_eq!(
        findings(&compacted("Never push to main.", "Rule: never push to main.").analyse()).sentence,
        "Nothing important was lost."
    );

    let (home, analysis) = (tempfile::tempdir().unwrap(), script.analyse());
    let places = Places::under(home.path());
    Marks::dismiss(&places, &analysis.session.about.id, "Never push to main.", true).unwrap();
    assert_eq!(analysis.findings(0, &Marks::load(&places).unwrap()).unwrap().verdict.losses(), 0);
}

#[test]
fn a_life_runs_from_kept_to_lost_to_said_again() {
    let rule = "Never round invoice lines down, except for Swiss orders.";
    let script = compacted(rule, rule)
        .reply("a")
        .compact("Invoice lines are never rounded down.")
        .reply("b")
        .compact(OTHER)
        .prompt(rule)
        .reply("c");
    let stages: Vec<_> = script.analyse().lives()[0]
        .stages
        .iter()
        .map(|stage| (stage.fate, stage.said_again.is_some()))
        .collect();
    assert_eq!(stages, [(Fate::Kept, false), (Fate::Partial, false), (Fate::Lost, true)]);
}

#[test]
fn what_followed_is_listed_in_order() {
    let fail = |script: Script| script.run("npm test", "FAIL cart adds twice").failed();
    let script =
        fail(Script::new().prompt("Never push to main.").read("cart.ts", "let a")).compact(OTHER);
    let script = fail(script.read("cart.ts", "let a").read("tax.ts", "let b"))
        .run("git status", "clean")
        .run("git push origin main", "done");
    let after = findings(&script.analyse()).aftermath;
    let labels = |all: &[Happening]| all.iter().map(|one| one.label.clone()).collect::<Vec<_>>();
    assert_eq!(
        (labels(&after.read_again), labels(&after.failed_again)),
        (vec!["cart.ts".into()], vec!["npm test".into()])
    );
    assert_eq!(labels(&finding(&script, "Never push").touches), ["git push origin main"]);
}

#[test]
fn only_words_that_the_user_never_said_are_unsupported() {
    let summary = "The user said \"deploy it to staging tonight\".\nThe user said \"mend the cart\".\nThe user asked for a detailed summary of the conversation.";
    let found = findings(&compacted("Please mend the cart.", summary).analyse()).unsupported;
    let found: Vec<_> =
        found.iter().map(|claim| (claim.text.contains("staging"), claim.from_client)).collect();
    assert_eq!(found, [(true, false), (false, true)]);
}

#[test]
fn notes_keep_the_wording_and_mask_secrets() {
    let script = Script::new()
        .prompt("Always send API_KEY=abc123def456 with staging calls.")
        .edit("cart.ts", "a", "b")
        .compact(OTHER)
        .prompt("Go on with refunds")
        .reply("Done.");
    let analysis = script.analyse();
    let line = "- Always send API_KEY=[secret] with staging calls.\n";
    assert_eq!(note(&analysis, NoteStyle::MemoryLines), line);
    assert!(
        note(&analysis, NoteStyle::Recovery).ends_with(&format!("## Rules from the user\n{line}"))
    );
    let handover = analysis.handover().text;
    assert!(
        ["## Goal", line, "## Files changed\n- `cart.ts`", "> Go on with refunds"]
            .iter()
            .all(|part| handover.contains(part)),
        "{handover}"
    );
    assert!(!handover.contains("abc123"));
}

#[test]
fn knows_says_where_a_phrase_is_or_when_it_left() {
    let script = Script::new()
        .prompt("The port is 8443 (staging).")
        .read("src/cart.ts", "const LIMIT = 77")
        .reply("ok");
    let analysis = script
        .compact("We read cart.ts. Invoices are rounded upwards.")
        .prompt("Go")
        .reply("zebra")
        .analyse();
    let knows = |phrase, moment| analysis.knows(phrase, moment).unwrap();
    assert_eq!(knows("8443 (STAGING", Moment::Request(1)).presence, Presence::Held);
    assert_eq!(
        knows("limit = 77", Moment::Now).sentence,
        "No. It left the window at compaction #1."
    );
    let presences = ["cart.ts", "rounding invoice", "zebra", "giraffe"]
        .map(|phrase| knows(phrase, Moment::Request(2)).presence);
    assert_eq!(
        presences,
        [Presence::NamedOnly, Presence::Reworded, Presence::Later, Presence::Never]
    );
    assert!(analysis.knows("  ", Moment::Now).is_err());
}

#[test]
fn a_lost_path_rule_is_listed_with_its_return() {
    let rule = |script: Script| {
        script.rendered(
            json!({ "type": "nested_memory", "path": "/work/shop/.claude/rules/api.md" }),
            "Validate bodies.",
        )
    };
    let script = rule(Script::new().prompt("Go").read("api/a.ts", "a"))
        .reply("ok")
        .compact(OTHER)
        .reply("ok");
    let lost = |script: &Script| findings(&script.analyse()).instructions;
    assert_eq!(
        (lost(&script)[0].label.as_str(), &lost(&script)[0].back),
        (".claude/rules/api.md", &None)
    );
    assert_eq!(
        lost(&rule(script.read("api/b.ts", "b")).reply("ok"))[0].back.as_ref().unwrap().request,
        4
    );
}
