//! Paths that arrive from outside the page: the command line, a second start, a drop.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use ctxscope_service::Service;
use ctxscope_service::log::Logged;
use tauri::{AppHandle, Manager};

const USAGE: &str =
    "Usage: ctxscope-app [PATH]\n\nPATH is a project folder, a config folder or a transcript.";

pub fn argument() -> Option<PathBuf> {
    std::env::args_os().nth(1).map(PathBuf::from)
}

/// Deals with `--help`, `--version` and a missing display.
pub fn answer_without_window() -> Option<ExitCode> {
    let no_display = cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none());
    match argument().as_deref().and_then(Path::to_str) {
        Some("-h" | "--help") => println!("{USAGE}"),
        Some("-V" | "--version") => println!("ctxscope-app {}", env!("CARGO_PKG_VERSION")),
        Some(flag) if flag.starts_with("--") => {
            eprintln!("ctxscope-app: unknown option {flag}\n\n{USAGE}");
            return Some(ExitCode::from(2));
        }
        _ if no_display => {
            eprintln!(
                "ctxscope-app: there is no display to open a window on; `ctxscope` works in a terminal"
            );
            return Some(ExitCode::FAILURE);
        }
        _ => return None,
    }
    Some(ExitCode::SUCCESS)
}

pub fn second_instance(app: &AppHandle, arguments: Vec<String>, cwd: String) {
    if let Some(window) = app.get_webview_window("main") {
        window.unminimize().and_then(|()| window.set_focus()).or_log("raising the window");
    }
    if let Some(path) = arguments.get(1) {
        open(app, Path::new(&cwd).join(path));
    }
}

pub fn open(app: &AppHandle, path: PathBuf) {
    let service = app.state::<Arc<Service>>().inner().clone();
    tauri::async_runtime::spawn_blocking(move || service.open(&path));
}
