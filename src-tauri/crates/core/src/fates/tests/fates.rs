use super::super::words::Piece;
use super::*;

#[test]
fn each_message_has_its_fate_and_the_headline_counts_them() {
    let script = ["Use semicolons as the separator.", "Show the totals in the last row. Leave drafts out.", "Invoices need a tax column.", "The export runs at night."]
        .iter()
        .fold(Script::new(), |script, text| script.prompt(text).reply("ok"))
        .compact("- \"Use semicolons as the separator.\"\n- The last row shows totals.\n- A tax column on invoices.")
        .reply("ok");
    let words = diff(&script);
    let routes: Vec<_> = words.messages.iter().map(|message| message.route).collect();
    assert_eq!(
        routes,
        [WordRoute::Verbatim, WordRoute::Condensed, WordRoute::Reworded, WordRoute::Gone]
    );
    assert_eq!(
        words.messages[1].missing(&words).map(|finding| &*finding.text).collect::<Vec<_>>(),
        ["Leave drafts out."]
    );
    assert_eq!(
        words.verdict.counts.to_string().split_once(". ").unwrap().1,
        "You had written 4 messages: 2 kept, 1 partly kept and 1 left out."
    );
    assert_eq!(words.verdict.status, Status::NoAlarm);
}

#[test]
fn a_message_is_shown_whole_with_its_paste_as_one_piece() {
    let text = format!(
        "  # Plan\n\n- Look here:\n{}\n{RULE} ",
        "2026-01-02 10:00:01 must retry\nit went wrong again\n".repeat(3)
    );
    let message = diff(&compacted(&text, OTHER)).messages.remove(0);
    assert_eq!(message.text(), text);
    assert_eq!(message.pieces.iter().filter(|(piece, ..)| *piece == Piece::Paste).count(), 1);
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
        let [kept, lost] = [keeps, loses].map(|summary| finding(&compacted(rule, summary), rule));
        assert_eq!(
            (kept.kind, kept.fate, lost.fate, lost.alarm),
            (Kind::Rule, Fate::Kept, Fate::Gone, true),
            "{rule}"
        );
    }
}

#[test]
fn in_another_language_only_a_quotation_counts() {
    let rule = "Ніколи не запускай тести без контейнера.";
    let [unknown, quoted] =
        [OTHER.into(), format!("{OTHER} {OTHER} {OTHER} The user said: \"{rule}\"")]
            .map(|summary: String| finding(&compacted(rule, &summary), rule));
    assert_eq!(
        (unknown.route, unknown.alarm, quoted.fate),
        (WordRoute::OtherLanguage, false, Fate::Kept)
    );
}

#[test]
fn a_sentence_without_its_number_negation_or_condition_is_cut() {
    for (said, summary, lack) in [
        (
            "Round each invoice line half up, except for Zurich.",
            "Each invoice line is rounded half up.",
            Lack::Condition,
        ),
        (
            "Let me read the release notes before you push.",
            "The user read the release notes.\nNext: push.",
            Lack::Condition,
        ),
        ("The page must load in 10 seconds.", "The page must load in seconds.", Lack::Number),
        ("Cap the retries at 3.", "Cap the retries at 30.", Lack::SameNumber),
        ("Time out after 1.5 seconds.", "Time out after 15 seconds.", Lack::SameNumber),
        ("Never delete stale drafts.", "Next: delete the stale drafts.", Lack::SameSense),
        ("Delete the stale drafts.", "Do not delete the stale drafts.", Lack::SameSense),
    ] {
        let found = finding(&compacted(said, summary), said);
        assert_eq!((found.fate, found.lack), (Fate::Cut, Some(lack)), "{said}");
    }
}

#[test]
fn the_whole_next_window_counts_but_not_what_was_typed_anew() {
    let in_memory = finding(&compacted(RULE, OTHER).memory("CLAUDE.md", RULE).reply("ok"), RULE);
    assert_eq!(
        (in_memory.fate, in_memory.evidence.unwrap().source),
        (Fate::Kept, "CLAUDE.md".into())
    );
    assert_eq!(
        finding(&Script::new().prompt(RULE).reply("ok").compact_keeping(OTHER, &[1]), RULE).fate,
        Fate::Kept
    );
    let retyped =
        finding(&compacted(RULE, OTHER).prompt("Again: never push to main!").reply("ok"), RULE);
    assert_eq!(
        (retyped.fate, retyped.restored.is_some(), retyped.is_open()),
        (Fate::Gone, true, false)
    );
}

