//! The window's size and the point where the client compacts. No transcript states either.

use serde::Serialize;
use ts_rs::TS;

use crate::agents::Line;
use crate::models::{LONG_WINDOW, USUAL_WINDOW};
use crate::transcript::{Millis, Request, Trigger};
use crate::{Analysis, Text, facts, models};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Limits {
    /// The model of the last request, under which a correction is stored.
    pub model: String,
    pub window: u32,
    pub window_source: LimitSource,
    pub auto_compact: u32,
    pub auto_compact_source: LimitSource,
    /// The part of the window that can fill before the client compacts. Endless where it is unknown.
    #[serde(skip)]
    pub(crate) room: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum LimitSource {
    User,
    /// Inferred from this session's sizes and compactions.
    Session,
    /// From the client's settings and variables, as they are today.
    Client,
    /// Usual for the model.
    Usual,
    /// What the client takes any model to have that it does not know.
    Assumed,
    /// Nothing says. The figure is only the session's peak.
    Unknown,
}

impl Limits {
    pub fn is_known(&self) -> bool {
        self.window_source != LimitSource::Unknown
    }

    pub(crate) fn fullness(&self, tokens: u32) -> Text {
        match self.room < self.window {
            true => facts::session_holds_and_compacts(tokens, self.auto_compact),
            false => facts::session_fullness(
                (u64::from(tokens) * 100 + u64::from(self.room / 2)) / u64::from(self.room),
            ),
        }
    }

    pub(crate) fn of(analysis: &Analysis) -> Self {
        let (session, user, habits) = (&analysis.session, &analysis.user, analysis.agent.habits());
        let (settings, reserve) = (&user.settings, habits.reserve);
        let model = session.requests.last().map_or("", |request| &request.model);
        let on_model = |request: &usize| &*session.requests[*request].model == model;
        let sizes =
            (0..session.requests.len()).filter(on_model).map(|at| session.requests[at].tokens());
        let peak = sizes.max().unwrap_or(0);
        let idle = analysis.agent.compacts_when_idle().unwrap_or(Millis::MAX);
        let automatic = session.compactions.iter().filter(|compaction| {
            let last = compaction.before.base.filter(on_model).map(|last| &session.requests[last]);
            let pause =
                |last: &Request| compaction.time.zip(last.time).map_or(0, |(now, then)| now - then);
            compaction.trigger == Trigger::Auto && last.is_some_and(|last| pause(last) < idle)
        });
        // The compaction that fired lowest is nearest the line; the others overshot it. One that
        // fired far below the peak had another cause.
        let fired = automatic.filter_map(|compaction| compaction.stated_tokens);
        let fired = fired.filter(|tokens| *tokens >= peak / 4 * 3).min();
        let claude = models::nearest(model).map(|model| model.window);
        let known = claude.or(habits.assumed_window).or_else(|| models::window_of_other(model));
        let usual = known.unwrap_or(peak.max(1));
        let held_down = fired.and_then(|tokens| analysis.agent.held_down_window(tokens, usual));
        let seen = match session.info.window {
            _ if held_down.is_some() => held_down,
            None if peak > USUAL_WINDOW && claude.or(habits.assumed_window).is_some() => {
                Some(LONG_WINDOW.max(peak))
            }
            None if peak > usual => Some(peak),
            stated => stated,
        };
        let chosen = settings.models.get(models::short_name(model)).cloned().unwrap_or_default();
        let client =
            analysis.agent.configured(&user.places, analysis.folder(), &session.info, model);
        // Today's settings count only where the session's own sizes do not belie them.
        let pick = |user: Option<u32>, seen: Option<u32>, set: Option<u32>, usual: u32| match (
            user, seen, set,
        ) {
            (Some(tokens), ..) => (tokens, LimitSource::User),
            (_, Some(tokens), _) => (tokens, LimitSource::Session),
            (.., Some(tokens)) if tokens.saturating_add(reserve) >= peak => {
                (tokens, LimitSource::Client)
            }
            _ => (usual, LimitSource::Usual),
        };
        let (window, window_source) = pick(chosen.window, seen, client.window, usual);
        let line_of =
            |size: Option<u32>| (habits.compacts_at)(size.map_or(window, |size| size.min(window)));
        let usual_line = line_of(client.usual_compact_window.filter(|size| *size >= peak));
        let by_share = client
            .percent
            .map(|percent| client.compact_window.unwrap_or(window).min(window) / 100 * percent);
        let set = [
            client.compact_window.map(|size| line_of(Some(size))),
            by_share.map(|line| line.min(usual_line)),
            client.line.map(|line| match line {
                Line::At(tokens) => tokens.min(usual_line),
                Line::Share(share) => (f64::from(window) * share) as u32,
                Line::Leaving(tokens) => window.saturating_sub(tokens),
            }),
        ];
        let fired = fired.map(|tokens| tokens.min(line_of(None).max(peak)));
        let (auto_compact, auto_compact_source) =
            pick(chosen.auto_compact, fired, set.into_iter().flatten().min(), usual_line);
        let source = |source| {
            if source != LimitSource::Usual {
                source
            } else if known.is_none() && window_source == LimitSource::Usual {
                LimitSource::Unknown
            } else if claude.is_none() && habits.assumed_window.is_some() {
                LimitSource::Assumed
            } else {
                source
            }
        };
        let (window_source, auto_compact_source) =
            (source(window_source), source(auto_compact_source));
        let model = models::short_name(model).to_owned();
        Self {
            model,
            window,
            window_source,
            auto_compact,
            auto_compact_source,
            room: match window_source {
                LimitSource::Unknown => u32::MAX,
                LimitSource::User
                | LimitSource::Session
                | LimitSource::Client
                | LimitSource::Usual
                | LimitSource::Assumed => window.min(auto_compact.saturating_add(reserve)).max(1),
            },
        }
    }
}

terms!(LimitSource => "limit");
