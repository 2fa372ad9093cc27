//! What is known about each model. The facts are one dated table, `models.json`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize)]
pub(crate) struct Table {
    pub as_of: String,
    models: Vec<Model>,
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

pub(crate) fn find(id: &str) -> Option<&'static Model> {
    let name = short_name(id);
    TABLE.models.iter().find(|model| model.ids.iter().any(|id| id == name))
}

impl Tokenizer {
    pub fn of(id: &str) -> Self {
        match find(id) {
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
    fn images_cost_what_the_api_documents() {
        assert_eq!(Tokenizer::Classic.image_tokens(1000, 1000), 1296);
        assert_eq!(Tokenizer::Dense.image_tokens(1920, 1080), 2691);
        assert_eq!(Tokenizer::Classic.image_tokens(1920, 1080), 1560);
        assert_eq!(Tokenizer::Dense.image_tokens(3840, 2160), 4784);
    }
}
