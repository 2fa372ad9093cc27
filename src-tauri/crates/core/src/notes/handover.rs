//! What a fresh session needs to take over from the end of this one.

use indexmap::IndexSet;

use super::missing::{List, Missing, Scope};
use super::note::Note;
use super::quotation::{block, bullet, opening};
use super::quotes::{Quoted, Quotes};
use super::selection::select;
use crate::fates::Brief;
use crate::language::flat;
use crate::transcript::{Category, ItemIndex, Origin, Session, shell};
use crate::turns::{ActionKind, Ending, Outcome, State, dismissed, messages};
use crate::{Analysis, Locale, facts, first_words};

/// In characters: all of the quoted messages, and each one.
const ROOM: usize = 8000;
const LONGEST: usize = 600;
const LATEST_MESSAGES: usize = 5;
const MOST_ACTIONS: usize = 12;
const MOST_FILES: usize = 20;
/// A message with fewer terms is a greeting, not a goal.
const GOAL_TERMS: usize = 4;

pub fn handover(analysis: &Analysis) -> Note {
    let locale = analysis.locale;
    let session = &analysis.session;
    let (missing, barred) = (Missing::of(analysis, Scope::UnderWay), dismissed(analysis));
    let history = session.history(session.compactions.len());
    let mut spoken = messages(analysis, history.iter().copied());
    spoken.retain(|message| message.says_something() && !message.is_focus());
    let terms = |at: &usize| spoken[*at].parts.iter().map(|part| part.terms.len()).sum::<usize>();
    let goal = spoken.get((0..spoken.len()).find(|at| terms(at) >= GOAL_TERMS).unwrap_or(0));
    let mut quotes = Quotes::new(analysis, &barred, ROOM);
    select(analysis, &missing.messages, true, &mut quotes);
    let seen = Brief::latest(analysis, session.compactions.len()).map(|brief| brief.until);
    let decisions = spoken
        .iter()
        .filter(|one| session.items[one.item].origin == Origin::Answer && Some(one.item) > seen);
    for message in
        goal.into_iter().chain(spoken.iter().rev().take(LATEST_MESSAGES)).chain(decisions.rev())
    {
        quotes.add(message, opening(message, LONGEST), ROOM);
    }
    let section = |entry: &Quoted| {
        let Quoted { message, parts, .. } = entry;
        match Ending::now(session, message.item).state {
            _ if goal.is_some_and(|goal| goal.item == message.item) => Section::Goal,
            State::Open => Section::Open,
            _ if Some(message.item) <= seen => Section::Answered,
            _ if session.items[message.item].origin == Origin::Answer
                || parts.iter().any(|at| message.parts[*at].limit.is_some()) =>
            {
                Section::Limits
            }
            State::Answered | State::Interrupted => Section::Answered,
        }
    };
    let quoted = |wanted| quotes.written(|entry| section(entry) == wanted, |_| None);
    let pins = analysis.user.marks.pins(&session.info.project);
    let is_told =
        |text: &str| barred.covers(text) || pins.iter().any(|pin| flat(pin) == flat(text));
    let listed = |wanted| {
        let lines =
            missing.lists.iter().filter(|((list, text), _)| *list == wanted && !is_told(text));
        lines.map(|(_, text)| bullet(text)).collect::<Vec<_>>()
    };
    let done = Outcome::of(analysis, history.iter().copied());
    let latest = |lines: Vec<String>, most: usize| {
        let mut all: Vec<String> =
            lines.into_iter().rev().collect::<IndexSet<_>>().into_iter().collect();
        let earlier = all.split_off(most.min(all.len())).len();
        all.extend(
            (earlier > 0).then(|| facts::note_earlier_left_out(earlier).worded(locale) + "\n"),
        );
        all.into_iter().rev().collect()
    };
    let edits = history.iter().filter(|at| session.items[**at].category == Category::Edit);
    let files = edits.map(|at| session.label(*at)).filter(|label| done.files.contains(label));
    let reply = history.iter().rfind(|at| session.items[**at].category == Category::Reply);
    let pins = pins.iter().map(|pin| bullet(pin));
    let sections: [(String, Vec<String>); 9] = [
        (facts::note_began().worded(locale), quoted(Section::Goal)),
        (
            facts::brief_title().worded(locale),
            pins.chain(listed(List::Applies)).chain(quoted(Section::Limits)).collect(),
        ),
        (facts::note_agent_findings().worded(locale), listed(List::Assistant)),
        (
            facts::note_still_open().worded(locale),
            [listed(List::Task), quoted(Section::Open)].concat(),
        ),
        (facts::note_answered().worded(locale), quoted(Section::Answered)),
        (
            facts::note_done().worded(locale),
            latest(
                done.actions.iter().map(|action| format!("- `{}`\n", action.command)).collect(),
                MOST_ACTIONS,
            ),
        ),
        (facts::note_standing().worded(locale), standing(session, &history, &done, locale)),
        (
            facts::note_files_changed().worded(locale),
            latest(files.map(|label| format!("- `{label}`\n")).collect(), MOST_FILES),
        ),
        (
            facts::note_last_reply().worded(locale),
            reply.map(|at| ending(&session.words(*at).text)).into_iter().collect(),
        ),
    ];
    let mut texts = vec![
        format!("# {}\n", facts::note_handover_title(session.info.title()).worded(locale)),
        facts::note_handover_lead().worded(locale) + "\n",
    ];
    for (heading, mut lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        lines[0] = lines[0].trim_start().into();
        texts.extend([format!("\n## {heading}\n")].into_iter().chain(lines));
    }
    Note::of(analysis, &texts)
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Goal,
    Limits,
    Open,
    Answered,
}

