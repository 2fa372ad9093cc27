//! The notes that are asked for: by the user, by the hook at each of its steps, and for a summary.

use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::draft::{Draft, NoteEntry, Voice};
use super::missing::{List, Missing, MissingWords, Scope};
use super::quotation::bullet;
use crate::fates::{Brief, Kind, Matter};
use crate::language::flat;
use crate::marks::Marked;
use crate::turns::{Changes, dismissed, with_later};
use crate::{Analysis, Masked, Result, facts};

/// In characters: about one file read.
const LONGEST: usize = 9300;

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Note {
    /// Empty if there is nothing to say.
    pub text: Masked,
    pub tokens: u32,
    /// All that it could hold.
    pub entries: Vec<NoteEntry>,
}

/// How long one of the hook's answers may be.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub tokens: u32,
    pub characters: usize,
}

/// What that compaction took, counting from 0. With none, all that is missing now.
pub fn note(analysis: &Analysis, compaction: Option<usize>) -> Result<Note> {
    let (missing, barred) = (missing(analysis, compaction)?, dismissed(analysis));
    let draft = Draft::of(analysis, &missing, &barred, Voice::User, LONGEST);
    Ok(Note { entries: draft.entries(&barred), ..Note::of(analysis, &draft.in_tags()) })
}

/// The missing standing rules, as lines for a memory file.
pub fn memory_lines(analysis: &Analysis, compaction: Option<usize>) -> Result<Note> {
    let locale = analysis.locale;
    let (missing, index) =
        (missing(analysis, compaction)?, compaction.unwrap_or(analysis.session.compactions.len()));
    let picked = Brief::latest(analysis, index).into_iter().flat_map(|brief| brief.entries);
    let picked = picked.filter(|one| {
        one.kind == Matter::Rule && missing.lists.contains_key(&(List::Applies, one.text.clone()))
    });
    let all = picked
        .map(|one| with_later(&one.text, &one.later).worded(locale))
        .chain(rules(analysis, &missing));
    Ok(Note::of(analysis, &all.map(|rule| bullet(&rule)).collect::<Vec<_>>()))
}

/// What a compaction now should keep: the pins, what the last brief picked, the standing rules that
/// no brief has seen, and the open tasks.
pub(crate) fn worth_keeping(analysis: &Analysis) -> Vec<String> {
    let locale = analysis.locale;
    let (missing, barred) = (Missing::of(analysis, Scope::UnderWay), dismissed(analysis));
    let pins = analysis.user.marks.pins(&analysis.session.info.project).iter().cloned();
    let listed = missing.lists.iter().filter(|((_, text), _)| !barred.covers(text));
    let picked = Brief::latest(analysis, analysis.session.compactions.len())
        .into_iter()
        .flat_map(|brief| brief.entries);
    let picked = picked.filter(|one| !one.dismissed).map(|one| match one.by_user {
        true => with_later(&one.text, &one.later).worded(locale),
        false => facts::note_own_words(&one.text).worded(locale),
    });
    let tasks = listed.filter(|((list, _), _)| *list == List::Task).map(|(_, line)| line.clone());
    let mut seen = FxHashSet::default();
    pins.chain(picked)
        .chain(rules(analysis, &missing))
        .chain(tasks)
        .filter(|text| seen.insert(flat(text)))
        .collect()
}

fn rules(analysis: &Analysis, missing: &Missing) -> impl Iterator<Item = String> {
    let locale = analysis.locale;
    let (changes, barred) = (Changes::of(analysis), dismissed(analysis));
    let mut rules = Vec::new();
    for MissingWords { message, parts, vital, .. } in &missing.messages {
        let is_rule = |at: &usize| {
            vital.contains(&(*at, Kind::Rule))
                || message.parts[*at].is_rule() && parts.iter().any(|(own, _)| own == at)
        };
        let places = (0..message.parts.len())
            .filter(is_rule)
            .filter(|at| !barred.covers(&message.quote(*at)));
        rules.extend(places.map(|at| {
            with_later(message.words(at), &changes.words(analysis, message, at)).worded(locale)
        }));
    }
    rules.into_iter()
}

fn missing(analysis: &Analysis, compaction: Option<usize>) -> Result<Missing> {
    compaction.map(|index| analysis.compaction(index)).transpose()?;
    Ok(Missing::of(analysis, compaction.map_or(Scope::Now, Scope::Compaction)))
}

impl Note {
    pub(super) fn of(analysis: &Analysis, texts: &[String]) -> Self {
        let text = analysis.mask().hide_all(texts);
        Self { tokens: analysis.tokenizer().estimate(&text), text, entries: Vec::new() }
    }
}

/// For the first request after a compaction: open turns and tasks, and the sentences that set a limit.
/// Also gives the sentences that it quotes. Those `given` go out in another way.
pub(crate) fn at_once(analysis: &Analysis, given: &Marked, room: Room) -> (Masked, Vec<String>) {
    for_hook(analysis, Scope::UnderWay, given, room)
}

/// For the first step after the summary is on disk.
pub(crate) fn what_is_lacking(
    analysis: &Analysis,
    given: &Marked,
    room: Room,
) -> (Masked, Vec<String>) {
    for_hook(analysis, Scope::Now, given, room)
}

/// The same as `at_once`, for whoever writes the summary.
pub(crate) fn for_summary(analysis: &Analysis, given: &Marked, characters: usize) -> Masked {
    let (missing, barred) =
        (Missing::of(analysis, Scope::UnderWay), dismissed(analysis).and(given));
    analysis
        .mask()
        .hide_all(&Draft::of(analysis, &missing, &barred, Voice::AtOnce, characters).sections())
}

fn for_hook(
    analysis: &Analysis,
    scope: Scope,
    given: &Marked,
    room: Room,
) -> (Masked, Vec<String>) {
    let (mut missing, barred) = (Missing::of(analysis, scope), dismissed(analysis));
    for MissingWords { message, parts, vital, .. } in &mut missing.messages {
        parts.retain(|(at, _)| !given.covers(&message.quote(*at)));
        vital.retain(|(at, _)| !given.covers(&message.quote(*at)));
    }
    missing.messages.retain(|one| !one.parts.is_empty() || !one.vital.is_empty());
    missing.lists.retain(|(_, text), _| !given.covers(text));
    let voice = if scope == Scope::Now { Voice::Hook } else { Voice::AtOnce };
    // How many characters make a token depends on the language, so it takes a few tries.
    let mut characters = room.characters.min(room.tokens as usize * 4);
    for _ in 0..6 {
        let draft = Draft::of(analysis, &missing, &barred, voice, characters);
        let Note { text, tokens, .. } = Note::of(analysis, &draft.in_tags());
        if tokens <= room.tokens && text.chars().count() <= room.characters {
            return (text, draft.quoted().collect());
        }
        characters = characters * room.tokens.min(tokens) as usize / tokens as usize * 19 / 20;
    }
    Default::default()
}
