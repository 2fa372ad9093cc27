//! The words for a secret, and the small words that can stand between one and its value.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::text::is_cjk;

/// What a word announces, from the least telling to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Announces {
    /// A user's name, which a password may follow.
    Account,
    /// Most keys are those of a table or a cache.
    AnyKey,
    /// Something that a machine made up.
    Token,
    /// Something that a person made up.
    Password,
}

/// A word with `*` may go on with an ending, and one with `+` may also be the end of a longer word.
const WORDS: [(Announces, &str); 4] = [
    (
        Announces::Password,
        "password+|passwords|passwd+|passphrase|passcode|pass|pwd|pw|psw|psk|pin|pincode|requirepass|storepass|keypass|pin code|pin-код*|пин-код*|пін-код*|\
         credential|credentials|creds|identified by|passwort|kennwort|contraseña|senha|hasło|mot de passe|\
         парол*|пасс|пин|пін|кодовое слово|кодове слово|учётка|учетка|учётные данные|учетные данные|\
         облікові дані|パスワード|パスフレーズ|パスコード|暗証番号|密码|密碼|口令|비밀번호|비번|암호|패스워드",
    ),
    (
        Announces::Token,
        "secret+|secrets|token+|tokens|apikey+|api key|api_key|api-key|access key|access_key|accesskey|\
         license key|licence key|shared key|bearer|authorization|auth|otp|totp|токен*|секрет*|トークン|シークレット|\
         秘密鍵|密钥|密鑰|秘钥|令牌|토큰|시크릿",
    ),
    (Announces::Account, "login|account|логин|логін|アカウント|账号|계정"),
    (
        Announces::AnyKey,
        "key|keys|sig|signature|salt|cookie|sessionid|session_token|sid|phpsessid|jsessionid|dsn|\
         ключ*|キー|鍵|키",
    ),
];

/// Each of these says that the value comes next.
const TELLING: &str = "is|s|are|was|now|to|be|it's|its|value|equals|это|це|теперь|тепер|будет|буде|был|був|\
    такой|такий|на|は|を|が|是|为|為|改成|改为|设为|는|은|를|을|가|이";
/// What follows one of these is a means, as in "hash the password with argon2id", or names a commit.
const OTHERWISE: &str = "with|using|use|uses|via|like|than|in|on|from|at|for|commit|sha|version|\
    через|помощью|допомогою|используя|в|у|для|коммит|коммите|коміт|коміті";
/// What a program or a form says in the place of a secret. `*` as above.
const NO_VALUE: &str = "string|str|text|char|varchar*|bytes|int|integer|number|bool*|any|object|option*|\
    null|nil|none|undefined|true|false|yes|no|not|empty|blank|required|requir*|missing|invalid|incorrect|\
    wrong|correct|valid|hidden|masked|redacted|unknown|unset|same|set|todo|tbd|include|omit|same-origin|\
    read|write|inherit|default|error|fail*|ok|okay|done|skip*|await|new|self|this|function|return|\
    example|placeholder|changeme|change-me|change_me|your*|xxx*|sure|later|thanks|below|above|here|\
    да|нет|ні|так|обязател*|обов*|неверн*|невірн*|неправильн*|пуст*|порожн*|тот|той|не|строка|рядок|ваш*|\
    сброс*|скинут*|измен*|змін*|готово|ок";
/// A key that is named after one of these opens something.
const LOCKS: &str = "api|secret|private|access|crypt|sign|master|licen|account|client|app";
const PAIRS: &str = "cred*|auth|login|account|логин|логін|уч*|облік*|アカウント|账号|계정";
/// Each of these says that the value came just before.
const BACK: &str = "as|is|это|це|как|як|качестве|якості|が*|を*|是*|作为*|가|를|을";
/// A name may end in one of these after its word, and still be that of the secret itself.
const VARIANTS: &str =
    "prod|production|dev|test|staging|stage|live|local|new|old|value|key|base|admin";

