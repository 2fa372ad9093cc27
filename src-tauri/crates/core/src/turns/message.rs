//! One message of the user's, cut into the parts that are looked for after a compaction.

use std::ops::Range;
use std::sync::Arc;

use super::limits::{Limit, limit};
use crate::Analysis;
use crate::analysis::Key;
use crate::language::{Cues, Form, Language, Term, flat, terms, typed_sentences};
use crate::text::head;
use crate::transcript::{Category, ItemIndex, Origin, Session, Words};

/// A message with more prose than this, in characters, is a document: a plan, a ticket, a report.
const MOST_TYPED: usize = 1500;
/// A paste counts as quoted if this many of its first bytes are.
const PASTE_COMPARED: usize = 4000;

pub(crate) struct UserMessage {
    pub item: ItemIndex,
    pub text: String,
    /// In order. Between them there is only spacing and markup.
    pub parts: Vec<Part>,
    pub is_document: bool,
}

pub(crate) struct Part {
    pub range: Range<usize>,
    pub role: Role,
    pub limit: Option<Limit>,
    pub is_table_row: bool,
    /// The question, heading, lead-in or list item that it stands under.
    pub parent: Option<usize>,
    pub flat: String,
    pub terms: Vec<Term>,
    pub cues: Cues,
    pub language: Language,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The assistant's, before the user's answer.
    Question,
    /// The assistant's too: what the option meant that the user picked.
    Meaning,
    Heading,
    /// Code or a log.
    Paste,
    /// Nothing but "yes", "thanks" or a bare command such as "/commit".
    Assent,
    Statement,
}

/// The user's messages among these items.
pub(crate) fn messages(
    analysis: &Analysis,
    items: impl IntoIterator<Item = ItemIndex>,
) -> Vec<Arc<UserMessage>> {
    use rayon::prelude::*;
    let session = &analysis.session;
    let own: Vec<ItemIndex> =
        items.into_iter().filter(|at| session.items[*at].category == Category::User).collect();
    (own.into_par_iter())
        .map(|item| analysis.cached(Key::Message(item), || UserMessage::read(session, item)))
        .filter(|message| !message.parts.is_empty())
        .collect()
}

impl UserMessage {
    fn read(session: &Session, item: ItemIndex) -> Self {
        let Words { text, asked } = session.words(item);
        let (mut cuts, mut start) = (Vec::new(), 0);
        for range in
            asked.iter().flat_map(|(question, meaning)| [question].into_iter().chain(meaning))
        {
            cuts.extend(cut(&text, start..range.start).chain([(range.clone(), None)]));
            start = range.end;
        }
        cuts.extend(cut(&text, start..text.len()));
        let prose = || cuts.iter().filter(|(_, form)| form.is_some_and(|form| form != Form::Code));
        let length: usize = prose().map(|(range, _)| text[range.clone()].chars().count()).sum();
        let is_plan = session.items[item].origin == Origin::Plan;
        let is_document = length > MOST_TYPED || is_plan;
        let sample: String = cuts
            .iter()
            .filter(|(_, form)| *form != Some(Form::Code))
            .take(40)
            .flat_map(|(range, _)| [&text[range.clone()], " "])
            .collect();
        let language = Language::of(&sample);
        let mut parts: Vec<Part> = Vec::with_capacity(cuts.len());
        let mut above: Vec<(Depth, usize)> = Vec::new();
        for (range, form) in cuts {
            let mut part = Part::new(&text, range, form, language);
            if asked.iter().any(|(_, meaning)| meaning.as_ref() == Some(&part.range)) {
                part.role = Role::Meaning;
            }
            // A step of a plan is about that piece of work, however it is worded.
            if is_plan || is_document && form != Some(Form::Prose) {
                part.limit = None;
            }
            let depth = depth(&text, &part.range, form);
            if let Some(depth) = depth {
                above.retain(|(outer, _)| *outer < depth);
            }
            part.parent = above.last().map(|(_, at)| *at);
            let leads_in = text[part.range.clone()].trim_end_matches('*').ends_with([':', '：']);
            above.extend(
                depth.filter(|depth| *depth != Depth::Paragraph || leads_in).zip(Some(parts.len())),
            );
            if part.role == Role::Assent
                && part.parent.is_some_and(|at| parts[at].role == Role::Question)
            {
                part.role = Role::Statement;
            }
            parts.push(part);
        }
        let mut message = Self { item, text, parts, is_document };
        if message.is_focus() {
            message.parts.iter_mut().for_each(|part| part.limit = None);
        }
        message
    }

