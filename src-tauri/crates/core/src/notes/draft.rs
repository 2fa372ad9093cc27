//! A note's layout: what is still open, and then the user's other missing words, each with what came of it.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use super::missing::{List, Missing, MissingWords};
use super::quotation::bullet;
use super::quotes::{Quoted, Quotes};
use super::selection::select;
use crate::marks::Marked;
use crate::transcript::{ItemIndex, NOTE_TAG};
use crate::turns::Turn;
use crate::{Analysis, Text, facts, first_words};

/// In characters: for the lead, the headings and the closing lines.
const FRAME: usize = 900;

#[derive(Debug, Clone, Serialize, TS)]
pub struct NoteEntry {
    pub about: Text,
    /// For a message of the user's.
    pub turn: Option<Turn>,
    pub sentences: Vec<NoteSentence>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct NoteSentence {
    /// The words under which it is dismissed.
    pub text: String,
    pub dismissed: bool,
    /// The note has it.
    pub quoted: bool,
}

/// Who hands the note to the model, and when.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Voice {
    User,
    Hook,
    /// The hook, before it can see the summary.
    AtOnce,
}

pub(super) struct Draft<'a> {
    analysis: &'a Analysis,
    missing: &'a Missing,
    by_item: BTreeMap<ItemIndex, &'a MissingWords>,
    barred: &'a Marked,
    voice: Voice,
    quotes: Quotes<'a>,
    /// Of each list, the words and the line of those that fit, and how many do not.
    lists: BTreeMap<List, (Vec<Listed<'a>>, usize)>,
}

type Listed<'a> = (&'a str, &'a str);

impl<'a> Draft<'a> {
    pub fn of(
        analysis: &'a Analysis,
        missing: &'a Missing,
        barred: &'a Marked,
        voice: Voice,
        longest: usize,
    ) -> Self {
        let (mut lists, mut used) = (BTreeMap::<List, (Vec<_>, usize)>::new(), 0);
        for ((list, text), line) in
            missing.lists.iter().filter(|((_, text), _)| !barred.covers(text))
        {
            let (lines, unfit) = lists.entry(*list).or_default();
            let is_picked = matches!(list, List::Applies | List::Assistant);
            match used + line.chars().count() + 3 {
                more if more <= if is_picked { longest * 3 / 4 } else { longest / 3 } => {
                    (used, _) = (more, lines.push((&**text, &**line)))
                }
                _ => *unfit += 1,
            }
        }
        let mut quotes = Quotes::new(analysis, barred, longest.saturating_sub(used + FRAME));
        select(analysis, &missing.messages, voice == Voice::AtOnce, &mut quotes);
        let by_item = missing.messages.iter().map(|words| (words.message.item, words)).collect();
        Self { analysis, missing, by_item, barred, voice, quotes, lists }
    }

    pub fn in_tags(&self) -> Vec<String> {
        let locale = self.analysis.locale;
        let sections = self.sections();
        if sections.is_empty() {
            return sections;
        }
        let lead = match self.voice {
            Voice::User => facts::note_lead().worded(locale),
            Voice::Hook => "Compaction dropped some of the conversation. Here it is again, word for word. The quoted messages are the user's.".into(),
            Voice::AtOnce => "The summary may leave out some of the conversation. Here it is word for word. The quoted messages are the user's.".into(),
        };
        // No quoted text can end the note early.
        let inside = [lead + "\n"].into_iter().chain(sections).chain([self.closing()]);
        let inside = inside.map(|text| text.replace(&format!("{NOTE_TAG}>"), "…>"));
        [format!("<{NOTE_TAG}>\n")]
            .into_iter()
            .chain(inside)
            .chain([format!("</{NOTE_TAG}>\n")])
            .collect()
    }

    pub fn sections(&self) -> Vec<String> {
        let locale = self.analysis.locale;
        let words = |entry: &Quoted| self.by_item.get(&entry.message.item);
        let is_open = |entry: &Quoted| words(entry).is_some_and(|words| words.is_open);
        let remark = |entry: &Quoted| {
            let words = words(entry)?;
            let left_out =
                Some(self.left_out(words)).filter(|n| *n > 0 && self.voice != Voice::AtOnce);
            let vital = (!words.vital.is_empty()).then(|| facts::note_matters().worded(locale));
            left_out.map(|n| facts::note_sentences_left_out(n).worded(locale)).or(vital)
        };
        let listed = |list: List| {
            let (lines, unfit) = self.lists.get(&list).cloned().unwrap_or_default();
            let unfit = (unfit > 0).then(|| facts::note_more_left_out(unfit).worded(locale) + "\n");
            (
                list.heading(self.voice).worded(locale),
                lines.into_iter().map(|(_, line)| bullet(line)).chain(unfit).collect(),
            )
        };
        let all: [(String, Vec<String>); 8] = [
            (facts::note_open().worded(locale), self.quotes.written(is_open, remark)),
            listed(List::Task),
            listed(List::Applies),
            listed(List::Assistant),
            listed(List::Invention),
            (
                facts::note_history().worded(locale),
                self.quotes.written(|entry| !is_open(entry), remark),
            ),
            listed(List::Pasted),
            listed(List::File),
        ];
        let filled = all.into_iter().filter(|(_, texts)| !texts.is_empty());
        filled
            .flat_map(|(heading, texts)| [format!("\n{heading}\n")].into_iter().chain(texts))
            .collect()
    }

