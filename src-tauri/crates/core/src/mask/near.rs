//! The values that stand near a word for a secret. It knows no syntax: it reads on from the word,
//! and the more closely a value is tied to that, the more ordinary it may look.

use std::ops::Range;

use super::looks::{self, Looks};
use super::words::{self, Announces, Word};
use crate::text::{head, is_cjk};

/// How far a value may stand from its word: in words, and in bytes.
const REACH: usize = 7;
const REACH_BYTES: usize = 2000;
/// A quoted text of more words is a sentence.
const MOST_QUOTED_WORDS: usize = 5;
const QUOTES: [(char, char); 8] = [
    ('"', '"'),
    ('\'', '\''),
    ('`', '`'),
    ('«', '»'),
    ('“', '”'),
    ('‘', '’'),
    ('「', '」'),
    ('『', '』'),
];
/// Never a part of a value that has no quotes.
const STOPS: &str = "\"'`«»“”‘’「」『』<>|\\，。、：；（）！？—–→";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tie {
    /// It is in the same sentence.
    Near,
    /// "The password for staging is X"
    Told,
    /// `password: X`, `define('PASSWORD', 'X')`, `--password X`
    Assigned,
}

/// A word or a quoted text, and the signs before it.
struct Piece<'a> {
    gap: &'a str,
    place: Range<usize>,
    text: &'a str,
    is_quoted: bool,
    /// What follows it on its line.
    rest: &'a str,
}

pub(super) fn places(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut table_end) = (Vec::new(), 0);
    for word in words::find(text) {
        let cells = if word.place.start < table_end { None } else { column(text, &word) };
        match cells {
            Some((cells, end)) => (table_end, ()) = (end.max(table_end), found.extend(cells)),
            None => found.extend(after(text, &word).into_iter().chain(before(text, &word))),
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
    let is_it = |piece: &&Piece| match looks::of(piece.text) {
        // "Continue" answers many a question.
        Looks::Words => {
            let is_alone =
                all.len() == 1 || all.len() <= 3 && words::is_telling(all[all.len() - 2].text);
            announces == Announces::Password
                && is_alone
                && piece.ends_phrase()
                && piece.is_odd()
                && piece.text.is_ascii()
        }
        _ => piece.is_secret(announces, Tie::Told),
    };
    all.iter().filter(is_it).map(|piece| piece.place.clone()).collect()
}

fn after(text: &str, word: &Word) -> Vec<Range<usize>> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    let start = text[..word.place.start].trim_end_matches(is_in_name).len();
    let rest = head(&text[word.place.end..], 200);
    let tail = &rest[..rest.len() - rest.trim_start_matches(is_in_name).len()];
    let (name, own) = (&text[start..word.place.end + tail.len()], &text[word.place.clone()]);
    // `PASSWORD_LENGTH` and `passwordLabel` are about a password. "Pass" is mostly a verb.
    let is_about = !tail.split(['_', '-']).all(words::is_variant);
    let is_short = name.eq_ignore_ascii_case("pass") || name.eq_ignore_ascii_case("pin");
    let announces = match word.announces {
        Announces::AnyKey if is_key_of_a_lock(&text[start..word.place.start]) => Announces::Token,
        announces => announces,
    };
    let is_pair =
        own.to_lowercase().starts_with("cred") || own.contains(" дан") || own.ends_with("тка");
    let (mut found, mut last) = (Vec::new(), "");
    let mut ahead = pieces(head(text, word.place.end + REACH_BYTES), start + name.len()).peekable();
    for count in 0..REACH {
        let Some(piece) = ahead.next() else { break };
        let is_first = count == 0 || count == 1 && last.eq_ignore_ascii_case("value");
        let Some(mut tie) = piece.tie(name, last, is_first) else { break };
        if is_about && tie != Tie::Assigned && count > 0
            || is_short && count > 0 && tie == Tie::Near && count > 3
        {
            break;
        }
        if is_about {
            tie = Tie::Near;
        }
        // "admin / X" and "admin:X" name the user first.
        let partner = ahead.peek().filter(|next| next.gap == " / " && tie > Tie::Near);
        let joined = piece.text.split_once([':', '/']).filter(|_| is_pair && tie > Tie::Near);
        let value = match (partner, joined) {
            (Some(next), _) => Some(next)
                .filter(|next| looks::of(next.text) > Looks::Harmless)
                .map(|next| next.place.clone()),
            (_, Some((user, secret)))
                if looks::of(secret) > Looks::Harmless && !secret.contains('/') =>
            {
                Some(piece.place.start + user.len() + 1..piece.place.end)
            }
            _ => {
                let is_doubtful = tie == Tie::Near && words::leads_elsewhere(last)
                    || is_short
                        && tie == Tie::Near
                        && (count > 0
                            || !piece.text.contains(char::is_uppercase)
                                && own.eq_ignore_ascii_case("pass"))
                    || (is_short || is_pair)
                        && looks::of(piece.text) == Looks::Words
                        && !piece.is_odd()
                    || tie == Tie::Near && count > 1 && looks::of(piece.text) == Looks::Number;
                let is_variable = tie == Tie::Assigned
                    && !name.contains(char::is_lowercase)
                    && name.contains('_');
                let is_secret = piece.is_secret(announces, tie)
                    || is_variable && piece.fills_variable(announces);
                (is_secret && !is_doubtful).then(|| piece.place.clone())
            }
        };
        let is_settled =
            value.is_some() || tie == Tie::Assigned && piece.rest.starts_with([',', ';', ')']);
        found.extend(value);
        if is_settled {
            break;
        }
        last = piece.text;
    }
    found
}

