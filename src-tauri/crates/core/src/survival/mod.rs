//! Two windows to what became of everything in the first.
//!
//! `routes` follows items. The rest follows statements, in three stages that stay apart:
//! `statements` extracts them, `survivors` and `judge` match them against the window after, and
//! `rank` orders them by harm. `findings` joins the three, and the other modules build on it.

mod excerpt;
mod findings;
mod instructions;
mod judge;
mod knows;
mod life;
mod marks;
mod note;
mod rank;
mod routes;
mod since;
mod statements;
mod survivors;
mod unsupported;

pub(crate) use excerpt::excerpt;
pub use excerpt::{Excerpt, Mark};
pub(crate) use findings::Judged;
pub use findings::{Evidence, Finding, Findings};
pub use instructions::LostInstruction;
pub use judge::{Fate, Remark};
pub use knows::{Knowledge, Presence};
pub use life::Life;
pub use marks::Marks;
pub use note::{Note, NoteStyle};
pub use rank::Verdict;
pub use routes::{Caveat, Diff, Route, Routed};
pub use since::{Aftermath, Happening};
pub use statements::{Kind, Moot};
pub(crate) use statements::{Statement, error_line};
pub(crate) use survivors::Survivors;
pub use unsupported::Unsupported;

#[cfg(test)]
mod findings_tests;
