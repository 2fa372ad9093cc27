//! One message of the user's, cut into the parts that are looked for after a compaction.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Analysis;
use crate::analysis::About;
use crate::language::{Cue, Cues, Form, Language, Sentence, Term, flat, sentences, terms};
use crate::text::{head, is_cjk};
use crate::transcript::{Category, ItemIndex, Origin, Session, Words};

/// A message with more prose than this, in characters, is a document: a plan, a ticket, a report.
const MOST_TYPED: usize = 1500;
/// Of more sentences than this, those in the middle count as one paste.
const MOST_SENTENCES: usize = 2000;
/// This many lines of data in a row are a paste.
const PASTE_LINES: usize = 3;
/// So many lines that differ only in their numbers are a log, unless they give orders.
const REPEATS: usize = 4;
/// A paste counts as quoted if this many of its first bytes are.
const PASTE_COMPARED: usize = 4000;

pub(crate) struct Said {
    pub item: ItemIndex,
    pub text: String,
    /// In order. Between them there is only spacing and markup.
    pub parts: Vec<Part>,
    pub is_document: bool,
}

pub(crate) struct Part {
    pub range: Range<usize>,
    pub role: Role,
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
    /// Says nothing by itself: "yes", "thanks", "/commit".
    Slight,
    Statement,
    /// Clearly meant to hold from then on.
    Rule,
}

/// The user's messages among these items.
pub(crate) fn messages(
    analysis: &Analysis,
    items: impl IntoIterator<Item = ItemIndex>,
) -> Vec<Arc<Said>> {
    use rayon::prelude::*;
    let session = &analysis.session;
    let own: Vec<ItemIndex> =
        items.into_iter().filter(|at| session.items[*at].category == Category::User).collect();
    (own.into_par_iter())
        .map(|item| analysis.cached(About::Item(item), || Said::read(session, item)))
        .filter(|said| !said.parts.is_empty())
        .collect()
}

impl Said {
    fn read(session: &Session, item: ItemIndex) -> Self {
        let Words { text, asked } = session.words(item);
        let (mut cuts, mut start) = (Vec::new(), 0);
        for range in
            asked.iter().flat_map(|(question, meaning)| [question].into_iter().chain(meaning))
        {
            cuts.extend(cut(&text, start..range.start).into_iter().chain([(range.clone(), None)]));
            start = range.end;
        }
        cuts.extend(cut(&text, start..text.len()));
        let prose = || cuts.iter().filter(|(_, form)| form.is_some_and(|form| form != Form::Code));
        let length: usize = prose().map(|(range, _)| text[range.clone()].chars().count()).sum();
        let is_document = length > MOST_TYPED || session.items[item].origin == Origin::Plan;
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
            let depth = depth(&text, &part.range, form);
            if let Some(depth) = depth {
                above.retain(|(outer, _)| *outer < depth);
            }
            part.parent = above.last().map(|(_, at)| *at);
            let leads_in = text[part.range.clone()].trim_end_matches('*').ends_with([':', '：']);
            above.extend(
                depth.filter(|depth| *depth != Depth::Paragraph || leads_in).zip(Some(parts.len())),
            );
            if part.role == Role::Slight
                && part.parent.is_some_and(|at| parts[at].role == Role::Question)
            {
                part.role = Role::Statement;
            }
            parts.push(part);
        }
        let mut said = Self { item, text, parts, is_document };
        if said.is_focus() {
            let rules = said.parts.iter_mut().filter(|part| part.role == Role::Rule);
            rules.for_each(|part| part.role = Role::Statement);
        }
        said
    }

    /// It asks for a compaction, so its orders are for that summary alone.
    pub fn is_focus(&self) -> bool {
        let command = self.text.split_whitespace().next();
        crate::agents::ALL.iter().any(|agent| command == Some(agent.habits().compact_command))
    }

    pub fn words(&self, part: &Part) -> &str {
        &self.text[part.range.clone()]
    }

    /// The question that a part answers.
    pub fn question(&self, part: &Part) -> Option<&Part> {
        let mut above = std::iter::successors(part.parent, |at| self.parts[*at].parent);
        above.find_map(|at| Some(&self.parts[at]).filter(|part| part.role == Role::Question))
    }

    /// A part as it can stand alone: an answer with its question.
    pub fn quote(&self, part: &Part) -> String {
        match self.question(part) {
            Some(question) => format!("{} → {}", self.words(question), self.words(part)),
            None => self.words(part).to_owned(),
        }
    }

    pub fn says_something(&self) -> bool {
        self.parts.iter().any(Part::says_something)
    }

    /// A message of nothing but "yes" has a fate too. Beside real words, a "yes" has none.
    pub fn compares(&self, part: &Part, says_something: bool) -> bool {
        match part.role {
            Role::Question | Role::Meaning => false,
            Role::Heading | Role::Slight => !says_something,
            Role::Paste | Role::Statement | Role::Rule => true,
        }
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
        let is_bare = terms.len() < 2 && words.split(' ').count() < 5 && !words.contains(is_cjk);
        let role = match form {
            None => Role::Question,
            Some(Form::Code) => Role::Paste,
            Some(Form::Heading) => Role::Heading,
            _ if cues.only_assent || is_command => Role::Slight,
            _ if super::rules::is_standing(words, cues, language) && !terms.is_empty() => {
                Role::Rule
            }
            Some(Form::Prose) if is_bare && !cues.has(Cue::Denial) && !cues.has(Cue::Rule) => {
                Role::Slight
            }
            _ => Role::Statement,
        };
        let mut flat = flat(words);
        if words.len() < range.len() {
            flat.truncate(flat.trim_end().rfind(' ').map_or(0, |at| at + 1));
        }
        let is_table_row = form == Some(Form::TableRow);
        Self { range, role, is_table_row, parent: None, flat, terms, cues, language }
    }

    pub fn says_something(&self) -> bool {
        matches!(self.role, Role::Statement | Role::Rule)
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
        _ => Some(Depth::Indented(before.len() - before.trim_start().len())),
    }
}

