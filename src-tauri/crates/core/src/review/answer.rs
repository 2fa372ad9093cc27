//! A model's answer, verified claim by claim and stored. A bad one changes nothing.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::form::Form;
use super::question::{BRIEF, Question, REVIEW};
use crate::fates::{locate, locate_among, locate_consequence, locate_invented};
use crate::mask::Mask;
use crate::review_store::{
    Anchor, Claim, Consequence, Review, Reviews, Source, StoredBrief, Topic, last_message, subject,
};
use crate::{Analysis, Error, Result, facts, first_words, models};

/// Of each list. The questions ask for fewer.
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
            Self::AllThrownOut(n) => Err(Error::Unusable(facts::ask_nothing_holds(n))),
        }
    }
}

pub fn take(
    analysis: &Analysis,
    topic: Topic,
    answer: &[u8],
    source: Source,
    model: Option<&str>,
) -> Result<Taken> {
    analysis.check(topic)?;
    let model = model
        .map(models::short_name)
        .filter(|name| super::Client::is_model(name))
        .map(String::from);
    match topic {
        Topic::Rules(()) => super::project::take(analysis, answer),
        Topic::Review(index) => take_review(analysis, index, answer, source, model),
        Topic::Brief(index) => take_brief(analysis, index, answer, source, model),
    }
}

fn take_brief(
    analysis: &Analysis,
    index: usize,
    answer: &[u8],
    source: Source,
    model: Option<String>,
) -> Result<Taken> {
    let (session, form, mask) =
        (&analysis.session, Form::find(answer, "applies", BRIEF)?, analysis.mask());
    let (history, mut seen) = (session.history(index), FxHashSet::default());
    let claims = form.list("applies").iter().take(MOST_CLAIMS).filter_map(|one| claim(one, &mask));
    let mut entries: Vec<_> = claims
        .filter_map(|claim| Some((locate_among(analysis, history.clone(), &claim)?.0, claim)))
        .collect();
    let thrown_out = form.claims() - entries.len();
    if thrown_out > 0 && entries.is_empty() {
        return Ok(Taken::AllThrownOut(thrown_out));
    }
    entries.retain(|(found, _)| seen.insert(found.text.clone()));
    let brief = StoredBrief {
        time: jiff::Timestamp::now().as_millisecond(),
        source,
        model,
        subject: subject(session, Topic::Brief(index)),
        anchor: Anchor::of(session, last_message(session, index).unwrap_or_default()),
        entries: entries
            .into_iter()
            .map(|(found, claim)| Claim { line: session.items[found.item].line, ..claim })
            .collect(),
        thrown_out,
    };
    Reviews::put_brief(&analysis.user.places, session, brief).map(|()| Taken::Stored)
}

fn take_review(
    analysis: &Analysis,
    index: usize,
    answer: &[u8],
    source: Source,
    model: Option<String>,
) -> Result<Taken> {
    let (form, mask) = (Form::find(answer, "losses", REVIEW)?, analysis.mask());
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
    let consequence = |one: &Value| {
        let earlier =
            serde_json::json!({ "line": one["earlier_line"], "quote": one["earlier_quote"] });
        let found = Consequence {
            later: claim(one, &mask)?,
            earlier: claim(&earlier, &mask)?,
            held: one["held"].as_bool(),
        };
        locate_consequence(analysis, index, &found).map(|_| found)
    };
    let consequences: Vec<Consequence> = claims("consequences").filter_map(consequence).collect();
    let thrown_out = form.claims() - losses.len() - invented.len() - consequences.len();
    if thrown_out > 0 && thrown_out == form.claims() {
        return Ok(Taken::AllThrownOut(thrown_out));
    }
    losses.retain(|(place, _)| seen.insert(place.clone()));
    invented.dedup();
    let review = Review {
        time: jiff::Timestamp::now().as_millisecond(),
        source,
        model,
        losses: losses.into_iter().map(|(_, claim)| claim).collect(),
        invented,
        consequences,
        thrown_out,
        lacks_start: Question::about(analysis, Topic::Review(index))?.lacks_start,
        subject: Some(subject(&analysis.session, Topic::Review(index))),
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