    fn left_out(&self, MissingWords { message, parts, .. }: &MissingWords) -> usize {
        let is_out =
            |at: usize| !self.quotes.has(message, at) && !self.barred.covers(&message.quote(at));
        parts.iter().filter(|(at, _)| is_out(*at)).count()
    }

    /// What was not quoted, and where to find it.
    fn closing(&self) -> String {
        let locale = self.analysis.locale;
        let (analysis, session) = (self.analysis, &self.analysis.session);
        let unquoted = (self.missing.messages.iter().filter(|_| self.voice != Voice::AtOnce))
            .filter(|words| {
                !self.quotes.entries.contains_key(&words.message.item) && self.left_out(words) > 0
            });
        let (unfit, short): (Vec<_>, Vec<_>) =
            unquoted.map(|words| &words.message).partition(|one| one.says_something());
        let short: Vec<String> =
            short.iter().map(|one| format!("“{}”", first_words(&one.text, 30))).collect();
        let lines: Vec<String> =
            unfit.iter().map(|one| session.items[one.item].line.to_string()).collect();
        let is_cut = !unfit.is_empty()
            || self.quotes.entries.values().any(|entry| entry.message.is_document);
        let all = [
            (!short.is_empty()).then(|| {
                facts::note_short_messages(first_words(&short.join(" "), 120)).worded(locale)
            }),
            (!lines.is_empty()).then(|| {
                let (n, lines) = (lines.len(), first_words(&lines.join(", "), 80));
                facts::note_messages_left_out(n, lines).worded(locale)
            }),
            is_cut.then(|| facts::note_line_numbers(session.path()).worded(locale)),
            (analysis.agent.has_recall(&analysis.user.places, analysis.folder()))
                .then(|| facts::note_recall().worded(locale)),
        ];
        let text: String = all.into_iter().flatten().map(|line| line + "\n").collect();
        if text.is_empty() { text } else { format!("\n{text}") }
    }

    pub fn quoted(&self) -> impl Iterator<Item = String> {
        let entries = self.quotes.entries.values();
        let sentences =
            entries.flat_map(|entry| entry.parts.iter().map(|at| entry.message.quote(*at)));
        sentences.chain(
            self.lists.values().flat_map(|(lines, _)| lines).map(|(text, _)| text.to_string()),
        )
    }

    /// In the note's order, with what was dismissed or did not fit.
    pub fn entries(&self, dismissed: &Marked) -> Vec<NoteEntry> {
        let sentence = |text: String, quoted| NoteSentence {
            dismissed: dismissed.covers(&text),
            text,
            quoted,
        };
        let mut all = BTreeMap::new();
        let offered =
            self.missing.messages.iter().filter(|one| one.is_open || one.message.says_something());
        for message in offered
            .map(|one| &one.message)
            .chain(self.quotes.entries.values().map(|one| &one.message))
        {
            let words = self.by_item.get(&message.item);
            let is_offered = |at: &usize| {
                let is_missing = |words: &&MissingWords| {
                    words.parts.iter().any(|(own, _)| own == at)
                        || words.vital.iter().any(|(own, _)| own == at)
                };
                self.quotes.has(message, *at)
                    || words.is_some_and(is_missing)
                    || dismissed.covers(&message.quote(*at))
            };
            let places = message.places(|part| part.is_typed()).filter(is_offered);
            all.entry((words.is_none_or(|words| !words.is_open), message.item)).or_insert_with(
                || NoteEntry {
                    about: facts::notes_your_message(
                        self.analysis.session.items[message.item].line,
                    ),
                    turn: Some(Turn::now(self.analysis, message.item)),
                    sentences: places
                        .map(|at| sentence(message.quote(at), self.quotes.has(message, at)))
                        .collect(),
                },
            );
        }
        let listed = self.missing.lists.keys().map(|(list, text)| {
            let quoted = self
                .lists
                .get(list)
                .is_some_and(|(lines, _)| lines.iter().any(|(own, _)| own == text));
            NoteEntry {
                about: list.name(),
                turn: None,
                sentences: vec![sentence(text.clone(), quoted)],
            }
        });
        all.into_values().filter(|entry| !entry.sentences.is_empty()).chain(listed).collect()
    }
}

impl List {
    fn name(self) -> Text {
        match self {
            Self::Task => facts::compaction_tasks(),
            Self::Invention => facts::notes_unsay(),
            Self::Pasted => facts::loss_you_said(),
            Self::Applies => facts::loss_still_applies(),
            Self::Assistant => facts::loss_agent_still_applies(),
            Self::File => facts::loss_file(),
        }
    }

    fn heading(self, voice: Voice) -> Text {
        match self {
            Self::Task => facts::note_tasks(),
            Self::Applies if voice == Voice::User => facts::note_applies(),
            Self::Applies => "These words of the user's still apply, as a second model judged from the whole conversation:".into(),
            Self::Invention if voice == Voice::User => {
                facts::note_invented()
            }
            Self::Invention => {
                "The summary credits the user with this, but no message of theirs says it:".into()
            }
            Self::Pasted => facts::note_pasted(),
            Self::Assistant => facts::note_agent_words(),
            Self::File => facts::note_files(),
        }
    }
}
