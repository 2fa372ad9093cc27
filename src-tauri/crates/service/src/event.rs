//! What every page is told without asking.

use ctxscope_core::Text;
use ctxscope_core::alerts::Lead;
use ctxscope_core::library::Opened;
use ctxscope_core::transcript::SessionKey;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "name", content = "payload", rename_all = "snake_case")]
pub enum Event {
    /// A path was dropped on the window, chosen in its dialog, or given to a second start.
    Opened(Opened),
    /// The lists of sessions may have changed.
    Changed {
        /// Those that changed, of the ones that any page has asked about.
        sessions: Vec<SessionKey>,
        /// A memory file changed too.
        memory: bool,
    },
    /// Whether any folder is checked every few seconds, for want of the system's notices.
    Polling(bool),
    Alert {
        session: SessionKey,
        /// The session's.
        title: Text,
        /// It holds no transcript text.
        text: Text,
        leads_to: Lead,
    },
    /// The settings or the marks have changed.
    Stored(()),
    /// A review or a brief has started, ended or been stored.
    Reviewed(()),
    /// Files indexed so far, and in all; zeros when it is done.
    Indexing(usize, usize),
    /// Files read so far, and in all.
    Reading(usize, usize),
}