/// "Use X as the password", "X is my token", "X — это пароль".
fn before(text: &str, word: &Word) -> Option<Range<usize>> {
    let start = text.ceil_char_boundary(word.place.start.saturating_sub(150));
    let start = text[start..word.place.start].rfind('\n').map_or(start, |at| start + at + 1);
    let all: Vec<Piece> = pieces(&text[..word.place.start], start).collect();
    let is_link = |piece: &Piece| {
        ["as", "is", "for", "это", "це", "как", "як", "качестве", "якості"].contains(&piece.text)
            || ["が", "を", "是", "作为", "가", "를", "을"]
                .iter()
                .any(|link| piece.text.starts_with(link))
    };
    let link = (1..all.len()).rev().take(4).find(|at| is_link(&all[*at]))?;
    let value = all[..link].iter().rev().take(2).find(|piece| piece.text.chars().count() > 1)?;
    // In "Argon2id as the password hash" the word only describes the next one.
    let is_word = value.is_quoted && all[link].text == "as" && value.is_odd();
    (value.is_secret(word.announces, Tie::Near) && all[link].text != "for"
        || is_word && value.is_secret(word.announces, Tie::Told))
    .then(|| value.place.clone())
}

/// The cells below a table's heading, and where the heading ends. None if the word is in no heading.
fn column(text: &str, word: &Word) -> Option<(Vec<Range<usize>>, usize)> {
    let near = text.ceil_char_boundary(word.place.start.saturating_sub(200));
    let start = text[near..word.place.start].rfind('\n').map_or(near, |at| near + at + 1);
    let heading = head(&text[start..], 400).split_once('\n')?.0;
    let divider =
        ["|", "\t", ",", ";", "  "].into_iter().find(|sign| heading.trim().contains(sign))?;
    let cells = |line: &str, from: usize| -> Vec<Range<usize>> {
        let all = line.split(divider).filter(|cell| divider != "  " || !cell.trim().is_empty());
        let bare =
            all.map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || "`*\"".contains(c)));
        let offset = |cell: &str| from + (cell.as_ptr().addr() - line.as_ptr().addr());
        bare.map(|cell| offset(cell)..offset(cell) + cell.len()).collect()
    };
    let names = cells(heading, start);
    let is_name = |cell: &Range<usize>| {
        let name = &text[cell.clone()];
        name.split(' ').count() <= 3
            && name.chars().all(|c| c.is_alphabetic() || " _-#№".contains(c))
    };
    let at = names.iter().position(|cell| cell.contains(&word.place.start))?;
    let is_last = names[at].end == word.place.end;
    let (mut found, mut from, mut count) = (Vec::new(), start + heading.len() + 1, 0);
    let is_ruled = text[from..].trim_start_matches(['|', ':', ' ', '+']).starts_with("--");
    if !names.iter().all(is_name)
        || divider == "|" && !is_ruled && at <= 1 && heading.trim().starts_with('|')
    {
        return None;
    }
    for line in text[from..].split('\n') {
        let row = cells(line, from);
        from += line.len() + 1;
        if !line.contains(char::is_alphanumeric) && line.contains("--") {
            continue;
        }
        let Some(cell) = row.get(at).filter(|_| row.len() == names.len()) else { break };
        let piece = Piece {
            gap: "",
            place: cell.clone(),
            text: &text[cell.clone()],
            is_quoted: false,
            rest: "",
        };
        let tie = if is_last && (is_ruled || piece.is_odd()) { Tie::Assigned } else { Tie::Near };
        found.extend(
            (!piece.text.contains(' ') && piece.is_secret(word.announces, tie))
                .then(|| cell.clone()),
        );
        count += 1;
    }
    (count > 0 && (is_ruled || !found.is_empty())).then_some((found, names[at].end))
}