impl Announces {
    /// At the end of a name that starts like this.
    pub fn after(self, start: &str) -> Self {
        let has = |words: &str| words.split('|').any(|word| start.to_lowercase().contains(word));
        if self == Self::AnyKey && has("public") {
            Self::Account
        } else if self == Self::AnyKey && has(LOCKS) {
            Self::Token
        } else {
            self
        }
    }
}

pub(super) struct Word {
    pub place: Range<usize>,
    pub announces: Announces,
}

pub(super) fn find(text: &str) -> Vec<Word> {
    /// For each spelling: what it announces, and the mark that it was listed with.
    type Listed = Vec<(Announces, Option<char>)>;
    static ALL: LazyLock<(AhoCorasick, Listed)> = LazyLock::new(|| {
        let (mut spellings, mut listed) = (Vec::new(), Listed::new());
        for (announces, words) in WORDS {
            for word in words.split('|') {
                let mark = word.chars().last().filter(|c| "*+".contains(*c));
                let word = word.trim_end_matches(['*', '+']);
                // The finder knows the capitals of ASCII only.
                let (first, rest) = word.split_at(word.ceil_char_boundary(1));
                let all = [word.into(), first.to_uppercase() + rest, word.to_uppercase()];
                for spelling in all.into_iter().take(if word.is_ascii() { 1 } else { 3 }) {
                    spellings.push(spelling);
                    listed.push((announces, mark));
                }
            }
        }
        let mut finder = AhoCorasick::builder();
        finder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        (finder.build(spellings).expect("few words"), listed)
    });
    let word = |found: aho_corasick::Match| {
        let ((announces, mark), mut place) = (ALL.1[found.pattern().as_usize()], found.range());
        if mark == Some('*') {
            let ending = text[place.end..].chars().take_while(|c| c.is_alphabetic()).take(3);
            place.end += ending.map(char::len_utf8).sum::<usize>();
        }
        let is_whole =
            (mark == Some('+') || is_edge(text, place.start)) && is_edge(text, place.end);
        is_whole.then_some(Word { place, announces })
    };
    ALL.0.find_iter(text).filter_map(word).collect()
}

/// Whether one word ends here and another may begin, as in `db_pass`, `dbPass` and `DBPass`.
fn is_edge(text: &str, at: usize) -> bool {
    let (before, mut after) = (text[..at].chars().next_back(), text[at..].chars());
    let (Some(before), Some(next)) = (before, after.next()) else { return true };
    let is_letter = |c: char| c.is_alphabetic() && !is_cjk(c);
    !(is_letter(before) && is_letter(next))
        || next.is_uppercase()
            && (before.is_lowercase() || after.next().is_some_and(char::is_lowercase))
}

fn is_among(list: &str, word: &str) -> bool {
    let word = word.to_lowercase();
    list.split('|')
        .any(|known| known.strip_suffix('*').map_or(known == word, |start| word.starts_with(start)))
}

pub(super) fn is_telling(word: &str) -> bool {
    // Where words have no spaces, it is the end of a longer run.
    is_among(TELLING, word)
        || word.ends_with(is_cjk) && TELLING.split('|').any(|known| word.ends_with(known))
}

/// Even what is assigned to an id is no secret.
pub(super) fn leads_elsewhere(word: &str, is_assigned: bool) -> bool {
    ["id", "sub"].contains(&word)
        || word.ends_with("_id")
        || word.ends_with("Id")
        || !is_assigned && is_among(OTHERWISE, word)
}

/// As in "the password for staging". In "password manager" the word only describes the next one.
pub(super) fn goes_on_with(word: &str) -> bool {
    !word.is_ascii()
        || is_telling(word)
        || is_among("for|of|on|at|in|i|you|we|here|there|should|will", word)
}

pub(super) fn announces_a_pair(word: &str) -> bool {
    is_among(PAIRS, word)
}

pub(super) fn points_back(word: &str) -> bool {
    is_among(BACK, word)
}

pub(super) fn is_pin(word: &str) -> bool {
    is_among("pin*|пин*|пін*|暗証番号", word)
}

pub(super) fn is_no_value(word: &str) -> bool {
    is_among(NO_VALUE, word)
}

pub(super) fn is_variant(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_digit()) || is_among(VARIANTS, word)
}
