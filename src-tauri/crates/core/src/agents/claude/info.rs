//! A session's name, place and time.

use super::row::{Kind, Row, TitleRank};
use super::thread::Thread;
use crate::models::LONG_WINDOW;
use crate::paths;
use crate::transcript::{Recorded, SessionInfo, SessionKey};

pub(super) fn session_info(all: &[Row], thread: &Thread, key: &SessionKey) -> SessionInfo {
    let rows = || thread.rows.iter().copied();
    let settings = || rows().filter_map(|row| row.setting.as_deref());
    let times = || rows().filter(|row| row.is_message()).filter_map(|row| row.time);
    let moved = all
        .iter()
        .rev()
        .find_map(|row| if let Kind::Relocated(folder) = &row.kind { Some(folder) } else { None });
    let first = rows().find(|row| row.is_message());
    let startup_memory =
        rows().any(|row| matches!(row.kind, Kind::Attachment { rendered: true, .. }));
    SessionInfo {
        estimated: false,
        hides_kept: false,
        closing_tool: None,
        agent: super::HABITS.id,
        id: key.name(),
        project: moved
            .filter(|folder| !folder.is_empty())
            .or(settings().next().map(|setting| &setting.cwd))
            .map(|folder| paths::normalise(folder))
            .unwrap_or_default(),
        title: title(all, thread).filter(|_| key.part.is_none()).unwrap_or_default(),
        branch: settings().map(|setting| setting.branch.clone()).rfind(|branch| !branch.is_empty()),
        provider: (thread.replies.keys().rfind(|(id, _)| id.starts_with("msg_")))
            .and_then(|(id, _)| super::asking::cloud(id)),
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
        window: has_long_window(rows()).then_some(LONG_WINDOW),
        starts_midway: thread.starts_midway,
        unheard_from: thread.unheard_from,
        recorded: Recorded {
            // Clients in between wrote a few kinds of attachment, but no listings.
            attachments: rows().any(|row| {
                matches!(row.kind, Kind::Attachment { .. })
                    && row.has(crate::transcript::Origin::Startup)
            }),
            startup_memory,
            system_prompt: startup_memory,
        },
    }
}

/// What was said of one model says nothing of the next.
fn has_long_window<'a>(rows: impl Iterator<Item = &'a Row>) -> bool {
    let (mut is_long, mut told, mut model) = (false, None, None);
    for row in rows {
        match &row.kind {
            Kind::Attachment { long_window: Some(long), .. } => told = Some(*long),
            Kind::LoggedRequest { long_window: true, .. } => told = Some(true),
            Kind::Reply(reply) if reply.usage.window() > 0 => {
                let is_same = model.replace(&reply.model) == Some(&reply.model);
                is_long = told.take().unwrap_or(is_long && is_same) || reply.model.contains("[1m]");
            }
            Kind::User { .. }
            | Kind::Reply(_)
            | Kind::Attachment { .. }
            | Kind::Snapshot
            | Kind::Shape(_)
            | Kind::LoggedRequest { .. }
            | Kind::Boundary(_)
            | Kind::Clearing(_)
            | Kind::Queue(_)
            | Kind::Title { .. }
            | Kind::Relocated(_)
            | Kind::Unknown(_)
            | Kind::Other => {}
        }
    }
    told.unwrap_or(is_long)
}

/// The last title of the best kind. A `summary` record may be about another file's conversation.
fn title(all: &[Row], thread: &Thread) -> Option<String> {
    let titles = all.iter().filter_map(|row| {
        let Kind::Title { text, rank, leaf } = &row.kind else { return None };
        let ours =
            *rank != TitleRank::Summary || leaf.is_some_and(|leaf| thread.find(leaf).is_some());
        (ours && !text.is_empty()).then_some((rank, text))
    });
    titles.max_by_key(|(rank, _)| **rank).map(|(_, text)| text.clone())
}

/// A subagent's type is in a small file beside its transcript.
fn role(key: &SessionKey) -> Option<String> {
    let path = key.path.with_file_name(format!("{}.meta.json", key.name()));
    let text = path.is_file().then(|| std::fs::read_to_string(path))?.ok()?;
    crate::transcript::jsonl::Object::parse(&text)?.filled("agentType").map(String::from)
}