#[test]
fn a_life_runs_from_kept_to_gone_to_put_back_to_gone() {
    let script = compacted(RULE, RULE).reply("a").compact(OTHER);
    let earlier = diff(&script).messages.remove(0);
    assert_eq!((earlier.earlier, earlier.fate), (true, Fate::Gone));
    let script = script
        .clone()
        .prompt(&missing_now(&script))
        .reply("b")
        .compact(OTHER)
        .reply("c")
        .compact(OTHER);
    let stages: Vec<_> = life(&script.analyse(), 0, 0)
        .iter()
        .map(|stage| (stage.fate, stage.said_again.is_some()))
        .collect();
    assert_eq!(stages, [(Fate::Kept, false), (Fate::Gone, true), (Fate::Gone, false)]);
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(24))]

    /// Each stretch may say each of the sentences, put back what is missing, and keep each in its summary.
    #[test]
    fn a_diff_is_the_same_whether_or_not_the_earlier_ones_were_opened(
        stretches in proptest::collection::vec((0..16u8, 0..8u8, 0..4u8), 2..9)
    ) {
        let sentences = [RULE, "Round each line half up.", "The invoices go to Zurich on Fridays."];
        let chosen = |bits: u8| {
            (0..3).filter(|at| bits >> at & 1 == 1).map(|at| sentences[at]).collect::<Vec<_>>().join("\n")
        };
        let script = stretches.iter().fold(compacted(&chosen(7), &chosen(7)), |script, &(said, lost, note)| {
            let missing = missing_now(&script);
            let script = if note == 0 && !missing.is_empty() { script.prompt(&missing).reply("ok") } else { script };
            let said = chosen(if said < 4 { said } else { 0 });
            let summary = format!("{OTHER}\n{}", chosen(!(lost & lost >> 1)));
            script.prompt(&format!("ok\n{said}")).reply("ok").compact(&summary)
        });
        let analysis = script.analyse();
        let in_order = (0..=stretches.len()).map(|index| words(&analysis, index).unwrap());
        let in_order: Vec<_> = in_order.collect();
        let json = |words: &Words| serde_json::to_value(words).unwrap();
        proptest::prop_assert_eq!(json(&diff(&script)), json(&in_order[stretches.len()]));
    }
}

#[test]
fn the_same_words_about_another_name_do_not_keep_a_sentence() {
    let said = "Move widget1 beside the panel, and keep its border.";
    let fate = |summary: &str| finding(&compacted(said, summary), said).fate;
    assert_eq!(fate("Moved widget2 beside the panel, keeping its border."), Fate::Cut);
    assert_eq!(fate("Moved widget1 beside the panel, keeping its border."), Fate::Kept);
}

#[test]
fn a_neighbour_does_not_lend_its_number_or_its_sense() {
    for [said, summary] in [
        [
            "Search is limited to 90 calls.",
            "- Search is limited to 60 calls.\n- The cache lasts 90 days.",
        ],
        [
            "Telemetry is enabled in production.",
            "- Caching is enabled in production.\n- Telemetry is not enabled in production.",
        ],
        [
            "Caching is not enabled in production.",
            "- Caching is enabled in production.\n- Telemetry is not enabled in production.",
        ],
    ] {
        assert_eq!(diff(&compacted(said, summary)).messages[0].fate, Fate::Cut, "{said}");
    }
}

#[test]
fn a_swapped_word_or_a_settled_question_is_not_kept() {
    for (said, summary, lack) in [
        (
            "Always write unit tests for the parser.",
            "Always write integration tests for the parser.",
            Lack::SameWord,
        ),
        (
            "Indent with tabs instead of spaces.",
            "Indent with spaces instead of tabs.",
            Lack::SameSense,
        ),
        (
            "Should we keep the exports in Postgres?",
            "Next step: keep the exports in Postgres.",
            Lack::Question,
        ),
    ] {
        assert_eq!(finding(&compacted(said, summary), said).lack, Some(lack), "{said}");
    }
}

#[test]
fn a_mended_spelling_is_kept_and_another_short_word_is_not() {
    let fate = |said, summary| finding(&compacted(said, summary), said).fate;
    assert_eq!(fate("chekc teh invocies", "The user said \"check the invoices\"."), Fate::Kept);
    assert_ne!(fate("use tabs", "The user said \"use tags\"."), Fate::Kept);
}
