//! A model's answer: found in whatever surrounds it, verified claim by claim, and stored.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::question::{INSTRUCTIONS, Question};
use crate::fates::{locate, locate_invented};
use crate::review_store::{Claim, Review, Reviews, Source};
use crate::text::head;
use crate::{Analysis, Error, Result, first_words, mask, models, say};

/// Of each list. The question asks for ten.
const MOST_CLAIMS: usize = 30;
const MOST_BYTES: usize = 1 << 20;
const LONGEST_QUOTE: usize = 3000;
const LONGEST_WHY: usize = 300;

static OPENING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\{\s*"[a-z_]+"\s*:"#).expect("valid pattern"));

/// Stores it as the review of compaction `index`. An answer that cannot be read changes nothing.
pub fn take(
    analysis: &Analysis,
    index: usize,
    answer: &[u8],
    source: Source,
    model: Option<&str>,
) -> Result<()> {
    analysis.compaction(index)?;
    let (losses, invented) = parse(head(&crate::text::decode(answer), MOST_BYTES))?;
    let claimed = losses.len() + invented.len();
    let losses = losses.iter().take(MOST_CLAIMS).filter_map(claim).filter_map(|claim| {
        let found = locate(analysis, index, &claim)?;
        Some((
            (found.item, found.range),
            Claim { line: analysis.session.items[found.item].line, ..claim },
        ))
    });
    let invented =
        invented.iter().take(MOST_CLAIMS).filter_map(|one| one["quote"].as_str().or(one.as_str()));
    let mut invented: Vec<String> = invented
        .filter(|quote| locate_invented(analysis, index, quote).is_some())
        .map(mask::secrets)
        .collect();
    let (mut losses, mut seen): (Vec<_>, _) = (losses.collect(), FxHashSet::default());
    let thrown_out = claimed - losses.len() - invented.len();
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
    };
    Reviews::put(&analysis.user.places, &analysis.session, index, review)
}

/// Of several objects, the one with the most claims: an empty one may be an example or an echo.
fn parse(answer: &str) -> Result<(Vec<Value>, Vec<Value>)> {
    if answer.contains(head(INSTRUCTIONS, 120)) {
        return Err(Error::Unusable(say!("that is the question; give the model's answer to it")));
    }
    let objects = OPENING.find_iter(answer).take(200).filter_map(|opening| {
        let object: Value = serde_json::Deserializer::from_str(&answer[opening.start()..])
            .into_iter()
            .next()?
            .ok()?;
        Some((
            object["losses"].as_array()?.clone(),
            object["invented"].as_array().cloned().unwrap_or_default(),
        ))
    });
    objects.max_by_key(|(losses, invented)| losses.len() + invented.len()).ok_or_else(|| {
        let start = first_words(&mask::secrets(answer), 160);
        Error::Unusable(match start.is_empty() {
            true => say!("the answer is empty"),
            false => say!(
                "the answer has no whole JSON object with a list of losses. It begins: {start}",
                start = start
            ),
        })
    })
}

fn claim(loss: &Value) -> Option<Claim> {
    let text = |key: &str| loss[key].as_str().unwrap_or_default();
    let line = loss["line"].as_u64().or(text("line").parse().ok());
    Some(Claim {
        line: line.and_then(|line| line.try_into().ok()).unwrap_or(0),
        quote: mask::secrets(Some(text("quote")).filter(|quote| quote.len() <= LONGEST_QUOTE)?),
        kind: first_words(text("kind"), 20).to_lowercase(),
        partial: text("fate") == "partial",
        why: first_words(&mask::secrets(text("why")), LONGEST_WHY),
    })
}
