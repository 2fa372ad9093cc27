//! What is known about each model. The facts are one dated table, `models.json`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The two sizes that Claude's windows come in.
pub(crate) const USUAL_WINDOW: u32 = 200_000;
pub(crate) const LONG_WINDOW: u32 = 1_000_000;

#[derive(Deserialize)]
pub(crate) struct Table {
    pub as_of: String,
    models: Vec<Model>,
    /// By the start of a model's id.
    windows_of_others: BTreeMap<String, u32>,
}

#[derive(Deserialize)]
pub(crate) struct Model {
    ids: Vec<String>,
    pub window: u32,
    tokenizer: Tokenizer,
    pub price: Price,
    /// What fast mode multiplies the price by, where that is known.
    pub fast_factor: Option<f64>,
    pub long_prompt: Option<Surcharge>,
}

#[derive(Deserialize)]
pub(crate) struct Surcharge {
    pub above: u32,
    pub factor: f64,
}

/// US dollars for a million tokens. `models.json` lists the five in this order.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    pub write_5m: f64,
    pub write_1h: f64,
    pub read: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tokenizer {
    /// Claude up to Opus 4.6.
    Classic,
    /// Claude from Opus 4.7: about a third more tokens for the same text.
    Dense,
    /// Another maker's.
    Other,
}

/// Prices are the makers’ own, but for three. Fable 5.2’s and Opus 5.5’s fast mode are resellers’
/// figures, and Opus 5.6’s is what Claude Code 2.1.358 reckons with.
pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("models.json")).expect("a test parses the table")
});

/// The id without maker, provider or date: `us.anthropic.claude-opus-4-5-20251101-v1:0` is `opus-4-5`.
pub(crate) fn short_name(id: &str) -> &str {
    let Some((_, name)) = id.split_once("claude-") else {
        return id;
    };
    let name = name.split(['[', '@', ':']).next().unwrap_or(name);
    let name = name.strip_suffix("-v1").unwrap_or(name);
    match name.rsplit_once('-') {
        Some((name, date)) if date.len() == 8 && date.starts_with("20") => name,
        _ => name,
    }
}

/// The short name of an id, or for `sonnet` and its like that of the newest such model.
pub(crate) fn by_alias(name: &str) -> &str {
    let mut ids = TABLE.models.iter().flat_map(|model| &model.ids);
    ids.find(|id| id.split('-').next() == Some(name)).map_or(short_name(name), String::as_str)
}

/// A family and a version, in whatever order and with whatever marks an id spells them.
#[derive(PartialEq)]
struct Name<'a> {
    family: &'a str,
    version: [u8; 2],
    /// It has no further word, which might stand for another price.
    is_plain: bool,
}

impl<'a> Name<'a> {
    fn of(short: &'a str) -> Option<Self> {
        let words =
            short.split(['-', '.', '_']).filter(|word| !matches!(*word, "thinking" | "latest"));
        let words = words.filter(|word| word.len() != 8 || !word.starts_with("20"));
        let (numbers, names): (Vec<&str>, Vec<&str>) =
            words.partition(|word| word.parse::<u8>().is_ok());
        let number = |at: usize| numbers.get(at)?.parse().ok();
        Some(Self {
            family: names.first()?,
            version: [number(0)?, number(1).unwrap_or(0)],
            is_plain: names.len() == 1 && numbers.len() < 3,
        })
    }
}

static NAMES: LazyLock<Vec<(Name, &Model)>> = LazyLock::new(|| {
    let each =
        |model: &'static Model| model.ids.iter().filter_map(move |id| Some((Name::of(id)?, model)));
    TABLE.models.iter().flat_map(each).collect()
});

/// Exactly that model. Only this may give a price.
pub(crate) fn find(id: &str) -> Option<&'static Model> {
    let id = id.to_lowercase();
    let name = Name::of(short_name(&id))?;
    NAMES.iter().find(|(known, _)| *known == name).map(|(_, model)| *model)
}

