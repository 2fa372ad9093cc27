//! Reports and pictures to share.

use std::path::PathBuf;

use ctxscope_core::export::{Format, Privacy};
use ctxscope_core::transcript::SessionRef;
use ctxscope_core::window::TextPage;
use tauri::AppHandle;

use super::{Answer, about, system};

#[tauri::command]
pub async fn preview_report(
    app: AppHandle,
    session: SessionRef,
    format: Format,
    privacy: Privacy,
    from: usize,
) -> Answer<TextPage> {
    about(&app, session, move |analysis, state| {
        Ok(TextPage::of(
            &analysis.export(format, privacy, &state.settings(), &state.marks())?.preview,
            from,
        ))
    })
    .await
}

#[tauri::command]
pub async fn save_report(
    app: AppHandle,
    session: SessionRef,
    format: Format,
    privacy: Privacy,
) -> Answer<Option<PathBuf>> {
    let export = about(&app, session, move |analysis, state| {
        analysis.export(format, privacy, &state.settings(), &state.marks())
    })
    .await?;
    let name =
        if matches!(format, Format::Html) { "ctxscope-report.html" } else { "ctxscope-report.md" };
    system::save(app, name.into(), export.file.into_bytes()).await
}

/// For the labels of a picture.
#[tauri::command]
pub async fn mask(texts: Vec<String>, privacy: Privacy) -> Vec<String> {
    texts.iter().map(|text| privacy.text(text)).collect()
}

#[tauri::command]
pub async fn save_picture(app: AppHandle, png: Vec<u8>) -> Answer<Option<PathBuf>> {
    system::save(app, "ctxscope-chart.png".into(), png).await
}
