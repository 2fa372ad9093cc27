//! The JSON object in a model's answer, as chat models write it.

use std::sync::LazyLock;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, parse_to_serde_value};
use regex::Regex;
use serde_json::{Map, Value};

use crate::text::{decode, head};
use crate::{Error, Result, facts, first_words, mask};

const MOST_BYTES: usize = 1 << 20;
const MOST_OPENINGS: usize = 200;

/// An answer's lists of claims, by their keys.
pub(super) struct Form(Map<String, Value>);

impl Form {
    /// Of the objects that have the list `key`, the one with the most claims: an empty one may be an
    /// example. `question` is how the question begins.
    pub fn find(answer: &[u8], key: &str, question: &str) -> Result<Self> {
        static OPENING: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"\{\s*"[a-z_]+"\s*:"#).expect("valid pattern"));
        let answer = decode(answer);
        let answer = head(&answer, MOST_BYTES);
        if answer.contains(head(question, 120)) {
            return Err(Error::Unusable(facts::ask_is_question()));
        }
        let objects = OPENING.find_iter(answer).take(MOST_OPENINGS).filter_map(|opening| {
            let json = object_at(&answer[opening.start()..])?;
            let form = Self(parse_to_serde_value(json, &Default::default()).ok()?);
            form.0.get(key)?.is_array().then_some((form, json))
        });
        let start = || first_words(&mask::alone(answer), 160);
        match objects.max_by_key(|(form, _)| form.claims()) {
            // A refusal may show the empty form, which would pass for an all-clear.
            Some((form, json)) if form.claims() == 0 && has_words(&answer.replace(json, "")) => {
                Err(Error::Unusable(facts::ask_maybe_refusal(start())))
            }
            Some((form, _)) => Ok(form),
            None if answer.trim().is_empty() => Err(Error::Unusable(facts::ask_empty())),
            None => Err(Error::Unusable(facts::ask_no_json(start()))),
        }
    }

    /// A lone claim counts as a list of one.
    pub fn list(&self, key: &str) -> &[Value] {
        match self.0.get(key) {
            Some(Value::Array(all)) => all,
            None | Some(Value::Null) => &[],
            Some(one) => std::slice::from_ref(one),
        }
    }

    /// Under any key, so that one which is not understood still bars an all-clear.
    pub fn claims(&self) -> usize {
        self.0.keys().map(|key| self.list(key).len()).sum()
    }
}

/// The object with which `text` starts.
fn object_at(text: &str) -> Option<&str> {
    let (mut scanner, mut depth) = (Scanner::new(text, &Default::default()), 0);
    loop {
        let token = scanner.scan().ok()??;
        if token == Token::CloseBrace && depth == 1 {
            return Some(&text[..scanner.token_end()]);
        }
        depth += i32::from(token == Token::OpenBrace) - i32::from(token == Token::CloseBrace);
    }
}

fn has_words(around: &str) -> bool {
    around.to_lowercase().replace("json", "").contains(char::is_alphabetic)
}