/// From the start of a name that ends in "key".
fn is_key_of_a_lock(start: &str) -> bool {
    let start = start.to_lowercase();
    [
        "api", "secret", "private", "access", "crypt", "sign", "master", "licen", "account",
        "client", "app",
    ]
    .iter()
    .any(|word| start.contains(word))
}

impl Piece<'_> {
    /// To the word `name`. `last` is the piece before it. None once the sentence is over.
    fn tie(&self, name: &str, last: &str, is_first: bool) -> Option<Tie> {
        let gap = self.gap;
        let first_line = gap.split('\n').next().unwrap_or_default();
        let assigns = first_line.contains([':', '=', '：', '—', '–', '→', '|', '\t'])
            || first_line.contains(" - ");
        let is_list = gap.contains('\n') && self.text.eq_ignore_ascii_case("value");
        if gap.contains('\n') && !is_list {
            let leads_on = assigns
                || first_line.contains(['?', '？', '>'])
                || is_first && first_line.trim_matches([' ', '*']).is_empty();
            let is_alone =
                self.rest.trim_matches(|c: char| !c.is_alphanumeric() && c != ':').is_empty();
            return (leads_on && is_alone).then_some(Tie::Told);
        }
        if gap.contains(['。', '！'])
            || [". ", "! ", "; ", "&& "].iter().any(|end| gap.contains(end))
        {
            return None;
        }
        // In `grep "password=" log` the quotation is over.
        let is_closed =
            !self.is_quoted && gap.trim_end().ends_with(['"', '\'', '`']) && gap.contains('=');
        let is_argument = self.is_quoted
            && (gap.contains('(') || gap.starts_with(['"', '\'']) && gap.contains(','));
        let is_operand = gap.trim_matches([' ', '"', '\'']).is_empty()
            && (name.starts_with('-')
                || name.contains(' ') && name.ends_with(['y', 'Y']) && self.is_quoted
                || self.is_quoted && !name.contains(char::is_lowercase)
                || name.contains('_')
                    && !name.contains(char::is_lowercase)
                    && self.ends_phrase()
                    && self.is_odd());
        Some(match () {
            _ if is_closed => Tie::Near,
            _ if is_first && (assigns || is_argument || is_operand || gap.ends_with('>')) => {
                Tie::Assigned
            }
            _ if assigns && !gap.contains('=') || words::is_telling(last) => Tie::Told,
            _ if is_first
                && gap.trim_matches([' ', '"', '\'', '`', '«', '“', '「']).is_empty()
                && (self.is_quoted || self.ends_phrase())
                && self.text.is_ascii()
                && !name.is_ascii() =>
            {
                Tie::Told
            }
            _ => Tie::Near,
        })
    }

    fn is_secret(&self, announces: Announces, tie: Tie) -> bool {
        let length = self.text.chars().count();
        // `password=x` is the next assignment, and "Enter your password" a label.
        let is_name = self.rest.starts_with(['=', '(']) && !self.is_quoted;
        match (looks::of(self.text), announces) {
            (Looks::Harmless, _) => false,
            _ if is_name => false,
            (Looks::Random, Announces::AnyKey) => tie > Tie::Near || !self.text.contains('-'),
            (Looks::Random, _) => true,
            (Looks::MadeUp, Announces::Password) => tie > Tie::Near || !self.is_identifier(),
            (Looks::MadeUp, Announces::Token) => {
                length >= 8 && (tie == Tie::Assigned || tie == Tie::Told && !self.is_identifier())
            }
            (Looks::MadeUp, Announces::AnyKey) => {
                length >= 16 && tie > Tie::Near && !self.is_identifier()
            }
            (Looks::Number, Announces::Password) => {
                tie > Tie::Near && (self.ends_phrase() || length >= 6)
                    || length >= 6 && self.ends_phrase()
            }
            (Looks::Number, _) => false,
            (Looks::Words, Announces::Password) => self.is_plain_password(tie),
            (Looks::Words, Announces::Token) => {
                tie == Tie::Assigned
                    && self.is_quoted
                    && length >= 8
                    && !self.text.contains(' ')
                    && self.is_odd()
                    && !self.names_a_secret()
            }
            (Looks::Words, Announces::AnyKey) => false,
        }
    }

    fn is_plain_password(&self, tie: Tie) -> bool {
        let words = self.text.split(' ').count();
        let is_sentence =
            words > MOST_QUOTED_WORDS || words > 1 && self.text.starts_with(char::is_uppercase);
        // In `f(password=given)` it is a variable.
        let is_code = !self.is_quoted
            && (self.rest.starts_with([')', ';', '}'])
                || self.rest == ","
                || self.gap.contains(" = ") && !self.is_odd());
        !is_sentence
            && !is_code
            && !self.names_a_secret()
            && match tie {
                Tie::Near => false,
                Tie::Told => {
                    (self.is_quoted || self.ends_phrase())
                        && self.is_odd()
                        && (self.text.is_ascii()
                            || self.is_quoted
                            || !self.gap.trim().is_empty()
                                && self.rest.trim_matches(['.', ' ']).is_empty())
                }
                Tie::Assigned => {
                    self.is_quoted
                        || self.ends_phrase()
                            && (self.rest.trim_matches(['.', ' ']).is_empty() || self.is_odd())
                        || !self.gap.contains(' ') && self.gap.contains('=')
                        || self.text.is_ascii() && self.is_odd()
                }
            }
    }

    /// As in an .env file, where even plain words are the value.
    fn fills_variable(&self, announces: Announces) -> bool {
        announces >= Announces::Token
            && looks::of(self.text) == Looks::Words
            && !self.names_a_secret()
            && (self.is_quoted || !self.gap.contains(" = "))
            && self.text.chars().count() >= 6
    }

    /// Such as `hashedPassword` and "Enter your password".
    fn names_a_secret(&self) -> bool {
        let is_part = |word: &Word| {
            let is_edge = |c: char| !c.is_lowercase();
            word.place.start == 0
                || self.text[..word.place.start].ends_with(is_edge)
                || self.text[word.place.clone()].starts_with(is_edge)
        };
        words::find(self.text).iter().any(is_part)
    }

    /// Small letters in several parts, such as `user_42` or `step-2-form`.
    fn is_identifier(&self) -> bool {
        self.text.contains(['_', '-', '=', '/', ':'])
            && self
                .text
                .chars()
                .all(|c| c.is_lowercase() || c.is_ascii_digit() || "_-=/:.".contains(c))
    }

    /// It is no everyday word, nor made from one as "rehashed" is.
    fn is_odd(&self) -> bool {
        let is_derived = ["ed", "ing", "able", "ible", "less", "ly", "ive", "tion", "ent"]
            .iter()
            .any(|ending| self.text.ends_with(ending));
        !is_derived && !looks::is_common_word(self.text)
    }

    fn ends_phrase(&self) -> bool {
        let next = self.rest.trim_start().split(' ').next().unwrap_or_default();
        !next.starts_with(|c: char| c.is_alphanumeric() && !is_cjk(c) || c == ':')
            || ["and", "but", "for", "if", "on", "so", "и", "і", "та", "а", "для"].contains(&next)
    }
}

