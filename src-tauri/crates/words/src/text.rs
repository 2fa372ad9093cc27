//! Something to tell the user that is not yet in any language.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Add;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use crate::{Locale, facts};

/// The page words each one as it arrives, so to the page's code it is a string.
#[derive(Clone, PartialEq, Serialize, TS)]
#[ts(type = "string", rename = "Worded")]
pub struct Text(pub(crate) Part);

#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Part {
    /// Words from a session, a file or the system. A report masks these, and no others.
    Quoted(String),
    Fixed(Own<&'static str>),
    Number(f64),
    Fact {
        #[serde(rename = "$fact")]
        id: Own<String>,
        values: BTreeMap<&'static str, Part>,
    },
    Joined {
        #[serde(rename = "$joined")]
        parts: Vec<Part>,
    },
}

/// A report knows by this name that a string quotes nothing.
#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Own<T>(pub T);

impl Text {
    pub(crate) fn fact(id: &str, values: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        let values = values.into_iter().map(|(name, value)| (name, value.0)).collect();
        Self(Part::Fact { id: Own(id.replace('_', "-")), values })
    }

    /// The name of an enum's value, from terms.ftl. Its id is `kind`, and then the value's name in JSON.
    pub fn term(kind: &str, value: impl Serialize) -> Self {
        let name = serde_json::to_value(value).unwrap_or_default();
        Self::fact(&format!("{kind}-{}", name.as_str().unwrap_or_default()), [])
    }

    /// The sentence that explains a term.
    pub fn meaning(mut self) -> Self {
        if let Part::Fact { id, .. } = &mut self.0 {
            id.0 += ".meaning";
        }
        self
    }

    /// A sign or a name that is written in this program, and is the same in every language.
    pub fn fixed(text: &'static str) -> Self {
        Self(Part::Fixed(Own(text)))
    }

    /// Empty parts are left out.
    pub fn join(parts: impl IntoIterator<Item = impl Into<Self>>, between: &'static str) -> Self {
        let each = parts.into_iter().map(Into::into).filter(|part| !part.is_empty());
        let parts = each.flat_map(|part| [Part::Fixed(Own(between)), part.0]).skip(1).collect();
        Self(Part::Joined { parts })
    }

    /// Those that are there, with a space between them.
    pub fn sentences(all: impl IntoIterator<Item = Option<Self>>) -> Self {
        Self::join(all.into_iter().flatten(), " ")
    }

    /// As in "a, b and c". None for no parts.
    pub fn listed(mut parts: Vec<Self>) -> Option<Self> {
        let last = parts.pop()?;
        Some(if parts.is_empty() { last } else { facts::common_and(Self::join(parts, ", "), last) })
    }

    pub fn is_empty(&self) -> bool {
        match &self.0 {
            Part::Quoted(text) => text.is_empty(),
            Part::Joined { parts } => parts.is_empty(),
            Part::Fixed(_) | Part::Number(_) | Part::Fact { .. } => false,
        }
    }

    /// Its words, if all of it is a quotation.
    pub fn as_quoted(&self) -> Option<&str> {
        if let Part::Quoted(text) = &self.0 { Some(text) } else { None }
    }

    /// Each quotation in it, to mask or to shorten.
    pub fn quotations(&mut self) -> Vec<&mut String> {
        self.0.quotations()
    }

    pub fn worded(&self, locale: Locale) -> String {
        locale.word(&self.0)
    }
}

impl Part {
    fn quotations(&mut self) -> Vec<&mut String> {
        match self {
            Self::Quoted(text) => vec![text],
            Self::Fixed(_) | Self::Number(_) => Vec::new(),
            Self::Fact { values, .. } => values.values_mut().flat_map(Self::quotations).collect(),
            Self::Joined { parts } => parts.iter_mut().flat_map(Self::quotations).collect(),
        }
    }
}

/// In English, as the log, JSON and the hook's answers to a model have it.
impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.worded(Locale::En).fmt(out)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.worded(Locale::En), out)
    }
}

impl std::error::Error for Text {}

impl Default for Text {
    fn default() -> Self {
        String::new().into()
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, english: &&str) -> bool {
        self.worded(Locale::En) == *english
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Self;

    fn add(self, more: T) -> Self {
        Self::join([self, more.into()], "")
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Self {
        text.clone()
    }
}

macro_rules! quotes {
    ($($kind:ty => $words:expr),* $(,)?) => {$(
        impl From<$kind> for Text {
            fn from(text: $kind) -> Self {
                Self(Part::Quoted($words(text)))
            }
        }
    )*};
}

quotes! {
    String => String::from,
    &String => String::from,
    &str => String::from,
    std::borrow::Cow<'_, str> => String::from,
    &Path => |path: &Path| path.display().to_string(),
    &PathBuf => |path: &Path| path.display().to_string(),
}
