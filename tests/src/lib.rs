//! Runs the two built programs in a scratch home. Build them first; `scripts/test` does.

mod home;
mod window;

pub use home::{Home, built};
pub use window::Window;
