//! Whether one value is a secret. The more closely it is tied to a word for one, the more ordinary
//! it may look.

use super::looks::{self, Looks};
use super::pieces::{MOST_QUOTED_WORDS, Piece};
use super::words::{self, Announces, Word};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tie {
    /// It is in the same sentence.
    Near,
    /// "The password for staging is X"
    Told,
    /// `password: X`, `define('PASSWORD', 'X')`, `--password X`
    Assigned,
}

impl Piece<'_> {
    pub fn looks(&self) -> Looks {
        looks::of(self.text)
    }

    pub fn is_secret(&self, announces: Announces, tie: Tie) -> bool {
        let (length, is_tied) = (self.text.chars().count(), tie > Tie::Near);
        // It is the name of the next field, or of a function.
        let is_name = self.rest.starts_with(if self.is_quoted { [':', ':'] } else { ['=', '('] });
        match (self.looks(), announces) {
            _ if is_name => false,
            (Looks::Harmless, _) | (_, Announces::Account) => false,
            (Looks::Random, Announces::AnyKey) => is_tied || !self.text.contains('-'),
            (Looks::Random, _) => true,
            (Looks::MadeUp, Announces::Password) => is_tied || !self.is_identifier(),
            (Looks::MadeUp, Announces::Token) => {
                let is_set_off = tie == Tie::Told || self.is_quoted && self.gap.len() <= 2;
                length >= 8 && (tie == Tie::Assigned || is_set_off && !self.is_identifier())
            }
            (Looks::MadeUp, Announces::AnyKey) => length >= 16 && is_tied && !self.is_identifier(),
            (Looks::Number, Announces::Password) => {
                [is_tied, self.ends_phrase(), length >= 6].into_iter().filter(|sign| *sign).count()
                    >= 2
            }
            (Looks::Words, Announces::Password) => self.is_plain_password(tie),
            (Looks::Words, Announces::Token) => {
                let is_literal = tie == Tie::Assigned && self.is_quoted && !self.text.contains(' ');
                is_literal && length >= 8 && self.is_odd() && !self.names_a_secret()
            }
            (Looks::Number, _) | (Looks::Words, Announces::AnyKey) => false,
        }
    }

    fn is_plain_password(&self, tie: Tie) -> bool {
        let words = self.text.split(' ').count();
        let is_sentence = words > MOST_QUOTED_WORDS
            || words > 1
                && (self.text.starts_with(char::is_uppercase)
                    || self
                        .text
                        .split(' ')
                        .any(|word| words::is_telling(word) || words::is_no_value(word)));
        // In `f(password=given)` it is a variable.
        let is_operand =
            self.rest.starts_with([')', ';', '}']) || self.rest == "," || self.gap.ends_with(" :");
        let is_code = !self.is_quoted && (is_operand || self.gap.contains(" = ") && !self.is_odd());
        if is_sentence || is_code || self.names_a_secret() {
            return false;
        }
        // The tokenizer knows few inflected words of other alphabets, so those all look odd.
        let is_latin = self.text.is_ascii();
        match tie {
            Tie::Near => {
                self.gap.ends_with(['«', '「'])
                    && self.text.chars().all(char::is_lowercase)
                    && self.is_odd()
            }
            Tie::Told => {
                let is_set_off = self.ends_line() && !self.gap.trim().is_empty();
                (self.is_quoted || is_set_off || is_latin && self.ends_phrase()) && self.is_odd()
            }
            Tie::Assigned => {
                let is_setting = self.gap.contains('=') && !self.gap.contains(' ');
                let is_value = self.is_quoted || is_setting || self.ends_line();
                is_value || (is_latin || self.ends_phrase()) && self.is_odd()
            }
        }
    }

    /// As in `password = crypt('X')`.
    pub fn is_odd_literal(&self) -> bool {
        let is_run =
            self.text.len() >= 10 && self.text.bytes().all(|byte| byte.is_ascii_lowercase());
        self.is_quoted && is_run && self.is_odd() && !self.names_a_secret()
    }

    /// As in an .env file, where even plain words are the value.
    pub fn fills_variable(&self) -> bool {
        let is_literal =
            self.is_quoted || !self.gap.contains(" = ") && self.ends_phrase() || self.gap == "=";
        self.looks() == Looks::Words
            && is_literal
            && self.text.chars().count() >= 6
            && !self.names_a_secret()
    }

    /// Such as `hashedPassword` and "Enter your password".
    fn names_a_secret(&self) -> bool {
        let is_edge = |c: char| !c.is_lowercase();
        let is_part = |Word { place, .. }: &Word| {
            !self.text[..place.start].ends_with(char::is_lowercase)
                || self.text[place.clone()].starts_with(is_edge)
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
    pub fn is_odd(&self) -> bool {
        let endings = ["ed", "ing", "able", "ible", "less", "ly", "ive", "tion", "ent"];
        !endings.iter().any(|ending| self.text.ends_with(ending))
            && !looks::is_common_word(self.text)
    }
}
