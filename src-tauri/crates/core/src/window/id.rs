//! What tells a tile from the others, in every window that holds it.

use std::fmt;

use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::Own;
use crate::transcript::Item;

#[derive(Debug, Clone, PartialEq, Eq, Hash, TS)]
#[ts(type = "string")]
pub enum TileId {
    Item {
        line: u32,
        part: u32,
    },
    Unrecorded(Unrecorded),
    /// A digest, which does not give the path away.
    Disk(String),
}

/// A part of the bill that the transcript does not explain, by when it appeared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unrecorded {
    Startup,
    History,
    PutBack,
    Hidden,
}

impl Unrecorded {
    pub(super) const ALL: [Self; 4] = [Self::Startup, Self::History, Self::PutBack, Self::Hidden];
}

impl TileId {
    pub(crate) fn of(item: &Item) -> Self {
        Self::Item { line: item.line, part: item.part }
    }

    pub(crate) fn on_disk(path: &str) -> Self {
        Self::Disk(crate::text::digest(path))
    }
}

/// As the command line's JSON has it.
impl fmt::Display for TileId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Item { line, part } => write!(out, "{line}:{part}"),
            Self::Unrecorded(Unrecorded::Startup) => out.write_str("unrecorded:startup"),
            Self::Unrecorded(Unrecorded::History) => out.write_str("unrecorded:history"),
            Self::Unrecorded(Unrecorded::PutBack) => out.write_str("unrecorded:put-back"),
            Self::Unrecorded(Unrecorded::Hidden) => out.write_str("unrecorded:hidden"),
            Self::Disk(digest) => write!(out, "disk:{digest}"),
        }
    }
}

impl Serialize for TileId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Own(self.to_string()).serialize(to)
    }
}
