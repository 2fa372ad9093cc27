//! A model's answer, verified claim by claim and stored. A bad one changes nothing.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::form::Form;
use super::question::{INSTRUCTIONS, Question};
use crate::fates::{locate, locate_invented};
use crate::mask::Mask;
use crate::review_store::{Claim, Review, Reviews, Source, subject};
use crate::{Analysis, Error, Result, first_words, models, say};

/// Of each list. The question asks for ten.
const MOST_CLAIMS: usize = 30;
const LONGEST_QUOTE: usize = 3000;
const LONGEST_WHY: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Taken {
    Stored,
    /// The transcript bears out none of its claims, which were this many. Nothing was stored.
    AllThrownOut(usize),
}

impl Taken {
    pub fn or_fail(self) -> Result<()> {
        match self {
            Self::Stored => Ok(()),
            Self::AllThrownOut(n) => Err(Error::Unusable(say!(
                "The transcript bears out nothing in this answer, so it was not used. {n} {n|claim was|claims were} thrown out.",
                n = n
            ))),
        }
    }
}

/// Stores it as the review of compaction `index`.
pub fn take(
    analysis: &Analysis,
    index: usize,
    answer: &[u8],
    source: Source,
    model: Option<&str>,
) -> Result<Taken> {
    analysis.compaction(index)?;
    let (form, mask) = (Form::find(answer, "losses", INSTRUCTIONS)?, analysis.mask());
    let claims = |key| form.list(key).iter().take(MOST_CLAIMS);
    let losses = claims("losses").filter_map(|loss| claim(loss, &mask)).filter_map(|claim| {
        let found = locate(analysis, index, &claim)?;
        Some((
            (found.item, found.range),
            Claim { line: analysis.session.items[found.item].line, ..claim },
        ))
    });
    let mut invented: Vec<String> = (claims("invented")
        .filter_map(|one| one["quote"].as_str().or(one.as_str())))
    .filter(|quote| locate_invented(analysis, index, quote).is_some())
    .map(|quote| mask.hide(quote).into())
    .collect();
    let (mut losses, mut seen): (Vec<_>, _) = (losses.collect(), FxHashSet::default());
    let thrown_out = form.claims() - losses.len() - invented.len();
    if thrown_out > 0 && thrown_out == form.claims() {
        return Ok(Taken::AllThrownOut(thrown_out));
    }
    losses.retain(|(place, _)| seen.insert(place.clone()));
    invented.dedup();
    let review = Review {
        time: jiff::Timestamp::now().as_millisecond(),
        source,
        model: model
            .map(models::short_name)
            .filter(|name| super::Client::is_model(name))
            .map(String::from),
        losses: losses.into_iter().map(|(_, claim)| claim).collect(),
        invented,
        thrown_out,
        lacks_start: Question::about(analysis, index)?.lacks_start,
        subject: Some(subject(&analysis.session, index)),
    };
    Reviews::put(&analysis.user.places, &analysis.session, index, review).map(|()| Taken::Stored)
}

fn claim(loss: &Value, mask: &Mask) -> Option<Claim> {
    let text = |key: &str| loss[key].as_str().unwrap_or_default();
    let line = loss["line"].as_u64().or(text("line").parse().ok());
    Some(Claim {
        line: line.and_then(|line| line.try_into().ok()).unwrap_or(0),
        quote: mask.hide(Some(text("quote")).filter(|quote| quote.len() <= LONGEST_QUOTE)?).into(),
        kind: first_words(text("kind"), 20).to_lowercase(),
        partial: match &*text("fate").to_lowercase() {
            "partial" => true,
            "lost" | "" => false,
            _ => return None,
        },
        why: first_words(&mask.hide(text("why")), LONGEST_WHY),
    })
}
