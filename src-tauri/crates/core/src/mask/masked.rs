//! The two kinds of text that may leave ctxscope. Any other string counts as the transcript's.

use std::fmt;
use std::ops::{Add, Deref};

use serde::Serialize;
use ts_rs::TS;

/// Text that has been through a mask.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Masked(pub(super) String);

/// An id of ctxscope's own, which quotes nothing. Even a report of sizes has it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, TS)]
pub struct Own(pub String);

impl Masked {
    /// What is written in this program needs no mask.
    pub(crate) fn fixed(text: &'static str) -> Self {
        Self(text.into())
    }

    /// Cuts, quotes or escapes it. `shape` must add no text of the session's.
    pub(crate) fn shaped(&self, shape: impl FnOnce(&str) -> String) -> Self {
        Self(shape(&self.0))
    }
}

impl Add for Masked {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0 + &more.0)
    }
}

impl FromIterator<Masked> for Masked {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        Self(all.into_iter().map(|one| one.0).collect())
    }
}

macro_rules! reads_as_text {
    ($($name:ident),*) => {$(
        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(out)
            }
        }

        impl<T: AsRef<str> + ?Sized> PartialEq<T> for $name {
            fn eq(&self, other: &T) -> bool {
                self.0 == other.as_ref()
            }
        }

        impl From<$name> for String {
            fn from(text: $name) -> Self {
                text.0
            }
        }
    )*};
}

reads_as_text!(Masked, Own);
