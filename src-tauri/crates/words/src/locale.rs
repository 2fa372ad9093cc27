//! The languages, and the wording of a text in one of them.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::text::Part;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Locale {
    En,
    Uk,
    Ru,
}

/// What a page needs to word its own messages and the facts that it is sent.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Catalogue {
    locale: Locale,
    source: &'static str,
}

/// A language's files: those that the page needs, and those that only Rust code words.
macro_rules! files {
    ($tag:literal) => {
        [
            files!($tag: asking checkup common compactions context errors export memory projects rules session settings terms),
            files!($tag: help notes sample terminal),
        ]
    };
    ($tag:literal: $($name:ident)*) => {
        concat!($(include_str!(concat!("../../../../locales/", $tag, "/", stringify!($name), ".ftl"))),*)
    };
}

impl Locale {
    pub(crate) const ALL: [Self; 3] = [Self::En, Self::Uk, Self::Ru];

    /// The first of a user's languages, such as `uk-UA`, that ctxscope speaks.
    pub fn among(tags: impl IntoIterator<Item = String>) -> Self {
        let known = |tag: String| {
            let language = tag.split(['-', '_', '.']).next()?.to_lowercase();
            Self::ALL.into_iter().find(|locale| locale.tag() == language)
        };
        tags.into_iter().find_map(known).unwrap_or(Self::En)
    }

    pub fn of_system() -> Self {
        Self::among(sys_locale::get_locales())
    }

    pub fn catalogue(self) -> Catalogue {
        Catalogue { locale: self, source: self.sources()[0] }
    }

    /// For a message whose id follows from a name, as that of a flag's help does.
    pub fn message(self, id: &str) -> Option<String> {
        self.format(id, &FluentArgs::new())
    }

    fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Uk => "uk",
            Self::Ru => "ru",
        }
    }

    pub(crate) fn sources(self) -> [&'static str; 2] {
        match self {
            Self::En => files!("en"),
            Self::Uk => files!("uk"),
            Self::Ru => files!("ru"),
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 3] =
            [const { OnceLock::new() }; 3];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(self.tag().parse().into_iter().collect());
            // The marks that Fluent puts around values would end up in notes and commands.
            bundle.set_use_isolating(false);
            if self != Self::En {
                bundle.set_formatter(Some(|value, _| {
                    let FluentValue::Number(number) = value else { return None };
                    Some(number.as_string().replace('.', ","))
                }));
            }
            for source in self.sources() {
                let resource = FluentResource::try_new(source.into());
                bundle.add_resource_overriding(resource.expect("a test parses every file"));
            }
            bundle
        })
    }

    fn format(self, id: &str, values: &FluentArgs) -> Option<String> {
        let bundle = self.bundle();
        let pattern = match id.split_once('.') {
            Some((id, attribute)) => bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(id)?.value()?,
        };
        Some(bundle.format_pattern(pattern, Some(values), &mut Vec::new()).into())
    }

    pub(crate) fn word(self, part: &Part) -> String {
        match part {
            Part::Quoted(text) => text.clone(),
            Part::Fixed(text) => text.0.into(),
            Part::Number(number) => number.to_string(),
            Part::Joined { parts } => parts.iter().map(|part| self.word(part)).collect(),
            Part::Fact { id, values } => {
                let value = |part: &Part| {
                    if let Part::Number(number) = part {
                        FluentValue::from(*number)
                    } else {
                        self.word(part).into()
                    }
                };
                let values = values.iter().map(|(name, part)| (*name, value(part))).collect();
                self.format(&id.0, &values).unwrap_or_else(|| id.0.clone())
            }
        }
    }
}
