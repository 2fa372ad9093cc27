//! Every fact that the Rust code can state. Each is worded by the message of the same name, with
//! hyphens, in the Fluent file of the same name as its module. A test holds the two together.

macro_rules! facts {
    ($($name:ident($($value:ident: $kind:ident),*);)*) => {
        $(pub fn $name($($value: impl crate::values::Given<crate::values::$kind>),*) -> crate::Text {
            crate::Text::fact(stringify!($name), [$((stringify!($value), $value.value())),*])
        })*

        #[cfg(test)]
        pub(super) const DECLARED: &[(&str, &[&str])] = &[$((stringify!($name), &[$(stringify!($value)),*])),*];
    };
}

mod asking;
mod checkup;
mod common;
mod compactions;
mod context;
mod errors;
mod export;
mod memory;
mod notes;
mod projects;
mod rules;
mod sample;
mod session;
mod settings;
mod terminal;

pub use asking::*;
pub use checkup::*;
pub use common::*;
pub use compactions::*;
pub use context::*;
pub use errors::*;
pub use export::*;
pub use memory::*;
pub use notes::*;
pub use projects::*;
pub use rules::*;
pub use sample::*;
pub use session::*;
pub use settings::*;
pub use terminal::*;

/// Each fact's name, and those of its values.
#[cfg(test)]
pub(crate) fn declared() -> Vec<(&'static str, &'static [&'static str])> {
    [
        asking::DECLARED,
        checkup::DECLARED,
        common::DECLARED,
        compactions::DECLARED,
        context::DECLARED,
        errors::DECLARED,
        export::DECLARED,
        memory::DECLARED,
        notes::DECLARED,
        projects::DECLARED,
        rules::DECLARED,
        sample::DECLARED,
        session::DECLARED,
        settings::DECLARED,
        terminal::DECLARED,
    ]
    .concat()
}
