//! A summary that is no whole summary.

use crate::language::{Cue, Cues};
use crate::transcript::Session;
use crate::{Text, facts};

/// In bytes. An error that the client took for a summary is no longer than this.
const LONGEST_ERROR: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mishap {
    Failed,
    Empty,
    CutOff,
}

impl Mishap {
    pub fn of(session: &Session, index: usize) -> Option<Self> {
        let summary =
            session.compactions[index].summary.filter(|at| !session.items[*at].is_opaque())?;
        let text = session.words(summary).text;
        let text = text.trim();
        let is_error = ["API Error", "Prompt is too long", "Request timed out", "Error: "]
            .iter()
            .any(|error| text.starts_with(error));
        let is_unclosed = ["analysis", "summary"].iter().any(|tag| {
            text.starts_with(&format!("<{tag}>")) && !text.contains(&format!("</{tag}>"))
        });
        let last = text.rsplit(' ').next().unwrap_or_default();
        let stops_short = text.ends_with([',', '('])
            || last.chars().all(char::is_lowercase) && Cues::of(last).has(Cue::Dangling);
        let fences = text.lines().filter(|line| line.trim_start().starts_with("```")).count();
        let is_in_code = fences % 2 == 1 && !text.ends_with(['.', '`', '"', ')']);
        if !text.contains(char::is_alphanumeric) {
            Some(Self::Empty)
        } else if is_error && text.len() <= LONGEST_ERROR {
            Some(Self::Failed)
        } else {
            (is_unclosed || stops_short || is_in_code).then_some(Self::CutOff)
        }
    }

    pub fn sentence(self) -> Text {
        match self {
            Self::Failed => facts::verdict_failed(),
            Self::Empty => facts::verdict_empty(),
            Self::CutOff => facts::verdict_cut_off(),
        }
    }
}
