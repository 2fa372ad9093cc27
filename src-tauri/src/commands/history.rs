//! Search, the project overview, and kept copies.

use std::path::PathBuf;

use ctxscope_core::library::{Hit, Overview, Scope};
use tauri::AppHandle;

use super::{Answer, in_background, progress};
use crate::indexer;

#[tauri::command]
pub fn index(app: AppHandle) {
    indexer::run(&app);
}

#[tauri::command]
pub async fn search(app: AppHandle, query: String) -> Answer<Vec<Hit>> {
    let handle = app.clone();
    in_background(&app, move |_| Ok(indexer::find(&handle, &query))).await
}

#[tauri::command]
pub async fn overview(app: AppHandle, scope: Scope) -> Answer<Overview> {
    let progress = progress(app.clone(), "reading");
    in_background(&app, move |state| {
        state.live_library().overview(&scope, &state.marks(), &progress)
    })
    .await
}

/// Goes on after a failure, and reports the first.
#[tauri::command]
pub async fn keep(app: AppHandle, paths: Vec<PathBuf>) -> Answer<()> {
    in_background(&app, move |state| {
        let library = state.library();
        let outcomes: Vec<_> = paths.iter().map(|path| library.keep(path)).collect();
        outcomes.into_iter().collect()
    })
    .await
}

#[tauri::command]
pub async fn discard_copy(app: AppHandle, path: PathBuf) -> Answer<()> {
    in_background(&app, move |state| state.library().discard_copy(&path)).await
}
