//! One compaction as Markdown, to paste into an issue.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Privacy;
use crate::fates::{Route, Routed, diff, words};
use crate::matching::Fate;
use crate::phrase::short_count;
use crate::{Analysis, Result, first_words, say};

const LARGEST: usize = 10;

pub(super) fn markdown(analysis: &Analysis, index: usize, privacy: Privacy) -> Result<String> {
    let (diff, words) = (diff(analysis, index)?, words(analysis, index)?);
    let quote = |text: &str| code(&first_words(&privacy.text(text), 400));
    let mut lines = vec![
        format!("# {}\n", say!("Compaction #{n}", n = index + 1)),
        format!("**{}**\n", words.verdict.headline.sentence),
        words.verdict.detail.sentence.clone(),
    ];
    lines.extend(diff.hooks_part());
    lines.extend(diff.caveats.iter().map(|caveat| caveat.text()));
    if privacy == Privacy::SizesOnly {
        lines.push(format!(
            "\n_{}_",
            say!("This report has sizes only. The session’s text was left out.")
        ));
    }
    let mut section = |heading: String, body: Vec<String>| {
        if !body.is_empty() {
            lines.extend([format!("\n## {heading}\n")].into_iter().chain(body));
        }
    };
    if privacy != Privacy::SizesOnly {
        let alarms = words.alarms().map(|(what, text, why)| {
            format!(
                "- **{what}**: {}{}",
                quote(&text),
                why.map(|why| format!("\n  - {}", quote(why))).unwrap_or_default()
            )
        });
        section(say!("Alarms"), alarms.collect());
        let messages = words.messages.iter().flat_map(|message| {
            let back = message.is_back(&words).then(|| format!(" · ↩ {}", say!("put back")));
            let first = format!(
                "- **{}**{} · {}: {}",
                message.fate.name(),
                back.unwrap_or_default(),
                say!("line {n}", n = message.line),
                quote(&message.text())
            );
            let missing = message.missing(&words).filter(|_| message.fate == Fate::Cut);
            [first, format!("  - {}", quote(&message.turn.in_one_line()))].into_iter().chain(
                missing.map(|finding| {
                    format!("  - {}: {}", finding.fate.name(), quote(&finding.text))
                }),
            )
        });
        section(say!("Your messages"), messages.collect());
    }
    let mut routes: BTreeMap<Route, (usize, u32)> = BTreeMap::new();
    for item in &diff.items {
        let sum = routes.entry(item.route).or_default();
        *sum = (sum.0 + 1, sum.1 + item.tile.tokens);
    }
    let head = [format!("| | {} | {} |", say!("Items"), say!("Tokens")), "|---|--:|--:|".into()];
    let rows = routes.into_iter().map(|(route, (items, tokens))| {
        format!("| {} | {items} | {} |", route.name(), short_count(tokens))
    });
    section(say!("What became of the window"), head.into_iter().chain(rows).collect());
    if privacy != Privacy::SizesOnly {
        let mut dropped: Vec<&Routed> =
            diff.items.iter().filter(|item| item.route == Route::Dropped).collect();
        dropped.sort_by_key(|item| Reverse(item.tile.tokens));
        section(
            say!("The largest dropped items"),
            dropped
                .iter()
                .take(LARGEST)
                .map(|item| {
                    format!("- {} {}", short_count(item.tile.tokens), quote(&item.tile.label))
                })
                .collect(),
        );
        let about = &analysis.session.about;
        let facts = [Some(about.title.as_str()), analysis.model(), about.client_version.as_deref()];
        section(
            say!("Session"),
            vec![facts.into_iter().flatten().map(quote).collect::<Vec<_>>().join(" · ")],
        );
    }
    Ok(lines.join("\n") + "\n")
}

/// A code span, in which no renderer finds HTML, links or mentions.
fn code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) =
        ("`".repeat(longest + 1), if longest > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}
