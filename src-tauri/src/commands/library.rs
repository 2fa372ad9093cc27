//! Projects and their sessions.

use std::path::PathBuf;

use ctxscope_core::library::{Listing, Opened, Project, Scope};
use ctxscope_core::sample;
use ctxscope_core::settings::Settings;
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::DialogExt;

use super::{Answer, in_background, progress};
use crate::launch;

/// What to show first: the path given on the command line, or else the last project.
#[tauri::command]
pub async fn launched(app: AppHandle) -> Answer<Opened> {
    in_background(&app, |state| {
        Ok(match launch::argument() {
            Some(path) => Opened::path(&state.places, &path),
            None => Opened::scope(&state.places, state.settings().last_scope),
        })
    })
    .await
}

#[tauri::command]
pub async fn roots(app: AppHandle) -> Answer<Vec<PathBuf>> {
    in_background(&app, |state| Ok(state.library().roots().to_vec())).await
}

#[tauri::command]
pub async fn projects(app: AppHandle) -> Answer<Vec<Project>> {
    let progress = progress(app.clone(), "reading");
    in_background(&app, move |state| Ok(state.live_library().list(&progress).projects())).await
}

/// Also remembers the project for the next start.
#[tauri::command]
pub async fn sessions(app: AppHandle, scope: Scope) -> Answer<Listing> {
    let progress = progress(app.clone(), "reading");
    let handle = app.clone();
    in_background(&app, move |state| {
        let ready = handle.state::<launch::HeadStart>().take(&scope);
        let listing = ready.map_or_else(|| state.live_library().list_in(&scope, &progress), Ok)?;
        // A treemap comes next, but the list should not have to share the machine with its tokenizer.
        ctxscope_core::window::warm_up();
        let opened = Opened::scope(&state.places, Some(scope));
        if !opened.is_sample && state.settings().last_scope != opened.scope {
            Settings::update(&state.places, |settings| settings.last_scope = opened.scope).ok();
        }
        Ok(listing)
    })
    .await
}

/// Shows the system's dialog. What the user picks arrives as an `opened` event.
#[tauri::command]
pub fn choose(app: AppHandle, transcript: bool) {
    let dialog = app.dialog().file();
    let open = move |picked: Option<tauri_plugin_dialog::FilePath>| {
        if let Some(path) = picked.and_then(|path| path.into_path().ok()) {
            launch::open(&app, path);
        }
    };
    match transcript {
        true => dialog.add_filter("JSON Lines", &["jsonl", "zst"]).pick_file(open),
        false => dialog.pick_folder(open),
    }
}

#[tauri::command]
pub async fn open_sample(app: AppHandle) -> Answer<Opened> {
    in_background(&app, |state| Ok(Opened::path(&state.places, &sample::write(&state.places)?)))
        .await
}
