//! What a fresh session needs to take over from the end of this one.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexSet;

use super::note::{Note, bullet};
use super::quotation::{self, block, quotation};
use super::said::{Role, Said, messages};
use super::{rules, tasks};
use crate::language::{Cue, Cues};
use crate::transcript::{Category, Origin};
use crate::{Analysis, mask, say};

/// In characters, for each quoted message or section.
const LONGEST: usize = 1500;
const LATEST_MESSAGES: usize = 5;
const MOST_DECISIONS: usize = 20;
const MOST_FILES: usize = 40;
/// A message with fewer terms is a greeting or an errand, not a goal.
const GOAL_TERMS: usize = 4;

pub fn handover(analysis: &Analysis) -> Note {
    Note::of(analysis, &handover_text(analysis))
}

pub(crate) fn handover_text(analysis: &Analysis) -> String {
    let session = &analysis.session;
    let (history, held) =
        (session.history(session.compactions.len()), session.items_in(&session.now));
    let (answers, mut said): (Vec<_>, Vec<_>) = (messages(analysis, history.iter().copied())
        .into_iter())
    .filter(|said| said.says_something())
    .partition(|said| session.items[said.item].origin == Origin::Answer);
    let opener =
        session.previous(session.compactions.len()).map(|index| &session.compactions[index]);
    let summary = opener
        .and_then(|opener| opener.summary)
        .map(|item| session.words(item).text)
        .unwrap_or_default();
    let terms = |said: &Arc<Said>| said.parts.iter().map(|part| part.terms.len()).sum::<usize>();
    // The summary has seen the goal change. Without one, the first real request stands for it.
    let goal = section_of(&summary, Cue::Goal).or_else(|| {
        let first = said.iter().position(|said| terms(said) >= GOAL_TERMS).unwrap_or(0);
        said.drain(..said.len().min(first + 1)).next_back().map(|said| opening(&said))
    });
    let mut text = format!("# {}\n", say!("Hand-over: {title}", title = session.about.title()));
    let mut section =
        |heading: String, lines: Vec<String>, most: usize| {
            if !lines.is_empty() {
                text += &format!("\n## {heading}\n");
                let earlier = lines.len().saturating_sub(most);
                text.extend((earlier > 0).then(|| {
                    say!("({n} earlier {n|one is|ones are} left out.)", n = earlier) + "\n"
                }));
                text.extend(lines.into_iter().skip(earlier));
            }
        };
    section(say!("Goal"), goal.into_iter().collect(), 1);
    let (rules, open) = worth_keeping(analysis);
    section(
        say!("Rules from the user"),
        rules.iter().map(|rule| bullet(rule)).collect(),
        usize::MAX,
    );
    let decisions =
        answers.iter().map(|said| quotation(said, &(0..said.parts.len()).collect()) + "\n");
    section(say!("Decisions"), decisions.collect(), MOST_DECISIONS);
    section(
        say!("The user's latest messages"),
        said.iter().map(|said| opening(said) + "\n").collect(),
        LATEST_MESSAGES,
    );
    let edits = history.iter().filter(|at| {
        let item = &session.items[**at];
        item.category == Category::Edit && item.origin == Origin::Result && !item.failed
    });
    let files: IndexSet<String> =
        edits.rev().map(|at| format!("- `{}`\n", session.label(*at))).collect();
    section(say!("Files changed"), files.into_iter().rev().collect(), MOST_FILES);
    let reply = held.iter().rfind(|at| session.items[**at].category == Category::Reply);
    let is_fresh =
        reply.zip(opener).is_none_or(|(reply, opener)| session.items[*reply].line < opener.line);
    let next = match open.is_empty() {
        false => open.iter().map(|task| bullet(task)).collect(),
        true => section_of(&summary, Cue::Next).filter(|_| is_fresh).into_iter().collect(),
    };
    let reply: Vec<String> =
        reply.map(|at| shortened(&session.words(*at).text)).into_iter().collect();
    if next == Vec::<String>::new() {
        section(say!("Next step, from the assistant's last reply"), reply, 1);
    } else {
        section(say!("The assistant's last reply"), reply, 1);
        section(say!("Next step"), next, usize::MAX);
    }
    mask::secrets(&text)
}

/// The standing rules and the open tasks at the end of the session, lost on the way or not.
pub(crate) fn worth_keeping(analysis: &Analysis) -> (Vec<String>, Vec<String>) {
    let (session, dismissed) = (&analysis.session, analysis.dismissed());
    let rules = rules::standing(analysis).into_iter().map(|(said, at)| said.quote(&said.parts[at]));
    let reviewed = super::missing::reviewed_losses(analysis)
        .into_iter()
        .filter(|loss| loss.kind == super::Kind::Rule && loss.alarm);
    let rules =
        rules.chain(reviewed.map(|loss| loss.text)).collect::<indexmap::IndexSet<_>>().into_iter();
    let open = tasks::open(session, session.items.len()).into_iter().map(|task| task.text);
    let wanted = |text: &String| !dismissed.covers(text);
    (rules.filter(wanted).collect(), open.filter(wanted).collect())
}

/// The start of a message, without its pastes.
fn opening(said: &Said) -> String {
    let mut length = 0;
    let prose = (0..said.parts.len()).filter(|at| said.parts[*at].role != Role::Paste);
    let chosen: BTreeSet<usize> = prose
        .take_while(|at| {
            length += quotation::length(said, *at);
            length <= LONGEST
        })
        .collect();
    quotation(said, &chosen)
}

/// The text under the summary's first heading that opens with this cue.
fn section_of(summary: &str, cue: Cue) -> Option<String> {
    let heading = |line: &str| {
        let title = line.trim_start_matches(|c: char| c.is_ascii_digit() || "#*. ".contains(c));
        let title = title.trim_end_matches(['*', ' ']);
        let is_numbered = line.trim_start_matches('*').starts_with(|c: char| c.is_ascii_digit());
        (line.starts_with('#') || is_numbered && title.ends_with(':')).then(|| Cues::of(title))
    };
    // A summary may start with its analysis, which has the same headings in other words.
    let proper = summary.rsplit_once("\nSummary:\n").map_or(summary, |(_, proper)| proper);
    let mut lines =
        proper.lines().skip_while(|line| !heading(line).is_some_and(|cues| cues.opens_with(cue)));
    lines.next()?;
    let body: Vec<&str> = lines.take_while(|line| heading(line).is_none()).collect();
    let indent = body
        .iter()
        .filter(|line| !line.trim().is_empty())
        .map(|line| line.len() - line.trim_start_matches(' ').len())
        .min()?;
    let body: Vec<&str> = body.iter().map(|line| line.get(indent..).unwrap_or_default()).collect();
    Some(shortened(body.join("\n").trim()))
}

fn shortened(text: &str) -> String {
    // Masked before it is cut: half a key no longer looks like one.
    let text = mask::secrets(text);
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => {
            block(&format!("{} […]", &text[..text[..end].rfind(['\n', ' ']).unwrap_or(end)]))
        }
        None => block(&text),
    }
}
