//! How much a value looks like a secret, whatever stands around it.

use rustc_hash::FxHashSet;

use std::sync::LazyLock;

use regex::Regex;

use super::{compiled, words};
use crate::text::is_cjk;

/// In bytes. A secret of this length is not a part of another word by chance.
pub(super) const DISTINCTIVE: usize = 12;
/// In characters.
const SHORTEST: usize = 4;
const SHORTEST_MADE_UP: usize = 6;
const SHORTEST_RANDOM: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Looks {
    /// Code, a path, a placeholder, a measure or a term of the trade.
    Harmless,
    /// Letters alone, or several such words in one: `sunflower`, `VelvetOtter`, `blue-door`.
    Words,
    Number,
    /// Letters with digits or signs: `Tulip4421`, `Velvet!Otter`.
    MadeUp,
    Random,
}

/// What stands for a value, leads to one, or measures something.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    let all = [
        // A variable, a placeholder or an option.
        r"^(?:\$[A-Z_][A-Z0-9_]*$|\$[a-z_][A-Za-z_]*(?:$|[-.\[:])|[$#%]?[({<\[]|%[A-Za-z_]+%?$|[:@&*!][A-Za-z_]+$|--?[A-Za-z])",
        r"^[A-Z]+[0-9]*(?:_[A-Z]*[0-9]*)+(?:=|$)|^\.[a-z]",
        r"\*\*\*|\.\.\.|…|[xX]{4}|\[secret",
        // A call, a member, a file or an address.
        r"^[A-Za-z_$][A-Za-z0-9_$]*(?:(?:\??\.|::|->)[A-Za-z_$][A-Za-z0-9_$]*)*(?:[(\[<](?:$|[^0-9]|[0-9]+$|[0-9]+[,)\]]))",
        r"^[A-Za-z_$][A-Za-z0-9_$-]*(?:(?:\??\.|::|->)[A-Za-z_$][A-Za-z_$-]*[0-9]?)+[!?]?(?::[0-9:-]+)?$",
        r"://|^[~.]{0,2}/[A-Za-z._-]+(?:/|$)|^[A-Za-z]:\\|/[A-Za-z0-9_.-]*\.[a-z]{1,5}(?::[0-9:-]+)?$|^[a-z0-9_.@-]+(?:/[a-z0-9_.-]*)+$",
        r"^[A-Za-z0-9._+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+$",
        // A version, a date, a range or a measure.
        r"^[-v^~#]?[0-9]+(?:[-.:/,+][0-9Te]*)+[A-Za-z%]*$|^[0-9]{1,4}[a-z%]{1,7}$|^#[0-9]+$|^0o[0-7]+$|@[v^~]?[0-9]+\.[0-9]",
        r"^(?i-u:argon2|sha|md|hmac|pbkdf|aes|rsa|[hrep]s[0-9]{3}|ed[0-9]{3}|x[0-9]{3}|base[0-9]|utf|oauth|pkcs|tls|ssl|secp|chacha|blake|fido|auth0|u?int|i18n|1password|fips|rfc|iso|cve)(?:[-_/]?(?:[0-9]+|(?i-u:id|i|d|sha|hmac|gcm|cbc|poly|url|[kr]1|mb4|array|v|b)))*(?:-[a-z]+)*$",
    ];
    compiled(&all.join("|"))
});

pub(super) fn of(value: &str) -> Looks {
    let length = value.chars().count();
    let has = |test: fn(char) -> bool| value.contains(test);
    if length < SHORTEST || has(is_cjk) || !has(char::is_alphanumeric) {
        return Looks::Harmless;
    }
    if is_random(value) {
        return Looks::Random;
    }
    if words::is_no_value(value) || HARMLESS.is_match(value) || is_measure(value) {
        return Looks::Harmless;
    }
    let inside = value.trim_end_matches(['!', '?']);
    let is_joined = |c: char| c.is_alphabetic() || " -_'’/".contains(c);
    match (has(char::is_alphabetic), inside.chars().all(is_joined)) {
        (false, _) if value.chars().all(|c| c.is_ascii_digit()) => Looks::Number,
        (_, true) => Looks::Words,
        _ if !has(|c| c.is_ascii_digit() || "!@#$%^&*+?~".contains(c)) => Looks::Words,
        _ if length >= SHORTEST_MADE_UP && !has(char::is_whitespace) => Looks::MadeUp,
        _ => Looks::Words,
    }
}

/// Such as `12-значный`.
fn is_measure(value: &str) -> bool {
    value.split_once('-').is_some_and(|(number, unit)| {
        number.parse::<u16>().is_ok() && unit.chars().all(|c| c.is_lowercase() || c == '-')
    })
}

/// Digits, small letters and capitals take turns far more often in it than in any name.
pub(super) fn is_random(value: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=_-.~".contains(&byte);
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let letters: Vec<_> =
        value.bytes().filter(u8::is_ascii_alphanumeric).map(|b| class(&b)).collect();
    // A capital that opens a word is no turn.
    let is_turn =
        |pair: &&[(bool, bool)]| pair[0] != pair[1] && pair != &[(false, true), (false, false)];
    let turns = letters.windows(2).filter(is_turn).count();
    let digits = letters.iter().filter(|(is_digit, _)| *is_digit).count();
    let is_file = value.rsplit_once('.').is_some_and(|(_, ending)| ending.len() <= 5);
    value.bytes().all(is_allowed)
        && letters.len() >= SHORTEST_RANDOM
        && turns * if digits > 0 { 4 } else { 3 } >= letters.len()
        && !is_file
}

/// Whether the tokenizer has it as one word, which makes it a dictionary of many languages.
pub(super) fn is_common_word(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        include_str!(concat!(env!("OUT_DIR"), "/words.txt")).split_whitespace().collect()
    });
    WORDS.contains(&*word.to_lowercase())
}

/// Whether it can be hidden everywhere. A password such as `postgres` is also an everyday word.
pub(super) fn is_distinctive(value: &str) -> bool {
    value.chars().count() >= SHORTEST && !value.starts_with("-----") && !is_common_word(value)
}
