//! One compaction as Markdown, to paste into an issue.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::{Level, Privacy};
use crate::fates::{Diff, Route, Routed, Step, Words, diff, words};
use crate::matching::Fate;
use crate::{Analysis, Masked, Result, Text, facts, first_words};

const LARGEST: usize = 10;

pub(super) fn markdown(analysis: &Analysis, index: usize, privacy: &Privacy) -> Result<Masked> {
    let (diff, words) = (diff(analysis, index)?, words(analysis, index)?);
    let write = |quote: &dyn Fn(&str) -> String| {
        write(analysis, index, (&diff, &words), privacy.level, quote)
    };
    // Once to learn which texts it quotes, since a secret in one of them is hidden in all.
    let quoted = RefCell::new(IndexSet::new());
    write(&|text| quoted.borrow_mut().insert(text.to_owned()).to_string());
    let quoted = quoted.into_inner();
    let hidden = privacy.hide(analysis, &quoted.iter().cloned().collect::<Vec<_>>());
    let quote = |text: &str| {
        code(&first_words(quoted.get_index_of(text).map_or("", |at| &hidden[at]), 400))
    };
    Ok(Masked::default().shaped(|_| write(&quote)))
}

/// All of the session's text goes through `quote`.
fn write(
    analysis: &Analysis,
    index: usize,
    (diff, words): (&Diff, &Words),
    level: Level,
    quote: &dyn Fn(&str) -> String,
) -> String {
    let locale = analysis.locale;
    let quote_in = |text: &Text| quote(&text.worded(locale));
    let mut lines = vec![
        format!("# {}\n", facts::common_compaction(index + 1).worded(locale)),
        format!("**{}**\n", words.verdict.headline.worded(locale)),
        Text::join([&words.verdict.detail, &words.verdict.counts], " ").worded(locale),
    ];
    lines.extend(diff.hooks_part().map(|text| text.worded(locale)));
    lines.extend(diff.caveats.iter().map(|caveat| Text::from(*caveat).meaning().worded(locale)));
    if level == Level::SizesOnly {
        lines.push(format!("\n_{}_", facts::export_sizes_only_notice().worded(locale)));
    }
    let mut section = |heading: String, body: Vec<String>| {
        if !body.is_empty() {
            lines.extend([format!("\n## {heading}\n")].into_iter().chain(body));
        }
    };
    if level != Level::SizesOnly {
        let chains = words.harms.iter().enumerate().flat_map(|(n, harm)| {
            let line = move |(at, (what, step)): (usize, (Text, Option<&Step>))| {
                let what = what.worded(locale);
                let lead = if at == 0 { format!("{}.", n + 1) } else { "   →".into() };
                format!(
                    "{lead} {what}{}",
                    step.map(|step| format!(" {}", quote(&step.text))).unwrap_or_default()
                )
            };
            harm.told().into_iter().enumerate().map(line)
        });
        section(facts::harm_title().worded(locale), chains.collect());
        let alarms = words.alarms().map(|(what, text, why)| {
            let what = what.worded(locale);
            format!(
                "- **{what}**: {}{}",
                quote_in(&text),
                why.map(|why| format!("\n  - {}", quote(why))).unwrap_or_default()
            )
        });
        section(facts::loss_title().worded(locale), alarms.collect());
        let messages = words.messages.iter().flat_map(|message| {
            let back = message
                .is_back(words)
                .then(|| format!(" · ↩ {}", facts::loss_put_back().worded(locale)));
            let first = format!(
                "- **{}**{} · {}: {}",
                message.fate.name().worded(locale),
                back.unwrap_or_default(),
                facts::common_line(message.line).worded(locale),
                quote(&message.text())
            );
            let missing = message.missing(words).filter(|_| message.fate == Fate::Cut);
            [first, format!("  - {}", quote_in(&message.turn.in_one_line()))].into_iter().chain(
                missing.map(|finding| {
                    format!("  - {}: {}", finding.fate.name().worded(locale), quote(&finding.text))
                }),
            )
        });
        section(facts::compaction_your_messages().worded(locale), messages.collect());
        let followed = words.afterwards.iter().map(|one| {
            format!(
                "- {} · {}: {}",
                facts::common_line(one.at.line).worded(locale),
                one.name().worded(locale),
                quote_in(&one.text())
            )
        });
        section(facts::followed_title().worded(locale), followed.collect());
    }
    let mut routes: BTreeMap<Route, (usize, u32)> = BTreeMap::new();
    for item in &diff.items {
        let sum = routes.entry(item.route).or_default();
        *sum = (sum.0 + 1, sum.1 + item.tile.tokens);
    }
    let head = [
        format!(
            "| | {} | {} |",
            facts::export_items().worded(locale),
            facts::context_tokens().worded(locale)
        ),
        "|---|--:|--:|".into(),
    ];
    let rows = routes.into_iter().map(|(route, (items, tokens))| {
        format!(
            "| {} | {items} | {} |",
            Text::join([route.fate().name(), route.into()], ": ").worded(locale),
            crate::tokens(tokens).worded(locale)
        )
    });
    section(facts::export_routes().worded(locale), head.into_iter().chain(rows).collect());
    if level != Level::SizesOnly {
        let mut dropped: Vec<&Routed> =
            diff.items.iter().filter(|item| item.route == Route::Dropped).collect();
        dropped.sort_by_key(|item| Reverse(item.tile.tokens));
        section(
            facts::export_largest().worded(locale),
            dropped
                .iter()
                .take(LARGEST)
                .map(|item| {
                    format!(
                        "- {} {}",
                        crate::tokens(item.tile.tokens).worded(locale),
                        quote_in(&item.tile.label)
                    )
                })
                .collect(),
        );
        let info = &analysis.session.info;
        let facts = [Some(info.title.as_str()), analysis.model(), info.client_version.as_deref()];
        section(
            facts::common_session().worded(locale),
            vec![facts.into_iter().flatten().map(quote).collect::<Vec<_>>().join(" · ")],
        );
    }
    lines.join("\n") + "\n"
}

/// A code span, in which no renderer finds HTML, links or mentions.
fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) =
        ("`".repeat(longest + 1), if longest > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}
