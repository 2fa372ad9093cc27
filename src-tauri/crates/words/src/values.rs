//! The kinds of value that a fact can have, and how each is rounded to be said.

use crate::text::Part;
use crate::{Text, facts};

pub enum Count {}
pub enum Tokens {}
pub enum Dollars {}
/// A length of time, in milliseconds.
pub enum Span {}
/// A quotation, or another fact.
pub enum Words {}

/// What can be given for a value of that kind.
pub trait Given<Kind> {
    fn value(self) -> Text;
}

macro_rules! whole_numbers {
    ($($kind:ty),*) => {$(
        impl Given<Count> for $kind {
            fn value(self) -> Text {
                Text(Part::Number(self as f64))
            }
        }

        impl Given<Tokens> for $kind {
            fn value(self) -> Text {
                tokens(self as u64)
            }
        }
    )*};
}

whole_numbers!(u32, u64, usize, i64);

impl Given<Count> for f64 {
    fn value(self) -> Text {
        Text(Part::Number(self))
    }
}

impl Given<Dollars> for f64 {
    fn value(self) -> Text {
        money(self)
    }
}

impl Given<Span> for i64 {
    fn value(self) -> Text {
        span(self)
    }
}

impl<T: Into<Text>> Given<Words> for T {
    fn value(self) -> Text {
        self.into()
    }
}

/// A count of tokens as people say it: `950`, `14.1k`, `167k`, `1.2M`.
pub fn tokens(count: impl Into<u64>) -> Text {
    let count = count.into();
    let tenths = |unit: f64| (count as f64 / unit * 10.0).round() / 10.0;
    match count {
        0..1000 => facts::common_number(count),
        1000..99_950 => facts::size_thousands(tenths(1e3)),
        99_950..999_500 => facts::size_thousands((count as f64 / 1e3).round()),
        999_500.. => facts::size_millions(tenths(1e6)),
    }
}

/// The same with its noun, whose ending follows the number only while that is written out.
pub fn token_count(count: impl Into<u64>) -> Text {
    let count = count.into();
    facts::common_tokens(count, count.min(1000))
}

pub fn money(dollars: f64) -> Text {
    let cents = (dollars * 100.0).round() as u64;
    facts::common_dollars((cents / 100).to_string(), format!("{:02}", cents % 100))
}

/// To the minute, and from two days on to the day.
pub fn span(millis: i64) -> Text {
    match ((millis + 30_000) / 60_000).max(1) {
        minutes @ ..60 => facts::common_minutes(minutes),
        minutes @ 60..2880 => facts::common_hours(minutes / 60, minutes % 60),
        minutes @ 2880.. => facts::common_days((minutes + 720) / 1440),
    }
}

/// The date and time of day in this machine's zone.
pub fn local_time(millis: i64) -> Option<String> {
    let time = jiff::Timestamp::from_millisecond(millis).ok()?;
    Some(time.to_zoned(jiff::tz::TimeZone::system()).strftime("%F %R").to_string())
}
