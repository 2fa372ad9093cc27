//! Matching, part two: a statement's fate in a body of text.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::statements::Statement;
use super::survivors::{Match, Passage, Survivors};
use crate::language::{Cue, Cues, Language, Term, TermKind, clauses};
use crate::say;

/// The score is the weighted share of a statement's terms that survive, from 0 to 1.
const KEPT: f32 = 0.62;
const DOUBTFUL: f32 = 0.45;
const LOST: f32 = 0.3;
/// How much of the score comes from one passage, and not from terms scattered over the summary.
const NEAR: f32 = 0.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Lost,
    Partial,
    Unsure,
    Kept,
}

/// What a partial statement lacks, or why its fate is unsure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Remark {
    Condition,
    Number,
    Reason,
    Negation,
    Detail,
    OtherLanguage,
    Reworded,
    SummaryUnreadable,
}

#[derive(Debug, Clone)]
pub(crate) struct Judgement {
    pub fate: Fate,
    pub remark: Option<Remark>,
    pub score: f32,
    /// The parts of the statement that did not survive.
    pub missing: Vec<Range<usize>>,
    pub passage: Option<Passage>,
}

impl Fate {
    pub fn name(self) -> String {
        match self {
            Self::Lost => say!("lost"),
            Self::Partial => say!("partial"),
            Self::Unsure => say!("unsure"),
            Self::Kept => say!("kept"),
        }
    }

    pub(crate) fn is_loss(self) -> bool {
        matches!(self, Self::Lost | Self::Partial)
    }
}

pub(crate) fn judge(statement: &Statement, survivors: &Survivors) -> Judgement {
    let Statement { text, terms, .. } = statement;
    let weights: Vec<f32> = terms.iter().map(|term| survivors.weight(term)).collect();
    let quoted = survivors.quoting(text);
    let found = survivors.nearest(terms, &weights, quoted);
    let case = Case { statement, survivors, weights, found };
    let score = if quoted.is_some() { 1.0 } else { case.score(|_| true) };
    let language = Language::of(text);
    let foreign = survivors.language.is_some_and(|summary| !summary.is_like(language));
    let (fate, remark, missing) = match () {
        _ if quoted.is_some() => (Fate::Kept, None, Vec::new()),
        _ if foreign => case.across_languages(score, language),
        _ if survivors.language.is_none() && score < 0.8 => {
            (Fate::Unsure, Some(Remark::SummaryUnreadable), Vec::new())
        }
        _ => case.in_one_language(score),
    };
    let passage = case
        .found
        .passage
        .clone()
        .filter(|_| fate != Fate::Lost || case.mean(&case.found.near, |_| true) >= 0.25);
    Judgement { fate, remark, score, missing, passage }
}

struct Case<'a> {
    statement: &'a Statement,
    survivors: &'a Survivors,
    weights: Vec<f32>,
    found: Match,
}

type Outcome = (Fate, Option<Remark>, Vec<Range<usize>>);

