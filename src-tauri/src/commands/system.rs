//! Settings, the clipboard, and files that the user saves.

use std::path::PathBuf;

use ctxscope_core::phrase::{self, Locale, Phrases};
use ctxscope_core::settings::Settings;
use tauri::AppHandle;
use tauri_plugin_clipboard_manager::ClipboardExt;

use tauri_plugin_dialog::DialogExt;

use super::{Answer, in_background};

#[tauri::command]
pub async fn settings(app: AppHandle) -> Answer<Settings> {
    in_background(&app, |state| Settings::load(&state.places)).await
}

#[tauri::command]
pub async fn save_settings(app: AppHandle, settings: Settings) -> Answer<Settings> {
    in_background(&app, |state| {
        Settings::update(&state.places, |stored| stored.adopt(settings)).inspect(|_| state.aim())
    })
    .await
}

/// Puts the language of the settings into effect, and gives the page its catalogue.
#[tauri::command]
pub async fn phrases(app: AppHandle) -> Answer<Phrases> {
    in_background(&app, |state| {
        if state
            .settings()
            .language
            .unwrap_or_else(|| Locale::among(sys_locale::get_locales()))
            .make_current()
        {
            state.forget_analyses();
        }
        Ok(phrase::current())
    })
    .await
}

#[tauri::command]
pub async fn polling(app: AppHandle) -> Answer<bool> {
    in_background(&app, |state| Ok(state.is_polling())).await
}

#[tauri::command]
pub async fn copy(app: AppHandle, text: String) -> Answer<()> {
    app.clipboard().write_text(text).map_err(|error| error.to_string())
}

#[tauri::command]
pub async fn save_text(app: AppHandle, name: String, text: String) -> Answer<Option<PathBuf>> {
    save(app, name, text.into_bytes()).await
}

/// Writes only where the user points the system's dialog. None if they cancel it.
pub async fn save(app: AppHandle, name: String, bytes: Vec<u8>) -> Answer<Option<PathBuf>> {
    let dialog = app.dialog().file().set_file_name(name);
    let picked = in_background(&app, |_| Ok(dialog.blocking_save_file())).await?;
    let Some(path) = picked.and_then(|path| path.into_path().ok()) else {
        return Ok(None);
    };
    std::fs::write(&path, bytes).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(Some(path))
}
