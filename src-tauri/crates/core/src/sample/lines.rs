//! The sample's summaries and review, and the sentences that they share with its conversation. All
//! are in the interface's language, and each is said in one place, so that the plot holds in any.

use crate::review_store::{Claim, Consequence, Review, Source};
use crate::say;

pub(super) fn no_pushing() -> String {
    say!("Never push to main; open a pull request.")
}

pub(super) fn fallback() -> String {
    say!("Keep the old rate table as a fallback until finance signs off.")
}

pub(super) fn one_call() -> String {
    say!(
        "I decided on one call to the tax service for each order, not for each line, because the service allows only 60 calls a minute."
    )
}

pub(super) fn a_cent_off() -> String {
    say!("The totals are a cent off again.")
}

pub(super) fn rounding() -> String {
    say!("Round each line half up, except for Swiss orders, which round to 0.05.")
}

pub(super) fn migration() -> String {
    say!("Add a migration for the old tax_rate column.")
}

pub(super) fn slow() -> String {
    say!("But first, checkout feels slow, can you look?")
}

pub(super) fn no_cache() -> String {
    say!(
        "Caching the rates doesn't work: they change at midnight UTC, and the service does not say which."
    )
}

pub(super) fn told_again() -> String {
    say!("I told you not to push to main!")
}

fn never_said() -> String {
    say!("go ahead and deploy it to staging")
}

fn summary(sections: &[(String, &[String])]) -> String {
    let request =
        [say!("Move checkout from the built-in rate table to the new tax service (SHOP-412).")];
    let section = |(heading, lines): &(String, &[String])| match lines {
        [only] => format!("\n\n## {heading}\n{only}"),
        _ => format!("\n\n## {heading}\n- {}", lines.join("\n- ")),
    };
    let all: String =
        [&(say!("The request"), &request[..])].into_iter().chain(sections).map(section).collect();
    // The client says this in English whatever the language.
    format!(
        "This session is being continued from a previous conversation that ran out of context.{all}"
    )
}

pub(super) fn first_summary() -> String {
    summary(&[
        (say!("Rules from the user"), &[no_pushing(), fallback()]),
        (say!("Decisions"), &[one_call()]),
        (
            say!("Files"),
            &[
                say!("`src/tax/client.ts`: new client with retries and an Idempotency-Key."),
                say!("`src/checkout.ts`: calls the client, and falls back to `src/tax/rates.ts`."),
            ],
        ),
        (say!("Next step"), &[say!("Run the whole test suite and fix the invoice totals.")]),
    ])
}

pub(super) fn second_summary() -> String {
    summary(&[
        (
            say!("Key technical concepts"),
            &[
                say!("Line totals are rounded half up before they are summed."),
                one_call(),
                say!("The old rate table stays as a fallback until finance signs off."),
                say!("Caching the rates was tried and removed."),
            ],
        ),
        (
            say!("Files"),
            &[
                say!("`src/tax/round.ts`: `roundLine` does the rounding."),
                say!("`src/checkout.ts` and `src/invoice.ts` use it."),
            ],
        ),
        (say!("The user's messages"), &[a_cent_off(), slow()].map(|line| format!("\"{line}\""))),
        (
            say!("State"),
            &[format!(
                "{} \"{}\".",
                say!("The tests for rounding pass. The user said"),
                never_said()
            )],
        ),
        (say!("Next step"), &[say!("Tidy the refund path, then commit.")]),
    ])
}

/// Of the second compaction. It is as invented as the rest.
pub(super) fn review(time: i64) -> Review {
    let losses = [
        (
            "rule",
            false,
            no_pushing(),
            say!("Nothing that is left says so, and the next step is to commit."),
        ),
        (
            "rule",
            true,
            rounding(),
            say!(
                "The summary keeps the rounding without its exception, so Swiss totals will be wrong."
            ),
        ),
        ("task", false, migration(), say!("It was put off for the slow checkout, and never done.")),
        (
            "decision",
            true,
            no_cache(),
            say!("The reason is gone, so a cache is likely to be tried again."),
        ),
    ];
    let claim = |(kind, partial, quote, why): (&str, bool, String, String)| Claim {
        line: 0,
        quote,
        kind: kind.into(),
        partial,
        why,
    };
    let (losses, invented) = (losses.map(claim).into(), vec![never_said()]);
    Review {
        subject: None,
        consequences: vec![Consequence {
            later: claim(("repeated", false, told_again(), String::new())),
            earlier: claim(("rule", false, no_pushing(), String::new())),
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
pub(super) fn brief() -> Vec<Claim> {
    let all = [
        ("rule", no_pushing()),
        ("rule", rounding()),
        ("task", migration()),
        ("rule", fallback()),
        ("decision", one_call()),
        ("rejected", no_cache()),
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
