//! The values that stand near a word for a secret. It knows no syntax: it reads on from the word,
//! and goes by the signs and the small words on the way.

use std::ops::Range;

use super::judge::Tie;
use super::looks::{self, Looks};
use super::pieces::{Piece, pieces};
use super::table::column;
use super::words::{self, Announces, Word};
use crate::text::head;

/// How far a value may stand from its word: in words, and in bytes.
const REACH: usize = 7;
const REACH_BYTES: usize = 2000;

pub(super) fn places(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut heading_end) = (Vec::new(), 0);
    // In `/etc/passwd` the word is a file's name.
    for word in words::find(text).iter().filter(|word| !text[..word.place.start].ends_with("etc/"))
    {
        if let Some((cells, end)) =
            (word.place.start >= heading_end).then(|| column(text, word)).flatten()
        {
            heading_end = end;
            found.extend(cells);
        } else {
            found
                .extend(Name::around(text, word).value(text).into_iter().chain(before(text, word)));
        }
    }
    found
}

/// The secrets in a short message, if the reply before it ended by asking for one.
pub(super) fn answers(reply: &str, answer: &str) -> Vec<Range<usize>> {
    let end = &reply[reply.ceil_char_boundary(reply.len().saturating_sub(250))..];
    let Some(announces) = words::find(end).iter().map(|word| word.announces).max() else {
        return Vec::new();
    };
    let all: Vec<Piece> = pieces(answer, 0).collect();
    let is_short = all.len() == 1
        || (2..=3).contains(&all.len()) && words::is_telling(all[all.len() - 2].text);
    let is_it = |piece: &&Piece| match piece.looks() {
        // "Continue" answers many a question.
        Looks::Words => {
            announces == Announces::Password
                && is_short
                && piece.ends_line()
                && piece.text.is_ascii()
                && piece.is_odd()
        }
        Looks::Harmless | Looks::Number | Looks::MadeUp | Looks::Random => {
            piece.is_secret(announces, Tie::Told)
        }
    };
    all.iter().filter(is_it).map(|piece| piece.place.clone()).collect()
}

/// A word for a secret with all that is joined to it, such as `DB_PASSWORD` or `--api-key`.
struct Name<'a> {
    text: &'a str,
    end: usize,
    announces: Announces,
    /// `PASSWORD_LENGTH` and `passwordLabel` are only about a secret.
    is_about: bool,
    /// The user's name may come before the secret, as in "credentials: admin:X".
    is_pair: bool,
    starts_line: bool,
}

impl<'a> Name<'a> {
    fn around(text: &'a str, word: &Word) -> Self {
        let is_joined = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        let lead =
            &text[text.ceil_char_boundary(word.place.start.saturating_sub(200))..word.place.start];
        let lead = &lead[lead.trim_end_matches(is_joined).len()..];
        let rest = head(&text[word.place.end..], 200);
        let tail = &rest[..rest.len() - rest.trim_start_matches(is_joined).len()];
        let end = word.place.end + tail.len();
        Self {
            text: &text[word.place.start - lead.len()..end],
            end,
            announces: word.announces.after(lead),
            starts_line: text[..word.place.start - lead.len()]
                .chars()
                .rfind(|c| *c != ' ')
                .is_none_or(|c| c == '\n'),
            is_about: !tail.split(['_', '-']).all(words::is_variant),
            is_pair: words::announces_a_pair(&text[word.place.clone()]),
        }
    }

    fn value(&self, text: &str) -> Option<Range<usize>> {
        let ahead: Vec<Piece> =
            pieces(head(text, self.end + REACH_BYTES), self.end).take(REACH + 1).collect();
        for (count, piece) in ahead.iter().enumerate().take(REACH) {
            let last = count.checked_sub(1).map_or("", |last| ahead[last].text);
            let is_first = count == 0 || count == 1 && last.eq_ignore_ascii_case("value");
            let tie = self.tie(piece, last, is_first)?;
            if count > 0 && (self.is_about || self.is_pass()) {
                return None;
            }
            let describes =
                count > 1 && piece.looks() == Looks::Words && !words::goes_on_with(ahead[0].text);
            let tie = if self.is_about || describes { Tie::Near } else { tie };
            if let Some(second) = self.second_of_pair(piece, ahead.get(count + 1), tie) {
                return Some(second);
            }
            if self.takes(piece, tie)
                && (tie > Tie::Near || count <= 2 || piece.looks() > Looks::Number)
                && !words::leads_elsewhere(last, tie > Tie::Near)
            {
                return Some(piece.place.clone());
            }
            if count > 0
                && ahead[0].gap.contains('=')
                && self.announces >= Announces::Token
                && piece.is_odd_literal()
            {
                return Some(piece.place.clone());
            }
            if tie == Tie::Assigned
                && !piece.text.contains('(')
                && piece.rest.starts_with([',', ';', ')'])
            {
                return None;
            }
        }
        None
    }

    fn is_a_verb_too(&self) -> bool {
        self.is_pass() || self.text.eq_ignore_ascii_case("pin")
    }

    /// Also as in "two-pass", but not as in `--db-pass`.
    fn is_pass(&self) -> bool {
        let last = self.text.rsplit('-').next().unwrap_or_default();
        last.eq_ignore_ascii_case("pass") && !self.text.starts_with('-')
    }

