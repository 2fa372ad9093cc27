//! One session's timeline, windows and history.

use ctxscope_core::transcript::SessionRef;
use ctxscope_core::window::{ItemDetail, Message, Moment, Outline, TextPage, Timeline, Window};
use tauri::AppHandle;

use super::{Answer, about, system};

#[tauri::command]
pub async fn timeline(app: AppHandle, session: SessionRef) -> Answer<Timeline> {
    about(&app, session, |analysis, state| Ok(analysis.timeline(&state.settings()))).await
}

#[tauri::command]
pub async fn window(app: AppHandle, session: SessionRef, moment: Moment) -> Answer<Window> {
    about(&app, session, move |analysis, _| analysis.window_at(moment)).await
}

#[tauri::command]
pub async fn detail(
    app: AppHandle,
    session: SessionRef,
    moment: Moment,
    id: String,
    from: usize,
) -> Answer<ItemDetail> {
    about(&app, session, move |analysis, _| Ok(analysis.detail(&analysis.tile(moment, &id)?, from)))
        .await
}

/// Copies the whole text, which can be far more than the page was sent.
#[tauri::command]
pub async fn copy_tile(
    app: AppHandle,
    session: SessionRef,
    moment: Moment,
    id: String,
) -> Answer<()> {
    let text =
        about(&app, session, move |analysis, _| Ok(analysis.text(&analysis.tile(moment, &id)?)))
            .await?;
    system::copy(app, text).await
}

#[tauri::command]
pub async fn copy_message(app: AppHandle, session: SessionRef, index: usize) -> Answer<()> {
    let text = about(&app, session, move |analysis, _| Ok(analysis.message_text(index))).await?;
    system::copy(app, text).await
}

#[tauri::command]
pub async fn outline(app: AppHandle, session: SessionRef) -> Answer<Outline> {
    about(&app, session, |analysis, _| Ok(analysis.outline())).await
}

#[tauri::command]
pub async fn messages(
    app: AppHandle,
    session: SessionRef,
    indexes: Vec<usize>,
) -> Answer<Vec<Message>> {
    about(&app, session, move |analysis, _| Ok(analysis.messages(&indexes))).await
}

#[tauri::command]
pub async fn message_text(
    app: AppHandle,
    session: SessionRef,
    index: usize,
    from: usize,
) -> Answer<TextPage> {
    about(&app, session, move |analysis, _| Ok(TextPage::of(&analysis.message_text(index), from)))
        .await
}
