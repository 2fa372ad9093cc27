//! Builds the UI when it is stale, so that plain `cargo build` gives a working app.

use std::path::Path;
use std::process::{Command, exit};
use std::time::SystemTime;

const SOURCES: [&str; 5] =
    ["src", "index.html", "vite.config.ts", "package.json", "package-lock.json"];

fn main() {
    let ui = Path::new("../ui");
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", ui.join(source).display());
    }
    if changed(&ui.join("node_modules/.package-lock.json")) < changed(&ui.join("package-lock.json"))
    {
        npm(ui, &["ci", "--no-audit", "--no-fund"]);
    }
    let newest = SOURCES.iter().filter_map(|source| changed(&ui.join(source))).max();
    if changed(&ui.join("dist/index.html")) < newest {
        npm(ui, &["run", "build"]);
    }
    tauri_build::build();
}

/// When the file, or anything in the folder, was last written. None if it does not exist.
fn changed(path: &Path) -> Option<SystemTime> {
    let inside = path.read_dir().into_iter().flatten().flatten();
    inside
        .map(|entry| changed(&entry.path()))
        .fold(path.metadata().and_then(|about| about.modified()).ok(), Option::max)
}

fn npm(ui: &Path, arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    match Command::new(program).args(arguments).current_dir(ui).status() {
        Ok(status) if status.success() => return,
        Ok(_) => eprintln!(
            "`npm {}` failed in ui/; its output is above. It needs Node 20.19 or later.",
            arguments.join(" ")
        ),
        Err(error) => eprintln!(
            "The app's UI is built with Node 20.19 or later, and npm could not be started: {error}.\n\
             Install Node, or run scripts/start. The command line needs no Node: cargo build -p ctxscope"
        ),
    }
    exit(1);
}
