//! The question about a whole project's rules, and its answer.

use rayon::prelude::*;
use serde_json::Value;

use super::answer::Taken;
use super::form::Form;
use crate::fates::locate_among;
use crate::library::Library;
use crate::memory::Loads;
use crate::review_store::Claim;
use crate::rules::{FileLine, Found, FoundRule, Kept, Place, memory_of};
use crate::settings::Scope;
use crate::transcript::{Category, ItemIndex, Origin};
use crate::{Analysis, Masked, Result};

const INSTRUCTIONS: &str = include_str!("rules.txt");
const MOST_SESSIONS: usize = 20;
const MOST_RULES: usize = 40;
/// In bytes: of one message, of all messages, and of all files.
const LONGEST_MESSAGE: usize = 1500;
const FOR_MESSAGES: usize = 150_000;
const FOR_FILES: usize = 80_000;

/// The newest first. Only those of the same agent and provider, so that none reaches another.
fn recent(analysis: &Analysis) -> Result<Vec<Analysis>> {
    let (info, user) = (&analysis.session.info, &analysis.user);
    let mut others =
        Library::new(user).list_in(&Scope::Folder(info.project.clone()), &|_, _| {})?.sessions;
    others.retain(|other| other.agent == info.agent && other.id != info.id);
    others.truncate(MOST_SESSIONS - 1);
    let mut others: Vec<Analysis> =
        others.par_iter().filter_map(|other| Analysis::open(&other.key, user).ok()).collect();
    others.retain(|other| other.session.info.provider == info.provider);
    Ok([analysis.clone()].into_iter().chain(others).collect())
}

fn typed(analysis: &Analysis) -> Vec<ItemIndex> {
    let items = analysis.session.items.iter().enumerate();
    items
        .filter(|(_, item)| {
            item.category == Category::User
                && !matches!(item.origin, Origin::Answer | Origin::Briefing)
        })
        .map(|(at, _)| at)
        .collect()
}

/// The text, and whether something was left out for its length.
pub(super) fn question(analysis: &Analysis) -> Result<(Masked, bool)> {
    let (sessions, info) = (recent(analysis)?, &analysis.session.info);
    let said: Vec<Vec<String>> = sessions
        .iter()
        .map(|one| typed(one).into_iter().map(|at| one.session.words(at).text).collect())
        .collect();
    let mut files = memory_of(&analysis.user, &info.project, info.agent).files;
    files.retain(|file| file.is_instructions() && file.loads != Loads::Never);
    let texts: Vec<&String> =
        said.iter().flatten().chain(files.iter().map(|file| &file.text)).collect();
    let (mask, mut is_shortened) = (analysis.mask().after_reading(&texts), false);
    let mut entry = |heading: &str, text: &str, most: usize, room: &mut usize| {
        let text = mask.hide_known(text);
        let shown = crate::text::head(&text, most.min(*room));
        is_shortened |= shown.len() < text.len();
        *room -= shown.len();
        let quoted: String = shown.lines().map(|line| format!("> {line}\n")).collect();
        text.shaped(
            |_| if quoted.is_empty() { quoted } else { format!("\n## {heading}\n{quoted}") },
        )
    };
    let (mut room, mut messages) = (FOR_MESSAGES, Vec::new());
    for (back, texts) in said.iter().enumerate() {
        let heading = format!("The user, in session {}", said.len() - back);
        messages.extend(
            texts.iter().rev().map(|text| entry(&heading, text, LONGEST_MESSAGE, &mut room)),
        );
    }
    let mut room = FOR_FILES;
    let files: Masked = files
        .iter()
        .map(|file| entry(&format!("The file {:?}", file.label), &file.text, usize::MAX, &mut room))
        .collect();
    let text = Masked::fixed(INSTRUCTIONS)
        + Masked::fixed("\n# THE INSTRUCTION FILES\n")
        + files
        + Masked::fixed("\n# THE MESSAGES, the oldest first\n")
        + messages.into_iter().rev().collect();
    Ok((text, is_shortened))
}

pub(super) fn take(analysis: &Analysis, answer: &[u8]) -> Result<Taken> {
    let (form, info) = (Form::find(answer, "rules", INSTRUCTIONS)?, &analysis.session.info);
    let (sessions, memory) =
        (recent(analysis)?, memory_of(&analysis.user, &info.project, info.agent));
    let in_file = |words: &Value| FileLine::with(&memory, words.as_str()?).map(|line| line.text);
    let said = |quote: &str, one: &Analysis| {
        let claim = Claim {
            line: 0,
            quote: quote.into(),
            kind: String::new(),
            partial: false,
            why: String::new(),
        };
        let (found, _) = locate_among(one, typed(one), &claim)?;
        let (session, text) = (one.session.key.clone(), one.mask().hide(&found.text).into());
        Some(Place {
            session,
            index: found.item,
            time: one.session.items[found.item].time,
            text,
            is_command: false,
        })
    };
    let rule = |one: &Value| {
        let quotes = one["quotes"].as_array()?.iter().take(MOST_SESSIONS).filter_map(Value::as_str);
        let mut said: Vec<Place> =
            quotes.flat_map(|quote| sessions.iter().filter_map(|one| said(quote, one))).collect();
        said.sort_by_key(|place| place.time);
        (!said.is_empty()).then(|| FoundRule { said, against: in_file(&one["contradicts"]) })
    };
    let conflict = |one: &Value| {
        Some([in_file(&one["one"])?, in_file(&one["other"])?]).filter(|[one, other]| one != other)
    };
    let found = Found {
        time: jiff::Timestamp::now().as_millisecond(),
        rules: form.list("rules").iter().take(MOST_RULES).filter_map(rule).collect(),
        conflicts: form.list("conflicts").iter().take(MOST_RULES).filter_map(conflict).collect(),
    };
    if form.claims() > 0 && found.rules.is_empty() && found.conflicts.is_empty() {
        return Ok(Taken::AllThrownOut(form.claims()));
    }
    store(analysis, Some(found)).map(|()| Taken::Stored)
}

pub(super) fn store(analysis: &Analysis, found: Option<Found>) -> Result<()> {
    Kept::change(&analysis.user.places, &analysis.session.info.project, |kept| kept.found = found)
}
