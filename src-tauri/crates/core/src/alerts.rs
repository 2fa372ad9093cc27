//! What is worth a notification in a running session.

use serde::Serialize;
use ts_rs::TS;

use crate::fates::verdict;
use crate::transcript::Millis;
use crate::{Analysis, Text, facts};

#[derive(Debug, PartialEq)]
pub struct Alert {
    /// The line of what happened, which tells it from the session's other alerts.
    pub line: u32,
    pub text: Text,
    pub leads_to: Lead,
}

/// Where the user can act on an alert.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Lead {
    WhatNow,
    Compaction(usize),
}

/// The last compaction, and the present window's passing of the level, if they came after `since`.
pub fn alerts(analysis: &Analysis, since: Millis) -> Vec<Alert> {
    let (session, wanted) = (&analysis.session, &analysis.user.settings.notifications);
    let mut alerts = Vec::new();
    if let Some((index, last)) = session.compactions.iter().enumerate().next_back()
        && wanted.compaction
        && last.summary.is_some()
        && last.time >= Some(since)
        && let Ok(verdict) = verdict(analysis, index)
    {
        let text = Text::join([facts::session_was_compacted(), verdict.headline], " ");
        alerts.push(Alert { line: last.line, text, leads_to: Lead::Compaction(index) });
    }
    let limits = analysis.limits();
    let share = |request: usize| {
        u64::from(session.requests[request].tokens()) * 100 / u64::from(limits.room)
    };
    let passed = session
        .ancestors(&session.now)
        .into_iter()
        .find(|request| share(*request) >= u64::from(wanted.level));
    if let Some(request) =
        passed.filter(|request| wanted.filling && session.requests[*request].time >= Some(since))
    {
        alerts.push(Alert {
            line: session.requests[request].line,
            text: Text::join(
                [
                    limits.fullness(session.requests[request].tokens()),
                    facts::session_see_what_now(),
                ],
                ". ",
            ),
            leads_to: Lead::WhatNow,
        });
    }
    alerts
}

/// The last compaction, if it came after `since`, has had no review, and the window after it is known.
pub fn newly_compacted(analysis: &Analysis, since: Millis) -> Option<usize> {
    let (index, last) = analysis.session.compactions.iter().enumerate().next_back()?;
    let is_readable = last.summary.is_some_and(|at| !analysis.session.items[at].is_opaque());
    let is_due = is_readable && last.time >= Some(since) && last.next_request().is_some();
    (is_due && matches!(analysis.review(index), Ok(None))).then_some(index)
}

#[cfg(test)]
mod tests {
    use crate::sample::Script;
    use crate::settings::Settings;

    #[test]
    fn each_alert_is_recent_and_can_be_turned_off() {
        let script = Script::new()
            .at(1000)
            .prompt("Never push to main.")
            .reply("a")
            .compact("Work goes on.")
            .unrecorded(130_000)
            .reply("b");
        let mut settings = Settings::default();
        let texts = |settings: &Settings, since| {
            let alerts = super::alerts(&script.analyse().with_settings(settings), since);
            alerts.into_iter().map(|alert| alert.text).collect::<Vec<_>>()
        };
        assert_eq!(
            texts(&settings, 0),
            [
                "The session was compacted. This compaction lost 1 rule of yours.",
                "The context is 74% full. Open “What now?” in ctxscope to compare your choices."
            ]
        );
        assert!(texts(&settings, 9_000_000).is_empty());
        (settings.notifications.level, settings.notifications.compaction) = (80, false);
        assert!(texts(&settings, 0).is_empty());
        (settings.notifications.level, settings.notifications.filling) = (50, false);
        assert!(texts(&settings, 0).is_empty());
    }
}