/// The branch, the last commit and the last run of the tests.
fn standing(
    session: &Session,
    history: &[ItemIndex],
    done: &Outcome,
    locale: Locale,
) -> Vec<String> {
    let mut results =
        history.iter().rev().filter(|at| session.items[**at].origin == Origin::Result);
    let commit =
        done.actions.iter().rfind(|action| action.kind == ActionKind::Commit).map(|action| {
            let result = results.clone().find(|at| session.items[**at].call == Some(action.index));
            let output = result.map(|at| session.content(*at).text).unwrap_or_default();
            // Git prints `[branch hash] subject`.
            let told = output.lines().find(|line| line.starts_with('[') && line.contains("] "));
            facts::note_last_commit(first_words(told.unwrap_or(&action.command), 120))
                .worded(locale)
        });
    let tests = results.find(|at| shell::runs_tests(&session.items[**at])).map(|at| {
        let (output, command) = (session.content(*at).text, session.label(*at));
        let is_count = |line: &&str| {
            let line = line.to_lowercase();
            line.contains(|c: char| c.is_ascii_digit())
                && ["pass", "fail"].iter().any(|word| line.contains(word))
        };
        let count =
            output.lines().rfind(is_count).map(|line| format!(" “{}”", first_words(line, 100)));
        let edited = history
            .iter()
            .any(|later| later > at && session.items[*later].category == Category::Edit);
        let ended = match session.items[*at].failed {
            true => facts::note_tests_failed(command).worded(locale),
            false => facts::note_tests_passed(command).worded(locale),
        };
        let since = edited.then(|| format!(" {}", facts::note_edited_since().worded(locale)));
        ended + &count.unwrap_or_default() + &since.unwrap_or_default()
    });
    let branch =
        session.info.branch.as_ref().map(|branch| facts::note_branch(branch).worded(locale));
    [branch, commit, tests].into_iter().flatten().map(|line| bullet(&line)).collect()
}

/// A reply's start, and its end, which has the next step or the question.
fn ending(reply: &str) -> String {
    let (start, lines) = (first_words(reply, LONGEST), reply.trim().lines());
    match lines.last().map(|last| first_words(last, LONGEST / 2)) {
        _ if !start.ends_with('…') => block(reply.trim()),
        Some(last) if !start.contains(last.trim_end_matches('…')) => {
            block(&format!("{start}\n{last}"))
        }
        _ => block(&start),
    }
}