impl Case<'_> {
    fn mean(&self, values: &[f32], among: impl Fn(&Term) -> bool) -> f32 {
        let chosen = (0..values.len()).filter(|at| among(&self.statement.terms[*at]));
        let (sum, weight) = chosen.fold((0.0, 0.0), |(sum, weight), at| {
            (sum + values[at] * self.weights[at], weight + self.weights[at])
        });
        if weight > 0.0 { sum / weight } else { 0.0 }
    }

    fn score(&self, among: impl Fn(&Term) -> bool) -> f32 {
        NEAR * self.mean(&self.found.near, &among)
            + (1.0 - NEAR) * self.mean(&self.found.anywhere, &among)
    }

    fn in_one_language(&self, score: f32) -> Outcome {
        if score < LOST {
            return (Fate::Lost, None, Vec::new());
        }
        if let Some((remark, missing)) = self.missing_qualifier() {
            return (Fate::Partial, Some(remark), missing);
        }
        match score {
            KEPT.. => (Fate::Kept, None, Vec::new()),
            DOUBTFUL.. => (Fate::Unsure, Some(Remark::Reworded), Vec::new()),
            _ if self.mean(&self.found.near, |_| true) < LOST => (Fate::Lost, None, Vec::new()),
            _ => (Fate::Partial, Some(Remark::Detail), self.absent(|_| true)),
        }
    }

    /// Words do not carry over into another language. Quotations, names and numbers do.
    fn across_languages(&self, score: f32, language: Language) -> Outcome {
        let in_latin = matches!(language, Language::English | Language::OtherLatin);
        let is_anchor = |term: &Term| match term.kind {
            TermKind::Name | TermKind::Number => true,
            TermKind::Latin => !in_latin,
            TermKind::Native => false,
        };
        let terms = &self.statement.terms;
        let anchors = terms.iter().filter(|term| is_anchor(term)).count();
        let names = terms.iter().filter(|term| term.kind == TermKind::Name).count();
        let forbids =
            self.statement.cues.has(Cue::Prohibition) && !self.passage_cues().has(Cue::Negation);
        if score >= 0.75
            || anchors >= 2 && self.mean(&self.found.near, is_anchor) >= 0.85 && !forbids
        {
            (Fate::Kept, None, Vec::new())
        } else if names >= 2 && self.mean(&self.found.anywhere, is_anchor) < 0.1 {
            (Fate::Lost, None, Vec::new())
        } else {
            (Fate::Unsure, Some(Remark::OtherLanguage), Vec::new())
        }
    }

    fn passage_cues(&self) -> Cues {
        let text = |passage: &Passage| {
            &self.survivors.holders[passage.holder].text[self.found.around.clone()]
        };
        self.found.passage.as_ref().map(|passage| Cues::of(text(passage))).unwrap_or_default()
    }

    /// The subject of a statement often survives while what qualifies it does not.
    fn missing_qualifier(&self) -> Option<(Remark, Vec<Range<usize>>)> {
        let Statement { text, terms, by_user, cues, .. } = self.statement;
        let mut rest = 0.0f32;
        let mut gone: Vec<(Range<usize>, Cues)> = Vec::new();
        for clause in clauses(text) {
            let inside = |term: &Term| clause.contains(&term.range.start);
            let score = self.score(inside);
            rest = rest.max(score);
            if terms.iter().any(inside) && score < LOST {
                gone.push((clause.clone(), Cues::of(&text[clause])));
            }
        }
        if rest < KEPT {
            return None;
        }
        let size = |clause: &Range<usize>| {
            terms.iter().filter(|term| clause.contains(&term.range.start)).count()
        };
        let opened_by = |cue, least| {
            gone.iter().any(|(clause, cues)| {
                size(clause) >= least && (cues.opens_with(cue) || !text.is_ascii() && cues.has(cue))
            })
        };
        let clauses = || gone.iter().map(|(clause, _)| clause.clone()).collect();
        let numbers = self.absent(|term| term.kind == TermKind::Number);
        if opened_by(Cue::Condition, if *by_user { 2 } else { 4 }) {
            Some((Remark::Condition, clauses()))
        } else if *by_user && !numbers.is_empty() {
            Some((Remark::Number, numbers))
        } else if opened_by(Cue::Reason, 3) {
            Some((Remark::Reason, clauses()))
        } else if *by_user
            && cues.opens_with(Cue::Prohibition)
            && !self.passage_cues().has(Cue::Negation)
        {
            let first_term = terms.first().map_or(text.len(), |term| term.range.start);
            Some((
                Remark::Negation,
                std::iter::once(0..text[..first_term].trim_end().len()).collect(),
            ))
        } else {
            None
        }
    }

    fn absent(&self, among: impl Fn(&Term) -> bool) -> Vec<Range<usize>> {
        let terms = self.statement.terms.iter().zip(&self.found.anywhere);
        terms
            .filter(|(term, found)| among(term) && **found < 0.5)
            .map(|(term, _)| term.range.clone())
            .collect()
    }
}
