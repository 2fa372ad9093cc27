//! Why a request has no reply.

use ctxscope_core::{Error, Text, facts};
use serde::Serialize;
use ts_rs::TS;

pub type Answer<T> = Result<T, Fault>;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Fault {
    pub code: Code,
    pub message: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    /// No request has that name, or those arguments.
    BadRequest,
    /// It is out of this service's [`crate::Reach`].
    Refused,
    NotFound,
    /// A file cannot be read or written.
    File,
    /// What the user agreed to is no longer what would happen.
    Stale,
    /// A model's answer, or the program that was to give it, is of no use.
    Unusable,
    Bug,
}

impl Fault {
    pub fn new(code: Code, message: impl Into<Text>) -> Self {
        Self { code, message: message.into() }
    }

    pub fn bug(cause: impl std::fmt::Display) -> Self {
        Self::new(Code::Bug, facts::error_bug(cause.to_string()))
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.message.fmt(out)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::File { .. } => Code::File,
            Error::NotFound(_) => Code::NotFound,
            Error::Unusable(_) => Code::Unusable,
        };
        Self::new(code, error.text())
    }
}
