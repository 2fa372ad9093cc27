//! What the page can call: the service, and the things that need a desktop.

use std::path::PathBuf;
use std::sync::Arc;

use ctxscope_service::{Answer, Code, Fault, Service};
use tauri::async_runtime::spawn_blocking;
use tauri::ipc::Response;
use tauri::{AppHandle, Manager};
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_dialog::{DialogExt, FilePath};

use crate::launch;

#[tauri::command]
pub async fn call(app: AppHandle, name: String, json: String) -> Answer<Response> {
    let service = app.state::<Arc<Service>>().inner().clone();
    spawn_blocking(move || service.call(&name, &json)).await.map_err(Fault::bug)?.map(Response::new)
}

#[tauri::command]
pub async fn copy(app: AppHandle, text: String) -> Answer<()> {
    app.clipboard().write_text(text).map_err(|error| Fault::new(Code::Refused, error.to_string()))
}

/// Writes only where the user points the system's dialog. None if they cancel it.
#[tauri::command]
pub async fn save(app: AppHandle, name: String, bytes: Vec<u8>) -> Answer<Option<PathBuf>> {
    let dialog = app.dialog().file().set_file_name(name);
    let picked = spawn_blocking(|| dialog.blocking_save_file()).await.map_err(Fault::bug)?;
    let Some(path) = local(picked) else { return Ok(None) };
    std::fs::write(&path, bytes)
        .map_err(|error| Fault::new(Code::File, format!("{}: {error}", path.display())))?;
    Ok(Some(path))
}

/// Shows the system's dialog. What the user picks arrives as an `opened` event.
#[tauri::command]
pub fn choose(app: AppHandle, transcript: bool) {
    let dialog = app.dialog().file();
    let open = move |picked| local(picked).into_iter().for_each(|path| launch::open(&app, path));
    match transcript {
        true => dialog.add_filter("JSON", &["jsonl", "json", "zst"]).pick_file(open),
        false => dialog.pick_folder(open),
    }
}

/// A folder from the system's dialog, for the page to use. None if the user cancels it.
#[tauri::command]
pub async fn pick_folder(app: AppHandle) -> Answer<Option<PathBuf>> {
    let dialog = app.dialog().file();
    Ok(local(spawn_blocking(|| dialog.blocking_pick_folder()).await.map_err(Fault::bug)?))
}

fn local(picked: Option<FilePath>) -> Option<PathBuf> {
    picked?.into_path().ok()
}
