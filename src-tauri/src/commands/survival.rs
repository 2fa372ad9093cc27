//! What a compaction lost, and the notes that put it back.

use std::sync::Arc;

use ctxscope_core::survival::{Diff, Findings, Knowledge, Life, Marks, Note, NoteStyle, Verdict};
use ctxscope_core::transcript::SessionRef;
use ctxscope_core::window::Moment;
use tauri::AppHandle;

use super::{Answer, about, in_background};

#[tauri::command]
pub async fn diff(app: AppHandle, session: SessionRef, compaction: usize) -> Answer<Arc<Diff>> {
    about(&app, session, move |analysis, _| analysis.diff(compaction)).await
}

#[tauri::command]
pub async fn findings(app: AppHandle, session: SessionRef, compaction: usize) -> Answer<Findings> {
    about(&app, session, move |analysis, state| analysis.findings(compaction, &state.marks())).await
}

/// Also tells the session list.
#[tauri::command]
pub async fn verdicts(app: AppHandle, session: SessionRef) -> Answer<Vec<Verdict>> {
    about(&app, session, |analysis, state| Ok(state.library().judge(analysis, &state.marks())))
        .await
}

#[tauri::command]
pub async fn life(
    app: AppHandle,
    session: SessionRef,
    compaction: usize,
    id: String,
) -> Answer<Option<Life>> {
    about(&app, session, move |analysis, _| analysis.life_of(compaction, &id)).await
}

#[tauri::command]
pub async fn lives(app: AppHandle, session: SessionRef) -> Answer<Vec<Life>> {
    about(&app, session, |analysis, _| Ok(analysis.lives())).await
}

#[tauri::command]
pub async fn knows(
    app: AppHandle,
    session: SessionRef,
    moment: Moment,
    phrase: String,
) -> Answer<Knowledge> {
    about(&app, session, move |analysis, _| analysis.knows(&phrase, moment)).await
}

#[tauri::command]
pub async fn note(
    app: AppHandle,
    session: SessionRef,
    compaction: usize,
    style: NoteStyle,
    chosen: Vec<String>,
) -> Answer<Note> {
    about(&app, session, move |analysis, state| {
        analysis.note(compaction, style, Some(&chosen), &state.marks())
    })
    .await
}

#[tauri::command]
pub async fn handover(app: AppHandle, session: SessionRef) -> Answer<Note> {
    about(&app, session, |analysis, _| Ok(analysis.handover())).await
}

#[tauri::command]
pub async fn dismiss(app: AppHandle, session: SessionRef, text: String, on: bool) -> Answer<()> {
    about(&app, session, move |analysis, state| {
        Marks::dismiss(&state.places, &analysis.session.about.id, &text, on).map(drop)
    })
    .await
}

#[tauri::command]
pub async fn pin(app: AppHandle, project: String, text: String, on: bool) -> Answer<()> {
    in_background(&app, move |state| Marks::pin(&state.places, &project, &text, on).map(drop)).await
}