/// That model, or else the latest before it in its family.
pub(crate) fn nearest(id: &str) -> Option<&'static Model> {
    let id = id.to_lowercase();
    let name = Name::of(short_name(&id))?;
    let earlier = NAMES
        .iter()
        .filter(|(known, _)| known.family == name.family && known.version <= name.version);
    earlier.max_by_key(|(known, _)| known.version).map(|(_, model)| *model)
}

/// That of another maker's model. A later version is not guessed from an earlier one.
pub(crate) fn window_of_other(id: &str) -> Option<u32> {
    let name = id.rsplit('/').next()?.to_lowercase();
    let starts = |start: &str| {
        name.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', ':']))
    };
    TABLE.windows_of_others.iter().rfind(|(start, _)| starts(start)).map(|(_, window)| *window)
}

impl Tokenizer {
    pub fn of(id: &str) -> Self {
        match nearest(id) {
            Some(model) => model.tokenizer,
            None if id.contains("claude-3") => Self::Classic,
            None if id.contains("claude") => Self::Dense,
            None => Self::Other,
        }
    }

    /// Tokens for each `o200k_base` token, used until the session's own ratio is known.
    pub fn usual_factor(self) -> f64 {
        match self {
            Self::Classic => 1.17,
            Self::Dense => 1.62,
            Self::Other => 1.0,
        }
    }

    /// For a text that no bill covers.
    pub fn estimate(self, text: &str) -> u32 {
        (f64::from(crate::tokenizer::count(text)) * self.usual_factor()).round() as u32
    }

    /// One token for each 28-pixel patch, after the image is scaled to the model's limits.
    pub fn image_tokens(self, width: u32, height: u32) -> u32 {
        let (edge, most) = if self == Self::Dense { (2576, 4784) } else { (1568, 1568) };
        let (long, short) = (width.max(height).max(1), width.min(height).max(1));
        let patches = |side: u32| {
            let other = (f64::from(side) * f64::from(short) / f64::from(long)).round() as u32;
            side.div_ceil(28) * other.max(1).div_ceil(28)
        };
        let mut sizes = (1..=long.min(edge)).rev().map(patches);
        sizes.find(|tokens| *tokens <= most).unwrap_or(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_match_whole_names_only() {
        let bedrock = find("us.anthropic.claude-opus-4-5-20251101-v1:0").unwrap();
        assert_eq!((bedrock.window, bedrock.price.output), (200_000, 25.0));
        assert_eq!(find("claude-opus-4-20250514").unwrap().price.input, 15.0);
        assert!(find("claude-opus-5-9").is_none());
        assert_eq!(Tokenizer::of("claude-opus-5-9"), Tokenizer::Dense);
        assert_eq!(Tokenizer::of("MiniMax-M2"), Tokenizer::Other);
    }

    #[test]
    fn other_makers_windows_come_from_the_table_or_not_at_all() {
        let ids = ["openai/gpt-5.4-mini", "gpt-5.4", "gpt-5-mini", "gpt-5.9", "llama-9"];
        assert_eq!(
            ids.map(window_of_other),
            [Some(400_000), Some(1_050_000), Some(400_000), None, None]
        );
    }

    #[test]
    fn images_cost_what_the_api_documents() {
        assert_eq!(Tokenizer::Classic.image_tokens(1000, 1000), 1296);
        assert_eq!(Tokenizer::Dense.image_tokens(1920, 1080), 2691);
        assert_eq!(Tokenizer::Classic.image_tokens(1920, 1080), 1560);
        assert_eq!(Tokenizer::Dense.image_tokens(3840, 2160), 4784);
    }

    #[test]
    fn a_gateways_spelling_has_the_price_and_a_later_model_only_the_window() {
        let input = |id| find(id).map(|model| model.price.input);
        let ids = [
            "anthropic/claude-opus-4.8",
            "claude-4.5-sonnet-20250929",
            "claude-haiku-4-5-thinking",
            "claude-opus-4.8-fast",
            "claude-opus-6",
        ];
        assert_eq!(ids.map(input), [Some(5.0), Some(3.0), Some(1.0), None, None]);
        assert_eq!(nearest("claude-opus-6").unwrap().window, 1_000_000);
    }
}
