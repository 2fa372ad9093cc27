//! Runs the two built programs in a scratch home. Build them first; `scripts/test` does.

mod home;
mod server;
mod window;

pub use home::{Home, built};
pub use server::Server;
pub use window::{Window, eventually};