/// From `at`, which must not be inside a quotation that the word for the secret is not in.
fn pieces(text: &str, mut at: usize) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let from = at;
        let (place, is_quoted) = loop {
            let c = text[at..].chars().next()?;
            if let Some(inside) = quoted(text, at) {
                at = text.ceil_char_boundary(inside.end + 1);
                break (inside, true);
            }
            let next = text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
            let opens = "$#%@!&~^<[{/.*-+_".contains(c)
                && (next.is_alphanumeric() || c == '$' && "({".contains(next))
                && !text[..at].ends_with(|c: char| c.is_alphanumeric() || "*<".contains(c));
            if c.is_alphanumeric() || opens {
                let place = at..at + bare(&text[at..]).len().max(c.len_utf8());
                at = place.end;
                break (place, false);
            }
            at += c.len_utf8();
        };
        let rest = head(&text[at..], 200).split('\n').next().unwrap_or_default();
        Some(Piece {
            gap: &text[from..place.start],
            text: &text[place.clone()],
            place,
            is_quoted,
            rest,
        })
    })
}

/// The inside of a short quotation that opens at this place.
fn quoted(text: &str, at: usize) -> Option<Range<usize>> {
    let (open, close) = QUOTES.iter().find(|(open, _)| text[at..].starts_with(*open))?;
    let start = at + open.len_utf8();
    let inside = head(&text[start..], 300).split_once(*close)?.0.trim_end_matches('\\');
    let closes_another = open == close
        && text[..at].trim_end_matches('\\').ends_with(|c: char| c.is_alphanumeric() && !is_cjk(c))
        || inside.starts_with(|c: char| c.is_whitespace() || ":=,;)]>".contains(c));
    // A quoted command or header is read word by word.
    let is_one_value = !inside.contains('\n')
        && !inside.contains(": ")
        && inside.split(' ').count() <= MOST_QUOTED_WORDS
        && (!inside.contains(' ') || words::find(inside).is_empty() && !inside.contains('='));
    (!closes_another && !inside.is_empty() && is_one_value).then(|| start..start + inside.len())
}

