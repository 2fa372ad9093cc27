//! The desktop app: a window on the service, with dialogs, the clipboard and notifications.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod launch;
#[cfg(target_os = "linux")]
mod painting;

use std::process::ExitCode;

use ctxscope_service::log::{self, Logged};
use ctxscope_service::{Event, Places, Reach, Service};
use tauri::{AppHandle, DragDropEvent, Emitter, Manager, WindowEvent};
use tauri_plugin_notification::NotificationExt;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if let Some(code) = launch::answer_without_window() {
        return code;
    }
    let places = Places::from_env();
    log::start(&places);
    let (service, events) = Service::start(places, Reach::Anywhere, launch::argument());
    let outcome = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(launch::second_instance))
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_notification::init())
        .manage(service)
        .setup(|app| {
            #[cfg(target_os = "linux")]
            app.webview_windows().values().try_for_each(painting::suit_machine)?;
            let app = app.handle().clone();
            std::thread::spawn(move || events.iter().for_each(|event| pass_on(&app, event)));
            Ok(())
        })
        .on_window_event(|window, event| {
            if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event
                && let Some(path) = paths.first()
            {
                launch::open(window.app_handle(), path.clone());
            }
        })
        .invoke_handler(tauri::generate_handler![
            commands::call,
            commands::copy,
            commands::save,
            commands::choose,
            commands::pick_folder
        ])
        .run(tauri::generate_context!());
    outcome.map_or_else(
        |error| {
            eprintln!("ctxscope-app: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn pass_on(app: &AppHandle, event: Event) {
    if let Event::Alert { title, text, .. } = &event {
        // Some Linux notification servers read the body as markup; ours holds no transcript text.
        let locale = app.state::<std::sync::Arc<Service>>().locale();
        app.notification()
            .builder()
            .title(title.worded(locale))
            .body(text.worded(locale))
            .show()
            .or_log("showing a notification");
    }
    app.emit("event", event).or_log("telling the page");
}
