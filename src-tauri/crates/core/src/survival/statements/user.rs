//! The user's statements: rules, corrections, requests, facts and pastes.

use super::{Kind, Statement};
use crate::language::{Cue, Cues, Form, Sentence, TermKind, terms};
use crate::transcript::{Item, ItemIndex, Origin};

/// A message with more sentences than this is mostly a document that was pasted or generated.
const MOST_TYPED: usize = 14;
/// This many lines of code or log in a row are a paste.
const PASTE_LINES: usize = 3;

pub(super) fn statements(
    index: ItemIndex,
    item: &Item,
    words: &str,
    sentences: &[Sentence],
    opens_session: bool,
) -> Vec<Statement> {
    let prose: Vec<&Sentence> =
        sentences.iter().filter(|sentence| sentence.form != Form::Code).collect();
    let corrects = item.origin == Origin::Rejection
        || prose
            .first()
            .is_some_and(|first| Cues::of(&words[first.range.clone()]).opens_with(Cue::Correction));
    let mut out = Vec::new();
    for (at, sentence) in prose.iter().enumerate() {
        let text = &words[sentence.range.clone()];
        let cues = Cues::of(text);
        if cues.only_assent || sentence.form == Form::Heading && prose.len() > MOST_TYPED {
            continue;
        }
        let under = sentence
            .under
            .clone()
            .filter(|_| sentence.form == Form::ListItem)
            .map(|range| Cues::of(&words[range]));
        let (kind, mut weight) =
            classify(text, cues, under.unwrap_or_default(), item.origin, corrects);
        // What the user wrote around a pasted document stands at its start and its end.
        if prose.len() > MOST_TYPED && (2..prose.len() - 2).contains(&at) {
            weight *= if sentence.form == Form::TableRow {
                0.35
            } else if opens_session {
                0.68
            } else {
                0.5
            };
        }
        let terms = terms(text);
        weight += match terms.len() {
            0..=1 => -0.25,
            2 if weight < 0.8 => -0.2,
            _ if terms.iter().any(|term| term.kind == TermKind::Number) => 0.03,
            _ => 0.0,
        };
        if cues.opens_with(Cue::Passing) {
            weight = weight.min(0.45);
        }
        if text.ends_with(':') {
            weight -= 0.2;
        }
        out.push(Statement::quoting(index, words, sentence.range.clone(), kind, weight));
    }
    let runs = sentences.chunk_by(|a, b| a.form == b.form).filter(|run| run[0].form == Form::Code);
    for run in runs.take(4) {
        // A paste is known by its most telling line.
        let alarming = |line: &&Sentence| {
            ["FAIL", "rror", "panic", "xception"]
                .iter()
                .any(|word| words[line.range.clone()].contains(word))
        };
        let line = run.iter().find(alarming).unwrap_or(&run[0]);
        let (kind, weight) = match run.len() {
            PASTE_LINES.. if prose.len() > MOST_TYPED => (Kind::Paste, 0.25),
            PASTE_LINES.. => (Kind::Paste, 0.5),
            _ if prose.len() > MOST_TYPED => (Kind::Fact, 0.35),
            _ => (Kind::Fact, 0.5),
        };
        out.push(Statement::quoting(index, words, line.range.clone(), kind, weight));
    }
    out.iter_mut().for_each(|statement| statement.by_user = true);
    out
}

fn classify(text: &str, cues: Cues, under: Cues, origin: Origin, corrects: bool) -> (Kind, f32) {
    let asks = text.ends_with(['?', '？']);
    let tells = cues.opens_with(Cue::Fact) && !cues.has(Cue::Request);
    // In "I don't see it" and "the tests don't pass", nothing is forbidden.
    let forbids = cues.opens_with(Cue::Prohibition) && !cues.has(Cue::Open);
    let commands = !asks && !tells && !cues.has(Cue::Open);
    // English puts the verb of a request first; other languages may put it anywhere.
    let requests = cues.opens_with(Cue::Request)
        || cues.has(Cue::Request) && (cues.has(Cue::Assent) || !text.is_ascii() || asks);
    match () {
        _ if origin == Origin::Answer => (Kind::Decision, 0.85),
        _ if forbids && !asks => (Kind::Rule, 1.0),
        _ if cues.has(Cue::Standing) && commands => (Kind::Rule, 0.95),
        _ if cues.has(Cue::Firm) && commands => (Kind::Rule, 0.85),
        _ if origin == Origin::Rejection && !asks => (
            Kind::Correction,
            if cues.has(Cue::Request) || cues.has(Cue::Rule) { 0.85 } else { 0.6 },
        ),
        _ if cues.opens_with(Cue::Decision) && !asks => (Kind::Decision, 0.72),
        _ if (cues.has(Cue::Open) || cues.has(Cue::Later)) && !asks => (Kind::Task, 0.8),
        _ if (cues.has(Cue::Rule) || under.has(Cue::Rule)) && !tells => {
            (Kind::Rule, if asks || !cues.has(Cue::Rule) { 0.62 } else { 0.78 })
        }
        _ if corrects && !asks => (Kind::Correction, 0.68),
        _ if cues.has(Cue::Decision) && !asks => (Kind::Decision, 0.72),
        _ if requests => (Kind::Task, 0.7),
        _ if asks => (Kind::Task, 0.5),
        _ => (Kind::Fact, if cues.has(Cue::Fact) { 0.6 } else { 0.54 }),
    }
}