/// The sentences of a stretch of text, with each paste as one.
fn cut(text: &str, within: Range<usize>) -> Vec<(Range<usize>, Option<Form>)> {
    let text = &text[within.clone()];
    let mut all = sentences(text);
    mark_repeats(text, &mut all);
    let same_paragraph =
        |a: &Sentence, b: &Sentence| text[a.range.end..b.range.start].matches('\n').count() < 2;
    for paragraph in all.chunk_by_mut(same_paragraph) {
        // A log has lines that read like prose.
        let is_pasted = |sentence: &Sentence| matches!(sentence.form, Form::Code | Form::Data);
        let pasted = paragraph.iter().filter(|sentence| is_pasted(sentence)).count();
        let ends = paragraph.iter().position(is_pasted).zip(paragraph.iter().rposition(is_pasted));
        if let Some((first, last)) =
            ends.filter(|(first, last)| pasted >= PASTE_LINES && pasted * 3 > last - first)
        {
            for sentence in &mut paragraph[first..=last] {
                if !Cues::of(&text[sentence.range.clone()]).opens_with(Cue::Standing) {
                    sentence.form = Form::Code;
                }
            }
        }
    }
    let prose: Vec<&mut Sentence> =
        all.iter_mut().filter(|sentence| sentence.form != Form::Code).collect();
    let surplus = prose.len().saturating_sub(MOST_SENTENCES);
    for sentence in prose.into_iter().skip(MOST_SENTENCES / 2).take(surplus) {
        sentence.form = Form::Code;
    }
    (all.chunk_by(|a, b| a.form == Form::Code && b.form == Form::Code))
        .map(|run| {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            (within.start + first.range.start..within.start + last.range.end, Some(first.form))
        })
        .collect()
}

fn mark_repeats(text: &str, all: &mut [Sentence]) {
    let mut alike: FxHashMap<String, Vec<&mut Sentence>> = FxHashMap::default();
    let is_line = |Sentence { range, form, .. }: &Sentence| {
        *form == Form::Prose
            && text[..range.start].chars().next_back().is_none_or(|before| before == '\n')
            && text[range.end..].chars().next().is_none_or(|after| "\r\n".contains(after))
    };
    for sentence in all.iter_mut().filter(|sentence| is_line(sentence)) {
        let shape = text[sentence.range.clone()].replace(|c: char| c.is_ascii_digit(), "");
        if shape.len() < sentence.range.len() {
            alike.entry(shape).or_default().push(sentence);
        }
    }
    let is_order = |line: &Sentence| {
        let cues = Cues::of(&text[line.range.clone()]);
        cues.opens_with(Cue::Standing) || cues.opens_with(Cue::Prohibition)
    };
    let repeats = alike.into_values().filter(|lines| lines.len() >= REPEATS && !is_order(lines[0]));
    repeats.flatten().for_each(|sentence| sentence.form = Form::Code);
}