/// The word with which `text` starts, without the punctuation of the sentence around it.
fn bare(text: &str) -> &str {
    let unspaced = text.starts_with(is_cjk);
    let ends = |(at, c): &(usize, char)| {
        let next = &text[at + c.len_utf8()..];
        // The next field of a query or a connection string.
        let is_field = || {
            let name = head(next, 40).split_once('=').map_or("", |(name, _)| name);
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || "_ ".contains(c))
        };
        let is_apostrophe = "'’".contains(*c) && next.starts_with(char::is_alphabetic);
        *at > 0
            && (c.is_whitespace()
                || STOPS.contains(*c) && !is_apostrophe
                || (is_cjk(*c) || *c == 'ー') != unspaced
                || "&;,".contains(*c) && is_field()
                || *c == '='
                    && text[..*at].chars().all(|c| c.is_ascii_alphabetic() || c == '_')
                    && *at < 20
                    && !next.starts_with('='))
    };
    let word = &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)];
    let is_open = |open, close| word.matches(open).count() >= word.matches(close).count();
    word.trim_end_matches(|c| match c {
        ')' => !is_open('(', ')'),
        ']' => !is_open('[', ']'),
        '}' => !is_open('{', '}'),
        '*' => word.ends_with("**"),
        c => ".,;:?".contains(c),
    })
}
