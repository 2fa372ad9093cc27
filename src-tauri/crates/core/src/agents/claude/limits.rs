//! The settings and variables by which Claude Code sizes its window.

use super::Config;
use crate::agents::Configured;
use crate::models::{LONG_WINDOW, USUAL_WINDOW};
use crate::transcript::{SessionInfo, Version};

/// From this client on, a long window is compacted as one of `HELD_TO`.
const HOLDS_FROM: Version = [2, 1, 358];
const HELD_TO: u32 = 400_000;

pub(super) fn configured(config: &Config, info: &SessionInfo, model: &str) -> Configured {
    let variable = |name| tokens(&config.variable(name)?);
    let chosen =
        config.variable("ANTHROPIC_MODEL").or_else(|| Some(config.get("/model")?.as_str()?.into()));
    let is_long = chosen.is_some_and(|chosen| {
        chosen.to_lowercase().strip_suffix("[1m]").is_some_and(|name| model.contains(name))
    });
    let stated = || {
        let value = config.get("/autoCompactWindow")?;
        value.as_str().map_or_else(|| value.as_u64()?.try_into().ok(), tokens)
    };
    let is_claude = model.contains("claude");
    Configured {
        window: variable("CLAUDE_CODE_MAX_CONTEXT_TOKENS")
            .filter(|_| !is_claude || config.is_on("DISABLE_COMPACT"))
            .or(config.is_on("CLAUDE_CODE_DISABLE_1M_CONTEXT").then_some(USUAL_WINDOW))
            .or(is_long.then_some(LONG_WINDOW)),
        compact_window: variable("CLAUDE_CODE_AUTO_COMPACT_WINDOW")
            .or_else(stated)
            .map(|size| size.clamp(100_000, LONG_WINDOW)),
        usual_compact_window: (is_claude && info.version() >= Some(HOLDS_FROM)).then_some(HELD_TO),
        percent: variable("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE").filter(|percent| *percent <= 100),
        line: None,
    }
}

/// Such as `200000`, `500k` or `1M`.
fn tokens(text: &str) -> Option<u32> {
    let text = text.trim().to_lowercase().replace('k', "e3").replace('m', "e6");
    Some(text.parse::<f64>().ok()? as u32).filter(|tokens| *tokens > 0)
}
