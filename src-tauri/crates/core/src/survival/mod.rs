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

pub use excerpt::Excerpt;
pub use findings::{Finding, Findings};
pub use judge::Fate;
pub use knows::{Knowledge, Presence};
pub use life::Life;
pub use marks::Marks;
pub use note::{Note, NoteStyle};
pub use rank::Verdict;
pub use routes::{Diff, Route, Routed};

pub(crate) use excerpt::excerpt;
pub(crate) use findings::Judged;
pub(crate) use statements::{Kind, Statement, error_line};
pub(crate) use survivors::Survivors;

#[cfg(test)]
mod findings_tests;
