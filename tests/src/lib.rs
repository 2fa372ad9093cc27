//! Runs the two built programs in a scratch home. Build them first; `scripts/test` does.

mod home;
mod window;

pub use home::Home;
pub use window::Window;
