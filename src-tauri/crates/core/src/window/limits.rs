//! The window's size and the point where the client compacts. No transcript states either.

use serde::Serialize;
use ts_rs::TS;

use crate::models;
use crate::settings::Settings;
use crate::transcript::{Millis, Request, Session, Trigger};

const LEAST_WINDOW: u32 = 100_000;
const USUAL_WINDOW: u32 = 200_000;
const LONG_WINDOW: u32 = 1_000_000;
/// After about this long a pause the client compacts whatever the size.
const IDLE: Millis = 50 * 60_000;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Limits {
    /// The model of the last request, under which a correction is stored.
    pub model: String,
    pub window: u32,
    pub window_source: LimitSource,
    pub auto_compact: u32,
    pub auto_compact_source: LimitSource,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum LimitSource {
    User,
    /// Inferred from this session's sizes and compactions.
    Session,
    /// Usual for the model.
    Usual,
}

impl Limits {
    pub(crate) fn of(session: &Session, settings: &Settings, reserve: u32) -> Self {
        let model = session.requests.last().map_or("", |request| &request.model);
        let on_model = |request: &usize| &*session.requests[*request].model == model;
        let sizes =
            (0..session.requests.len()).filter(on_model).map(|at| session.requests[at].tokens());
        let peak = sizes.max().unwrap_or(0);
        let automatic = session.compactions.iter().filter(|compaction| {
            let last = compaction.before.base.filter(on_model).map(|last| &session.requests[last]);
            let pause =
                |last: &Request| compaction.time.zip(last.time).map_or(0, |(now, then)| now - then);
            compaction.trigger == Trigger::Auto && last.is_some_and(|last| pause(last) < IDLE)
        });
        // The compaction that fired lowest is nearest the line; the others overshot it. One that
        // fired far below the peak had another cause.
        let fired = automatic.filter_map(|compaction| compaction.stated_tokens);
        let fired = fired.filter(|tokens| *tokens >= peak / 4 * 3).min();
        let usual = models::find(model).map_or(USUAL_WINDOW, |model| model.window);
        // A setting can hold a long window down to any size; the compactions then give it away.
        let held_down = fired
            .filter(|tokens| (LEAST_WINDOW - reserve..usual / 2).contains(tokens))
            .map(|tokens| match tokens {
                150_000..USUAL_WINDOW => USUAL_WINDOW,
                _ => (tokens + reserve + 5000) / 10_000 * 10_000,
            });
        let seen = match session.about.window {
            _ if held_down.is_some() => held_down,
            None if peak > USUAL_WINDOW => Some(LONG_WINDOW.max(peak)),
            stated => stated,
        };
        let chosen = settings.models.get(models::short_name(model)).cloned().unwrap_or_default();
        let pick = |user: Option<u32>, seen: Option<u32>, usual: u32| match (user, seen) {
            (Some(tokens), _) => (tokens, LimitSource::User),
            (_, Some(tokens)) => (tokens, LimitSource::Session),
            _ => (usual, LimitSource::Usual),
        };
        let (window, window_source) = pick(chosen.window, seen, usual);
        let usual_line = window.saturating_sub(reserve).max(window / 2);
        let (auto_compact, auto_compact_source) = pick(
            chosen.auto_compact,
            fired.map(|tokens| tokens.min(usual_line.max(peak))),
            usual_line,
        );
        let model = models::short_name(model).to_owned();
        Self { model, window, window_source, auto_compact, auto_compact_source }
    }
}
