//! Sentences shown to the user, with their blanks, plurals and translations.
//!
//! The English sentence in the source is its key in the catalogues in `locales/`, which the UI shares.
//! `{name}` is a blank. `{name|one|many}` picks a word by the number in that blank; Russian and
//! Ukrainian give three forms, as for 1, 2 and 5. Only the app sets a language.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Fills in a sentence: `say!("{n} {n|rule|rules} lost", n = 2)`.
#[macro_export]
macro_rules! say {
    ($template:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::phrase::fill($crate::phrase::translate($template), &[$((stringify!($name), $value.to_string())),*])
    };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Locale {
    En,
    Uk,
    Ru,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Phrases {
    locale: Locale,
    catalogue: &'static HashMap<String, String>,
}

static CURRENT: AtomicUsize = AtomicUsize::new(0);

impl Locale {
    const ALL: [Self; 3] = [Self::En, Self::Uk, Self::Ru];

    /// The first of a user's languages, such as `uk-UA`, that there is a catalogue for.
    pub fn among(tags: impl IntoIterator<Item = String>) -> Self {
        let known = |tag: String| {
            serde_json::from_value(tag.split(['-', '_', '.']).next()?.to_lowercase().into()).ok()
        };
        tags.into_iter().find_map(known).unwrap_or(Self::En)
    }

    /// Says whether that is a change.
    pub fn make_current(self) -> bool {
        CURRENT.swap(self as usize, Ordering::Relaxed) != self as usize
    }

    fn catalogue(self) -> &'static HashMap<String, String> {
        static PARSED: [OnceLock<HashMap<String, String>>; 3] = [const { OnceLock::new() }; 3];
        let json = match self {
            Self::En => include_str!("../../../../locales/en.json"),
            Self::Uk => include_str!("../../../../locales/uk.json"),
            Self::Ru => include_str!("../../../../locales/ru.json"),
        };
        PARSED[self as usize]
            .get_or_init(|| serde_json::from_str(json).expect("a test parses the catalogues"))
    }
}

pub fn current() -> Phrases {
    let locale = Locale::ALL[CURRENT.load(Ordering::Relaxed)];
    // Each English sentence is its own key.
    static NONE: LazyLock<HashMap<String, String>> = LazyLock::new(HashMap::new);
    Phrases { locale, catalogue: if locale == Locale::En { &NONE } else { locale.catalogue() } }
}

/// Marks a label that is stored in English, and translated when it is shown.
pub(crate) const fn later(label: &'static str) -> &'static str {
    label
}

#[doc(hidden)]
pub fn translate(template: &str) -> &str {
    match CURRENT.load(Ordering::Relaxed) {
        0 => template,
        _ => current().catalogue.get(template).map_or(template, String::as_str),
    }
}

#[doc(hidden)]
pub fn fill(template: &str, values: &[(&str, String)]) -> String {
    let mut out = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        let Some((blank, tail)) = after.split_once('}') else {
            break;
        };
        out.push_str(before);
        let mut parts = blank.split('|');
        let name = parts.next().unwrap_or_default();
        let forms: Vec<&str> = parts.collect();
        let value = values.iter().find(|(key, _)| *key == name);
        let value = value.map_or("", |(_, value)| value);
        let number: u64 = value.parse().unwrap_or(0);
        out.push_str(match (&forms[..], number % 10, number % 100) {
            ([], ..) => value,
            ([_, _, many], _, 11..=14) => many,
            ([one, _, _], 1, _) => one,
            ([_, few, _], 2..=4, _) => few,
            ([one, _], ..) if number == 1 => one,
            ([.., many], ..) => many,
        });
        rest = tail;
    }
    out + rest
}

/// A token count as people say it: `950`, `14.1k`, `167k`, `1.2M`.
pub fn short_count(count: impl Into<u64>) -> String {
    let count = count.into();
    let tenths = |unit: f64| (count as f64 / unit * 10.0).round() / 10.0;
    match count {
        0..1000 => count.to_string(),
        1000..99_950 => format!("{}k", tenths(1e3)),
        99_950..999_500 => format!("{:.0}k", count as f64 / 1e3),
        _ => format!("{}M", tenths(1e6)),
    }
}

/// A length of time, to the minute; from two days on, to the day.
pub fn duration(millis: i64) -> String {
    match ((millis + 30_000) / 60_000).max(1) {
        m @ ..60 => crate::say!("{m} min", m = m),
        m @ ..2880 => crate::say!("{h} h {m} min", h = m / 60, m = m % 60),
        m => crate::say!("{n} {n|day|days}", n = (m + 720) / 1440),
    }
}

/// The date and time of day in this machine's zone.
pub fn local_time(millis: i64) -> Option<String> {
    let time = jiff::Timestamp::from_millisecond(millis).ok()?;
    Some(time.to_zoned(jiff::tz::TimeZone::system()).strftime("%F %R").to_string())
}

#[cfg(test)]
#[path = "phrase_tests.rs"]
mod tests;
