//! What a compaction lost, and the notes that put it back.

use std::sync::Arc;

use ctxscope_core::survival::{
    self, Diff, Knowledge, Marks, Note, NoteWish, Stage, Verdict, Words,
};
use ctxscope_core::transcript::SessionRef;
use ctxscope_core::window::Moment;
use tauri::AppHandle;

use super::{Answer, about, in_background};

#[tauri::command]
pub async fn diff(app: AppHandle, session: SessionRef, compaction: usize) -> Answer<Arc<Diff>> {
    about(&app, session, move |analysis, _| analysis.diff(compaction)).await
}

#[tauri::command]
pub async fn words(app: AppHandle, session: SessionRef, compaction: usize) -> Answer<Words> {
    about(&app, session, move |analysis, state| {
        survival::words(analysis, compaction, &state.marks())
    })
    .await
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
    index: usize,
    part: usize,
) -> Answer<Vec<Stage>> {
    about(&app, session, move |analysis, _| Ok(survival::life(analysis, index, part))).await
}

#[tauri::command]
pub async fn knows(
    app: AppHandle,
    session: SessionRef,
    moment: Moment,
    phrase: String,
) -> Answer<Knowledge> {
    about(&app, session, move |analysis, _| survival::knows(analysis, &phrase, moment)).await
}

#[tauri::command]
pub async fn note(app: AppHandle, session: SessionRef, wish: NoteWish) -> Answer<Note> {
    about(&app, session, move |analysis, state| survival::note(analysis, &wish, &state.marks()))
        .await
}

#[tauri::command]
pub async fn memory_lines(app: AppHandle, session: SessionRef, wish: NoteWish) -> Answer<Note> {
    about(&app, session, move |analysis, state| {
        survival::memory_lines(analysis, &wish, &state.marks())
    })
    .await
}

#[tauri::command]
pub async fn handover(app: AppHandle, session: SessionRef) -> Answer<Note> {
    about(&app, session, |analysis, state| Ok(survival::handover(analysis, &state.marks()))).await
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
