//! A session's name, place and time.

use super::row::{Kind, Row, TitleRank};
use super::thread::Thread;
use crate::paths;
use crate::transcript::{About, Recorded, SessionKey};

const LONG_WINDOW: u32 = 1_000_000;

pub(super) fn about(all: &[Row], thread: &Thread, key: &SessionKey) -> About {
    let rows = || thread.rows.iter().copied();
    let settings = || rows().filter_map(|row| row.setting.as_deref());
    let times = || rows().filter(|row| row.is_message()).filter_map(|row| row.time);
    let long_window = |row: &Row| {
        matches!(
            row.kind,
            Kind::Attachment { long_window: true, .. }
                | Kind::LoggedRequest { long_window: true, .. }
        )
    };
    let first = rows().find(|row| row.is_message());
    About {
        agent: super::HABITS.id,
        id: key.name(),
        project: settings()
            .next()
            .map(|setting| paths::normalise(&setting.cwd))
            .unwrap_or_default(),
        title: title(all, thread).filter(|_| key.part.is_none()).unwrap_or_default(),
        branch: settings().map(|setting| setting.branch.clone()).rfind(|branch| !branch.is_empty()),
        client_version: rows()
            .rev()
            .find_map(|row| row.version)
            .map(|[a, b, c]| format!("{a}.{b}.{c}")),
        started: times().min(),
        ended: times().max(),
        parent: first.filter(|row| row.sidechain).map(|_| {
            settings().next().map(|setting| setting.session_id.clone()).unwrap_or_default()
        }),
        role: first.filter(|row| row.sidechain).and_then(|_| role(key)),
        forked_from: None,
        window: rows().any(long_window).then_some(LONG_WINDOW),
        starts_midway: thread.starts_midway,
        unheard_from: thread.unheard_from,
        recorded: Recorded {
            // Clients in between wrote a few kinds of attachment, but no listings.
            attachments: rows().any(|row| {
                matches!(row.kind, Kind::Attachment { .. })
                    && row.has(crate::transcript::Origin::Startup)
            }),
            startup_memory: rows()
                .any(|row| matches!(row.kind, Kind::Attachment { rendered: true, .. })),
        },
    }
}

/// The last title of the best kind. A `summary` record may be about another file's conversation.
fn title(all: &[Row], thread: &Thread) -> Option<String> {
    let titles = all.iter().filter_map(|row| match &row.kind {
        Kind::Title { text, rank, leaf } if !text.is_empty() => {
            let ours =
                *rank != TitleRank::Summary || leaf.is_some_and(|leaf| thread.find(leaf).is_some());
            ours.then_some((rank, text))
        }
        _ => None,
    });
    titles.max_by_key(|(rank, _)| **rank).map(|(_, text)| text.clone())
}

/// A subagent's type is in a small file beside its transcript.
fn role(key: &SessionKey) -> Option<String> {
    let path = key.path.with_file_name(format!("{}.meta.json", key.name()));
    let text = path.is_file().then(|| std::fs::read_to_string(path))?.ok()?;
    crate::transcript::jsonl::Object::parse(&text)?.filled("agentType").map(String::from)
}
