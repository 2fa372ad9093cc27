//! Whether a window still says what a sentence said. It goes by words, so it errs towards "no", and
//! it knows nothing of alarms or marks.

mod differences;
mod excerpt;
mod numbers;
mod sentence;
mod window_text;

pub use differences::Lack;
pub use excerpt::{Excerpt, Mark};
pub use sentence::Fate;

pub(crate) use excerpt::excerpt;
pub(crate) use sentence::{Match, find, find_task, quoted, reworded};
pub(crate) use window_text::{Summary, WindowText, is_prose};
