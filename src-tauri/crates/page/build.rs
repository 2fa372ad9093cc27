//! Builds the UI when it is stale, so that plain `cargo build` gives working programs.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::SystemTime;

const SOURCES: [&str; 5] =
    ["src", "index.html", "vite.config.ts", "package.json", "package-lock.json"];

fn main() -> ExitCode {
    let ui = Path::new("../../../ui");
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", ui.join(source).display());
    }
    let Err(cause) = build(ui) else { return ExitCode::SUCCESS };
    if cfg!(feature = "required") {
        eprintln!(
            "The UI is built with Node 20.19 or later: {cause}. Install Node, or run scripts/start."
        );
        return ExitCode::FAILURE;
    }
    // While that is missing, each build tries again.
    println!("cargo::rerun-if-changed={}", ui.join("dist").display());
    println!("cargo::warning=`ctxscope serve` needs Node 20.19 or later to be built in: {cause}");
    ExitCode::SUCCESS
}

fn build(ui: &Path) -> Result<(), String> {
    let newest = SOURCES.iter().filter_map(|source| changed(&ui.join(source))).max();
    if changed(&ui.join("dist/index.html")) >= newest {
        return Ok(());
    }
    if changed(&ui.join("node_modules/.package-lock.json")) < changed(&ui.join("package-lock.json"))
    {
        npm(ui, &["ci", "--no-audit", "--no-fund"])?;
    }
    npm(ui, &["run", "build"])
}

/// When the file, or anything in the folder, was last written. None if it does not exist.
fn changed(path: &Path) -> Option<SystemTime> {
    let inside = path.read_dir().into_iter().flatten().flatten();
    inside
        .map(|entry| changed(&entry.path()))
        .fold(path.metadata().and_then(|metadata| metadata.modified()).ok(), Option::max)
}

fn npm(ui: &Path, arguments: &[&str]) -> Result<(), String> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    match Command::new(program).args(arguments).current_dir(ui).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("`npm {}` failed in ui/", arguments.join(" "))),
        Err(error) => Err(format!("npm could not be started ({error})")),
    }
}
