//! Every request. Each is written once, as a method inside [`requests!`], which also makes it
//! callable by name and gives `bindings` its TypeScript.

/// Takes an `impl Service` whose methods have named arguments and return an [`Answer`].
macro_rules! requests {
    (impl Service {$(
        $(#[$doc:meta])*
        pub fn $name:ident(&$this:ident $(, $argument:ident: $kind:ty)* $(,)?) -> Answer<$reply:ty> $body:block
    )*}) => {
        impl Service {$(
            $(#[$doc])*
            pub fn $name(&$this $(, $argument: $kind)*) -> Answer<$reply> $body
        )*}

        pub(super) const REQUESTS: &[super::Request] = &[$(super::Request {
            name: stringify!($name),
            answer: |service, arguments| {
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                struct Arguments { $($argument: $kind),* }
                let Arguments { $($argument),* } = super::read(arguments)?;
                super::write(service.$name($($argument),*)?)
            },
            #[cfg(test)]
            types: |all| (vec![$((stringify!($argument), all.name::<$kind>())),*], all.name::<$reply>()),
        }),*];
    };
}

mod checkup;
mod export;
mod fates;
mod history;
mod hook;
mod library;
mod memory;
mod notes;
mod review;
mod rules;
mod session;
mod settings;

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use library::HeadStart;
pub(crate) use review::Runs;

use crate::{Answer, Code, Fault, Service};

pub(crate) struct Request {
    pub name: &'static str,
    /// From JSON to JSON.
    answer: fn(&Service, &str) -> Answer<String>,
    #[cfg(test)]
    pub types: fn(&mut crate::bindings::Declarations) -> crate::bindings::Signature,
}

pub(crate) fn all() -> impl Iterator<Item = &'static Request> {
    [
        checkup::REQUESTS,
        export::REQUESTS,
        fates::REQUESTS,
        history::REQUESTS,
        hook::REQUESTS,
        library::REQUESTS,
        memory::REQUESTS,
        notes::REQUESTS,
        review::REQUESTS,
        rules::REQUESTS,
        session::REQUESTS,
        settings::REQUESTS,
    ]
    .into_iter()
    .flatten()
}

impl Service {
    /// Answers the request of that name, from a JSON object of its arguments, in JSON. It blocks.
    pub fn call(&self, name: &str, arguments: &str) -> Answer<String> {
        let request = all().find(|request| request.name == name);
        let request = request
            .ok_or_else(|| Fault::new(Code::BadRequest, format!("no request is called {name}")))?;
        // A panic is in the log already, and the other faults are answers to what was asked.
        contained(|| (request.answer)(self, arguments)).inspect_err(|fault| {
            if fault.code == Code::File {
                ctxscope_core::log::failed(&format!("the request {}", request.name), fault);
            }
        })
    }
}

/// A panic becomes a fault.
pub(crate) fn contained<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        Err(Fault::bug(cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default()))
    })
}

fn read<T: DeserializeOwned>(arguments: &str) -> Answer<T> {
    serde_json::from_str(arguments).map_err(|error| Fault::new(Code::BadRequest, error.to_string()))
}

fn write(reply: impl Serialize) -> Answer<String> {
    serde_json::to_string(&reply).map_err(Fault::bug)
}
