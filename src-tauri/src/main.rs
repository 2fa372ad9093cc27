//! The desktop app: a window, and commands that pass the UI's questions to the core. No analysis.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod indexer;
mod launch;
mod live;
mod state;
mod watch;

use std::process::ExitCode;

use tauri::{DragDropEvent, Manager, WindowEvent};

use commands::{export, history, hook, library, memory, session, survival, system};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if let Some(code) = launch::answer_without_window() {
        return code;
    }
    let (sender, signals) = std::sync::mpsc::channel();
    let outcome = tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(launch::second_instance))
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_notification::init())
        .manage(state::State::new(sender))
        .manage(launch::HeadStart::begin())
        .manage(indexer::Indexer::default())
        .setup(|app| {
            let app = app.handle().clone();
            std::thread::spawn(move || live::follow(app, signals));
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
            library::launched,
            library::roots,
            library::projects,
            library::sessions,
            library::choose,
            library::open_sample,
            session::timeline,
            session::window,
            session::detail,
            session::copy_tile,
            session::copy_message,
            session::outline,
            session::messages,
            session::message_text,
            survival::diff,
            survival::words,
            survival::verdicts,
            survival::life,
            survival::memory_lines,
            survival::knows,
            survival::note,
            survival::handover,
            survival::dismiss,
            survival::pin,
            system::save_text,
            memory::memory,
            memory::memory_text,
            memory::drift,
            memory::pulled_by,
            memory::checkup,
            memory::costs,
            export::preview_report,
            export::save_report,
            export::mask,
            export::save_picture,
            system::phrases,
            history::index,
            history::search,
            history::overview,
            history::keep,
            history::discard_copy,
            hook::plan_hook,
            hook::change_hook,
            hook::pins,
            system::polling,
            system::settings,
            system::save_settings,
            system::copy,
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
