//! Finds the phrases of the language tables in a text.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::FxHashSet;

use crate::text::is_cjk;

const TABLES: [&str; 7] = [
    include_str!("tables/en.txt"),
    include_str!("tables/ru.txt"),
    include_str!("tables/uk.txt"),
    include_str!("tables/ja.txt"),
    include_str!("tables/zh.txt"),
    include_str!("tables/ko.txt"),
    include_str!("tables/other.txt"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cue {
    /// Anything that can carry a "no", for checking that one survived.
    Negation,
    /// A plain "not".
    Denial,
    Prohibition,
    /// Tells how something should be.
    Rule,
    /// A rule that is meant to outlast the present task.
    Standing,
    /// Said for the moment only, or no order at all.
    Passing,
    /// May stand before a sentence's real opening: "please", "also".
    Filler,
    Condition,
    Reason,
    Request,
    /// Wraps up the work at hand: a commit, a changelog, a hand-over.
    Closing,
    /// Opens a lasting fact about the project.
    Fact,
    /// About the user, whatever the project.
    Personal,
    /// How a summary tells finished work from open work.
    Done,
    Open,
    Correction,
    /// Marks a correction wherever it stands in a message.
    Complaint,
    /// May take back or change what was said before.
    Change,
    /// Sets a limit, wherever it stands in a sentence.
    Limit,
    /// Forbids all edits, as people do while they only want to talk.
    HandsOff,
    /// Stands between what is wanted and what is not: "instead of".
    Contrast,
    /// Tells that something was asked, and not settled.
    Asked,
    /// No sentence ends with it: "the", "without".
    Dangling,
    Assent,
    User,
    Said,
    Approved,
    /// As strong as `Approved`, where it is about a lasting action.
    Confirmed,
    /// Opens an answer that is a no.
    Refusal,
    /// Keeps something for the user to decide: "ask before", "until I".
    Hold,
    /// Names no particular thing: "anything", "the changes".
    Vague,
    // The words for the lasting actions.
    Committing,
    Pushing,
    Merging,
    Releasing,
    Publishing,
    Sending,
    Deleting,
    Resetting,
    Migrating,
    /// A common word of a language in Latin letters that has no table.
    Foreign,
}

/// The cues in a text.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Cues {
    anywhere: u64,
    opening: u64,
    /// The text is nothing but "yes", "thanks" and the like.
    pub only_assent: bool,
}

struct Phrase {
    cue: Cue,
    whole_start: bool,
    whole_end: bool,
}

fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines =
        TABLES.iter().flat_map(|table| table.lines()).filter_map(|line| line.split_once(": "));
    lines.flat_map(|(name, phrases)| phrases.split('|').map(move |phrase| (name, phrase)))
}

pub(super) static STOP_WORDS: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| entries().filter(|(name, _)| *name == "stop").map(|(_, word)| word).collect());

static PHRASES: LazyLock<(AhoCorasick, Vec<Phrase>)> = LazyLock::new(|| {
    let (patterns, phrases): (Vec<&str>, Vec<Phrase>) = (entries()
        .filter(|(name, _)| *name != "stop"))
    .map(|(name, phrase)| {
        let cue = serde_json::from_value(name.into()).expect("the tables name only known cues");
        let spaced = !phrase.chars().any(is_cjk);
        (
            phrase.trim_end_matches('*'),
            Phrase { cue, whole_start: spaced, whole_end: spaced && !phrase.ends_with('*') },
        )
    })
    .unzip();
    let mut builder = AhoCorasick::builder();
    let finder = builder.kind(Some(AhoCorasickKind::ContiguousNFA)).build(patterns);
    (finder.expect("the tables are small"), phrases)
});

pub(crate) fn lower_case(text: &str) -> String {
    text.to_lowercase().replace(['’', 'ʼ'], "'")
}

/// Each cue's places in a text that is in lower case.
fn places(text: &str) -> impl Iterator<Item = (Range<usize>, Cue)> {
    let (finder, phrases) = &*PHRASES;
    let in_word =
        |c: char| c.is_alphanumeric() && !is_cjk(c) || matches!(c, '_' | '\'' | '-' | '`' | '/');
    finder.find_overlapping_iter(text).filter_map(move |found| {
        let phrase = &phrases[found.pattern()];
        let is_cut = phrase.whole_start && text[..found.start()].ends_with(in_word)
            || phrase.whole_end && text[found.end()..].starts_with(in_word);
        (!is_cut).then(|| (found.range(), phrase.cue))
    })
}

impl Cue {
    /// Each cue's places in a text that is in lower case.
    pub fn all_in(text: &str) -> Vec<(Range<usize>, Self)> {
        places(text).collect()
    }

    /// What stands before and after its first place in a text, in lower case.
    pub fn split(self, text: &str) -> Option<(String, String)> {
        let text = lower_case(text);
        let (range, _) = places(&text).find(|(_, cue)| *cue == self)?;
        Some((text[..range.start].into(), text[range.end..].into()))
    }
}

impl Cues {
    pub fn of(text: &str) -> Self {
        let text = lower_case(text);
        let word_from = |at: usize| text[at..].find(char::is_alphanumeric).map(|found| at + found);
        let mut found: Vec<(Range<usize>, Cue)> = places(&text).collect();
        found.sort_by_key(|(range, cue)| (range.start, *cue == Cue::Filler));
        let mut cues = Self::default();
        let (mut opening, mut unassented) = (word_from(0), word_from(0));
        for (range, cue) in found {
            cues.anywhere |= 1 << cue as u32;
            if Some(range.start) == opening {
                cues.opening |= 1 << cue as u32;
                opening = if cue == Cue::Filler { word_from(range.end) } else { opening };
            }
            if cue == Cue::Assent && unassented.is_some_and(|at| range.contains(&at)) {
                unassented = word_from(range.end);
            }
        }
        cues.only_assent = unassented.is_none();
        cues
    }

    pub fn has(self, cue: Cue) -> bool {
        self.anywhere & 1 << cue as u32 != 0
    }

    pub fn opens_with(self, cue: Cue) -> bool {
        self.opening & 1 << cue as u32 != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_match_words_stems_and_unspaced_text() {
        assert!(Cues::of("**Don’t** push").opens_with(Cue::Prohibition));
        assert!(Cues::of("Oh, and please never push").opens_with(Cue::Standing));
        assert!(!Cues::of("nevertheless, `--no-verify`").has(Cue::Negation));
        assert!(Cues::of("Это запрещено").has(Cue::Prohibition));
        assert!(Cues::of("mainには絶対にpushしないで").has(Cue::Standing));
    }

    #[test]
    fn assent_is_told_from_assent_with_more() {
        assert!(Cues::of("Yes, please. Go ahead!").only_assent);
        assert!(!Cues::of("Yes, but keep the table").only_assent);
    }
}