    /// It asks for a compaction, so its orders are for that summary alone.
    pub fn is_focus(&self) -> bool {
        let command = self.text.split_whitespace().next();
        crate::agents::ALL.iter().any(|agent| command == Some(agent.habits().compact_command))
    }

    pub fn words(&self, at: usize) -> &str {
        &self.text[self.parts[at].range.clone()]
    }

    /// The assistant's question that a part answers.
    pub fn question(&self, at: usize) -> Option<&str> {
        let mut above = std::iter::successors(self.parts[at].parent, |at| self.parts[*at].parent);
        above.find(|at| self.parts[*at].role == Role::Question).map(|at| self.words(at))
    }

    /// A part as it can stand alone: an answer with its question.
    pub fn quote(&self, at: usize) -> String {
        match self.question(at) {
            Some(question) => format!("{question} → {}", self.words(at)),
            None => self.words(at).to_owned(),
        }
    }

    pub fn says_something(&self) -> bool {
        self.parts.iter().any(Part::says_something)
    }

    /// The places of the parts that pass a test.
    pub fn places(&self, test: impl Fn(&Part) -> bool) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(move |at| test(&self.parts[*at]))
    }
}

impl Part {
    /// `form` is None for the assistant's words.
    fn new(text: &str, range: Range<usize>, form: Option<Form>, message: Language) -> Self {
        let words = head(&text[range.clone()], PASTE_COMPARED);
        let is_paste = form == Some(Form::Code);
        let (cues, terms) = match is_paste {
            true => (Cues::default(), Vec::new()),
            // The client's mark on an option is no part of the choice.
            false => (Cues::of(words), terms(words.trim_end_matches("(Recommended)"))),
        };
        // A few words in Latin letters are too few to tell their language.
        let language = match (Language::of(words), message) {
            (Language::English, Language::OtherLatin)
            | (Language::OtherLatin, Language::English) => message,
            (own, _) => own,
        };
        let is_command = words.starts_with('/') && !words.contains(' ');
        let role = match form {
            None => Role::Question,
            Some(Form::Code) => Role::Paste,
            Some(Form::Heading) => Role::Heading,
            _ if cues.only_assent || is_command => Role::Assent,
            Some(Form::Prose | Form::ListItem | Form::TableRow | Form::Data) => Role::Statement,
        };
        let may_limit = role == Role::Statement && !terms.is_empty();
        let limit = may_limit.then(|| limit(words, cues, language)).flatten();
        let mut flat = flat(words);
        if words.len() < range.len() {
            flat.truncate(flat.trim_end().rfind(' ').map_or(0, |at| at + 1));
        }
        let is_table_row = form == Some(Form::TableRow);
        Self { range, role, limit, is_table_row, parent: None, flat, terms, cues, language }
    }

    pub fn says_something(&self) -> bool {
        self.role == Role::Statement
    }

    /// The user wrote it, and did not paste it.
    pub fn is_typed(&self) -> bool {
        matches!(self.role, Role::Statement | Role::Assent | Role::Heading)
    }

    pub fn is_rule(&self) -> bool {
        self.limit == Some(Limit::Standing)
    }
}

/// From the outside in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Question,
    Heading,
    Paragraph,
    Indented(usize),
}

/// None for a sentence that goes on in the line of another, and for a paste.
fn depth(text: &str, range: &Range<usize>, form: Option<Form>) -> Option<Depth> {
    let start = text.ceil_char_boundary(range.start.saturating_sub(40));
    let before = text[start..range.start].rsplit('\n').next().unwrap_or_default();
    match form {
        None => Some(Depth::Question),
        Some(Form::Heading) => Some(Depth::Heading),
        Some(Form::Prose | Form::Data) => Some(Depth::Paragraph),
        Some(Form::Code) => None,
        _ if before.contains(char::is_alphabetic) => None,
        Some(Form::ListItem | Form::TableRow) => {
            Some(Depth::Indented(before.len() - before.trim_start().len()))
        }
    }
}

fn cut(text: &str, within: Range<usize>) -> impl Iterator<Item = (Range<usize>, Option<Form>)> {
    let start = within.start;
    let all = typed_sentences(&text[within]).into_iter();
    all.map(move |one| (start + one.range.start..start + one.range.end, Some(one.form)))
}