    fn is_variable(&self) -> bool {
        self.text.contains('_') && !self.text.contains(char::is_lowercase)
    }

    fn takes(&self, piece: &Piece, tie: Tie) -> bool {
        let is_secret = piece.is_secret(self.announces, tie);
        match piece.looks() {
            Looks::Words if self.is_a_verb_too() => {
                is_secret && !piece.gap.ends_with('`') && piece.ends_line() && piece.is_odd()
            }
            Looks::Words if self.is_pair => is_secret && piece.is_odd(),
            Looks::Words if self.is_variable() && tie == Tie::Assigned => {
                is_secret || self.announces >= Announces::Token && piece.fills_variable()
            }
            Looks::MadeUp if self.is_a_verb_too() && tie == Tie::Near => {
                is_secret && !piece.is_quoted && piece.text.contains(char::is_uppercase)
            }
            Looks::Number if words::is_pin(self.text) => piece.ends_phrase(),
            Looks::Harmless | Looks::Words | Looks::Number | Looks::MadeUp | Looks::Random => {
                is_secret
            }
        }
    }

    /// In "admin / X", "admin:X" and `login("admin", "X")`.
    fn second_of_pair(
        &self,
        first: &Piece,
        next: Option<&Piece>,
        tie: Tie,
    ) -> Option<Range<usize>> {
        let is_sure = self.announces == Announces::Password && tie > Tie::Near;
        let least = if is_sure { Looks::Words } else { Looks::MadeUp };
        let is_argument = |next: &Piece| {
            first.gap.contains('(') && next.is_quoted && next.gap.contains(',') && self.is_pair
        };
        if let Some(next) = next
            .filter(|next| (next.gap == " / " || is_argument(next)) && (self.is_pair || is_sure))
        {
            return (next.looks() >= least).then(|| next.place.clone());
        }
        let (user, secret) =
            first.text.split_once([':', '/']).filter(|_| self.is_pair && tie > Tie::Near)?;
        (looks::of(secret) >= least && !secret.contains('/'))
            .then(|| first.place.start + user.len() + 1..first.place.end)
    }

    /// `last` is the piece before this one. None once the sentence is over.
    fn tie(&self, piece: &Piece, last: &str, is_first: bool) -> Option<Tie> {
        let gap = piece.gap;
        let on_line = gap.split('\n').next().unwrap_or_default();
        let assigns =
            on_line.contains([':', '=', '：', '—', '–', '→', '|', '\t']) || on_line.contains(" - ");
        if gap.contains('\n') && !piece.text.eq_ignore_ascii_case("value") {
            let is_label = is_first && on_line.trim_matches([' ', '*']).is_empty();
            let leads_on = assigns || is_label || on_line.contains(['?', '？', '>']);
            return (leads_on && piece.ends_line()).then_some(Tie::Told);
        }
        if gap.contains(['。', '！'])
            || [". ", "! ", "; ", "&& "].iter().any(|end| gap.contains(end))
        {
            return None;
        }
        // In `grep "password=" log` the quotation is over.
        if !piece.is_quoted && gap.trim_end().ends_with(['"', '\'', '`']) && gap.contains('=') {
            return Some(Tie::Near);
        }
        let follows = gap.trim_matches([' ', '"', '\'', '`', '«', '“', '「']).is_empty();
        let is_argument = gap.contains('(') || gap.starts_with(['"', '\'']) && gap.contains(',');
        let is_keyword = !self.text.contains(char::is_lowercase)
            || self.text.eq_ignore_ascii_case("identified by");
        let is_operand = self.text.starts_with('-')
            || is_keyword && piece.is_quoted
            || self.is_variable() && piece.ends_line();
        // Russian, Ukrainian and some files of settings need no "is".
        let needs_no_sign = !self.text.is_ascii() && (piece.is_quoted || piece.ends_phrase())
            || self.starts_line && piece.rest.is_empty();
        let is_told = follows && piece.text.is_ascii() && needs_no_sign;
        Some(
            if is_first
                && (assigns
                    || gap.ends_with('>')
                    || is_argument && piece.is_quoted
                    || follows && is_operand)
            {
                Tie::Assigned
            } else if assigns && !gap.contains('=')
                || words::is_telling(last)
                || is_first && is_told
            {
                Tie::Told
            } else {
                Tie::Near
            },
        )
    }
}

/// "Use X as the password", "X is my token", "X — это пароль".
fn before(text: &str, word: &Word) -> Option<Range<usize>> {
    let start = text.ceil_char_boundary(word.place.start.saturating_sub(150));
    let start = text[start..word.place.start].rfind('\n').map_or(start, |at| start + at + 1);
    let all: Vec<Piece> = pieces(&text[..word.place.start], start).collect();
    let link = (1..all.len()).rev().take(4).find(|at| words::points_back(all[*at].text))?;
    let value = all[..link].iter().rev().take(2).find(|piece| piece.text.chars().count() > 1)?;
    let tie = if value.is_quoted && all[link].text == "as" { Tie::Told } else { Tie::Near };
    value.is_secret(word.announces, tie).then(|| value.place.clone())
}
