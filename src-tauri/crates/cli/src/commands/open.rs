//! `ctxscope open`

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use ctxscope_core::facts;
use ctxscope_core::settings::Scope;

use crate::json;
use crate::language::say;
use crate::report::{Answer, Report};

pub fn run(path: &Path) -> Result<Answer> {
    if let Some(Scope::Transcript(file)) = Scope::of(path)? {
        ctxscope_core::agents::open(&file.into())?;
    }
    let name = PathBuf::from(format!("ctxscope-app{}", std::env::consts::EXE_SUFFIX));
    let beside = std::env::current_exe()
        .and_then(|exe| exe.canonicalize())
        .map(|exe| exe.with_file_name(&name));
    Command::new(beside.ok().filter(|app| app.is_file()).unwrap_or(name))
        .arg(std::path::absolute(path)?)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .with_context(|| say(facts::cli_no_app()))?;
    Answer::new(json::Nothing {}, Report::default())
}
