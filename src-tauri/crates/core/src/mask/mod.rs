//! Hides what should not travel with a text that leaves ctxscope.
//!
//! A value is judged by how it `looks`, and by how `near` it stands to one of the `words` for a
//! secret. A few secrets have `shapes` of their own. A report also hides the `person`.
//!
//! A report, a question, a note and the answers of the hook and of recall are all [`Masked`], and
//! only a [`Mask`] makes that of a text that is not written in this program.

mod judge;
mod looks;
mod masked;
mod near;
mod person;
mod pieces;
mod shapes;
mod table;
mod words;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use aho_corasick::AhoCorasick;
use rayon::prelude::*;

pub use masked::{Masked, Own};
use person::Person;

use crate::text::{head, is_cjk};
use crate::transcript::{Category, ItemIndex, MOST_READ, Session};

const SECRET: &str = "[secret]";
const CHOSEN: &str = "[hidden]";
/// In bytes: a longer message is more than the answer to a question.
const LONGEST_ANSWER: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct Mask {
    /// The secrets that were found so far. They are hidden wherever they stand.
    known: BTreeSet<String>,
    finder: Option<AhoCorasick>,
    person: Option<Arc<Person>>,
    /// Further words that the user wants hidden.
    chosen: Option<regex::Regex>,
    /// The user asked for a report in which nothing else is.
    is_lifted: bool,
}

impl Mask {
    /// It knows the secrets that the user told anywhere in the session.
    pub fn of(session: &Session) -> Self {
        let told = |at: ItemIndex| {
            let text = session.words(at).text;
            let before = session.items[..at].iter().enumerate().rev();
            let reply = (before.take_while(|(_, item)| item.category != Category::User))
                .find(|(_, item)| item.category == Category::Reply && text.len() <= LONGEST_ANSWER);
            let answered = reply.map(|(reply, _)| near::answers(&session.words(reply).text, &text));
            let all =
                places(head(&text, MOST_READ)).into_iter().chain(answered.unwrap_or_default());
            all.map(|place| text[place].to_owned()).collect::<Vec<_>>()
        };
        let messages = (0..session.items.len())
            .into_par_iter()
            .filter(|at| session.items[*at].category == Category::User);
        Self::default().knowing(messages.flat_map_iter(told).collect())
    }

    pub fn lifted() -> Self {
        Self { is_lifted: true, ..Self::default() }
    }

    /// It also hides mail addresses, and the names of the users whom these folders belong to.
    pub fn hiding_owners(self, project: &str, home: &str) -> Self {
        Self { person: Some(Arc::new(Person::of(project, home))), ..self }
    }

    pub fn hiding_words(self, words: &[String]) -> Self {
        let mut words: Vec<&str> = words.iter().map(|word| word.trim()).collect();
        words.retain(|word| !word.is_empty());
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let any = words.into_iter().map(regex::escape).collect::<Vec<_>>().join("|");
        let mut pattern = regex::RegexBuilder::new(&any);
        pattern.case_insensitive(true).size_limit(usize::MAX);
        Self { chosen: pattern.build().ok().filter(|_| !any.is_empty()), ..self }
    }

    /// It also knows the secrets in these texts, each of which is read by itself.
    pub fn after_reading<T: AsRef<str> + Sync>(&self, texts: &[T]) -> Self {
        let values = texts.par_iter().map(AsRef::as_ref).flat_map_iter(|text| {
            places(text).into_iter().map(move |place| text[place].to_owned())
        });
        self.clone().knowing(values.collect())
    }

    fn knowing(mut self, values: Vec<String>) -> Self {
        let count = self.known.len();
        // A key of several lines may be quoted a line at a time.
        let lines = values.iter().flat_map(|value| value.lines()).map(str::trim);
        self.known.extend(lines.filter(|line| looks::is_distinctive(line)).map(String::from));
        if self.known.len() > count {
            self.finder = AhoCorasick::new(&self.known).ok();
        }
        self
    }

    /// One text that goes out alone.
    pub fn hide(&self, text: &str) -> Masked {
        self.after_reading(&[text]).hide_known(text)
    }

    /// Texts that go out together, one after the other.
    pub fn hide_all<T: AsRef<str> + Sync>(&self, texts: &[T]) -> Masked {
        let mask = self.after_reading(texts);
        texts.iter().map(|text| mask.hide_known(text.as_ref())).collect()
    }

    /// One of the texts that this mask has read.
    pub fn hide_known(&self, text: &str) -> Masked {
        let mut secrets = if self.is_lifted { Vec::new() } else { places(text) };
        let again = self.finder.iter().flat_map(|finder| finder.find_overlapping_iter(text));
        secrets.extend(again.map(|found| found.range()).filter(|place| {
            !self.is_lifted && (place.len() >= looks::DISTINCTIVE || stands_alone(text, place))
        }));
        let mut text = replaced(text, secrets, SECRET);
        if let Some(person) = &self.person {
            text = person.hide(&text);
        }
        if let Some(chosen) = &self.chosen {
            let places = chosen.find_iter(&text).map(|found| found.range());
            text = replaced(&text, places.filter(|at| stands_alone(&text, at)).collect(), CHOSEN);
        }
        Masked(text)
    }
}

/// A text that belongs to no session, such as a program's complaint.
pub(crate) fn alone(text: &str) -> Masked {
    Mask::default().hide(text)
}

/// The secrets that the text itself gives away.
fn places(text: &str) -> Vec<Range<usize>> {
    [shapes::places(text), near::places(text)].concat()
}

fn stands_alone(text: &str, place: &Range<usize>) -> bool {
    let joins = |c: char| c.is_alphanumeric() && !is_cjk(c);
    let own = &text[place.clone()];
    !(text[..place.start].ends_with(joins) && own.starts_with(joins)
        || text[place.end..].starts_with(joins) && own.ends_with(joins))
}

/// Places that overlap become one.
fn replaced(text: &str, mut places: Vec<Range<usize>>, by: &str) -> String {
    places.sort_by_key(|place| place.start);
    let (mut out, mut end) = (String::with_capacity(text.len()), 0);
    for place in places {
        if place.start >= end {
            out.extend([&text[end..place.start], by]);
        }
        end = end.max(place.end);
    }
    out + &text[end..]
}

fn compiled(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).expect("valid pattern")
}

#[cfg(test)]
mod tests;
