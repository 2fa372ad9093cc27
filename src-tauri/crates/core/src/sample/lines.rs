//! The sample's summaries, review and brief. They quote the same messages as its conversation does,
//! so the plot holds in any language.

use crate::review_store::{Claim, Consequence, Review, Source};
use crate::{Locale, facts};

fn summary(locale: Locale, sections: &[(String, &[String])]) -> String {
    let request = [facts::sample_summary_request().worded(locale)];
    let section = |(heading, lines): &(String, &[String])| match lines {
        [only] => format!("\n\n## {heading}\n{only}"),
        _ => format!("\n\n## {heading}\n- {}", lines.join("\n- ")),
    };
    let all: String = [&(facts::sample_heading_request().worded(locale), &request[..])]
        .into_iter()
        .chain(sections)
        .map(section)
        .collect();
    // The client says this in English whatever the language.
    format!(
        "This session is being continued from a previous conversation that ran out of context.{all}"
    )
}

pub(super) fn first_summary(locale: Locale) -> String {
    summary(
        locale,
        &[
            (
                facts::sample_heading_rules().worded(locale),
                &[
                    facts::sample_no_pushing().worded(locale),
                    facts::sample_fallback().worded(locale),
                ],
            ),
            (
                facts::sample_heading_decisions().worded(locale),
                &[facts::sample_one_call().worded(locale)],
            ),
            (
                facts::sample_heading_files().worded(locale),
                &[
                    facts::sample_summary_client().worded(locale),
                    facts::sample_summary_checkout().worded(locale),
                ],
            ),
            (
                facts::sample_heading_next().worded(locale),
                &[facts::sample_summary_run_tests().worded(locale)],
            ),
        ],
    )
}

pub(super) fn second_summary(locale: Locale) -> String {
    summary(
        locale,
        &[
            (
                facts::sample_heading_concepts().worded(locale),
                &[
                    facts::sample_summary_rounding().worded(locale),
                    facts::sample_one_call().worded(locale),
                    facts::sample_summary_fallback().worded(locale),
                    facts::sample_summary_cache().worded(locale),
                ],
            ),
            (
                facts::sample_heading_files().worded(locale),
                &[
                    facts::sample_summary_round_file().worded(locale),
                    facts::sample_summary_round_users().worded(locale),
                ],
            ),
            (
                facts::sample_heading_messages().worded(locale),
                &[facts::sample_cent_off().worded(locale), facts::sample_slow().worded(locale)]
                    .map(|line| format!("\"{line}\"")),
            ),
            (
                facts::sample_heading_state().worded(locale),
                &[format!(
                    "{} \"{}\".",
                    facts::sample_summary_state().worded(locale),
                    facts::sample_never_said().worded(locale)
                )],
            ),
            (
                facts::sample_heading_next().worded(locale),
                &[facts::sample_summary_tidy().worded(locale)],
            ),
        ],
    )
}

/// Of the second compaction. It is as invented as the rest.
pub(super) fn review(locale: Locale, time: i64) -> Review {
    let losses = [
        (
            "rule",
            false,
            facts::sample_no_pushing().worded(locale),
            facts::sample_why_push().worded(locale),
        ),
        (
            "rule",
            true,
            facts::sample_rounding().worded(locale),
            facts::sample_why_rounding().worded(locale),
        ),
        (
            "task",
            false,
            facts::sample_migration().worded(locale),
            facts::sample_why_migration().worded(locale),
        ),
        (
            "decision",
            true,
            facts::sample_no_cache().worded(locale),
            facts::sample_why_cache().worded(locale),
        ),
    ];
    let claim = |(kind, partial, quote, why): (&str, bool, String, String)| Claim {
        line: 0,
        quote,
        kind: kind.into(),
        partial,
        why,
    };
    let (losses, invented) =
        (losses.map(claim).into(), vec![facts::sample_never_said().worded(locale)]);
    Review {
        subject: None,
        consequences: vec![Consequence {
            later: claim((
                "repeated",
                false,
                facts::sample_told_again().worded(locale),
                String::new(),
            )),
            earlier: claim((
                "rule",
                false,
                facts::sample_no_pushing().worded(locale),
                String::new(),
            )),
            held: Some(false),
        }],
        time,
        source: Source::Sample,
        model: None,
        losses,
        invented,
        thrown_out: 0,
        lacks_start: false,
    }
}

/// What still applies at the end of the session.
pub(super) fn brief(locale: Locale) -> Vec<Claim> {
    let all = [
        ("rule", facts::sample_no_pushing().worded(locale)),
        ("rule", facts::sample_rounding().worded(locale)),
        ("task", facts::sample_migration().worded(locale)),
        ("rule", facts::sample_fallback().worded(locale)),
        ("decision", facts::sample_one_call().worded(locale)),
        ("rejected", facts::sample_no_cache().worded(locale)),
    ];
    all.map(|(kind, quote)| Claim {
        line: 0,
        quote,
        kind: kind.into(),
        partial: false,
        why: String::new(),
    })
    .into()
}
