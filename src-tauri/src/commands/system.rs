//! Settings and the clipboard.

use ctxscope_core::settings::Settings;
use tauri::AppHandle;
use tauri_plugin_clipboard_manager::ClipboardExt;

use super::{Answer, in_background};

#[tauri::command]
pub async fn settings(app: AppHandle) -> Answer<Settings> {
    in_background(&app, |state| Settings::load(&state.places)).await
}

#[tauri::command]
pub async fn save_settings(app: AppHandle, settings: Settings) -> Answer<Settings> {
    in_background(&app, |state| Settings::update(&state.places, |stored| stored.adopt(settings)))
        .await
}

#[tauri::command]
pub async fn copy(app: AppHandle, text: String) -> Answer<()> {
    app.clipboard().write_text(text).map_err(|error| error.to_string())
}
