//! What a compaction did to everything in the window before it.
//!
//! `routes` follows items, with the `router`. The rest follows the user's words: `comparison` looks
//! for each sentence in the window after, and `findings` adds the user's marks and raises the
//! alarms, or takes them from a review, whose `claims` must hold. `words` and `verdict` are what the
//! front ends show. `afterwards` lists what followed, and `harm` what
//! went wrong in it. A `brief` is held to the transcript in the same way as a review.

mod afterwards;
mod approval;
mod brief;
mod claims;
mod comparison;
mod finding;
mod findings;
mod harm;
mod instructions;
mod invented;
mod knows;
mod life;
mod mishap;
mod reviewed;
mod router;
mod routes;
mod verdict;
mod words;

pub use afterwards::{Doer, Happened, Happening, Step};
pub use brief::{Applies, Brief, Matter};
pub use finding::{Finding, Judge, Kind, WordRoute};
pub use harm::{Harm, HarmKind};
pub use knows::{Knowledge, Presence, knows};
pub use life::{Stage, life};
pub use reviewed::Reviewer;
pub use router::Route;
pub use routes::{Caveat, Diff, Routed, diff};
pub use verdict::{Conclusion, Status, Verdict, verdict, verdicts};
pub use words::{MessageDiff, Words, words};

pub(crate) use claims::{locate, locate_among, locate_consequence, locate_invented, spoken};
pub(crate) use comparison::{compare, said_after, survivors};
pub(crate) use findings::findings;
pub(crate) use reviewed::{Loss, Reviewed};

#[cfg(test)]
pub(crate) mod tests;
