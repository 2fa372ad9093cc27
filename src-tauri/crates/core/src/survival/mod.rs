//! Two windows to what became of everything in the first.

mod routes;

pub use routes::{Caveat, Diff, Route, Routed};
