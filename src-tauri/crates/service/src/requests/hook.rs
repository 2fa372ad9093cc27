//! Installing the hook and the command line from the settings.

use std::path::{Path, PathBuf};

use ctxscope_core::hook::command_line::{self, OnPath};
use ctxscope_core::hook::{self, Change, InstallOptions, Installed};
use ctxscope_core::{Text, facts};

use crate::{Answer, Code, Fault, Service};

/// Of two requests at once, the second must see what the first has done.
pub(super) static CHANGING: std::sync::Mutex<()> = std::sync::Mutex::new(());

/// The command line, which lies beside this program.
pub(super) fn program() -> Answer<PathBuf> {
    let name = format!("ctxscope{}", std::env::consts::EXE_SUFFIX);
    Ok(std::env::current_exe().map_err(Fault::bug)?.with_file_name(name))
}

pub(super) fn unless_stale(path: &Path, lines: &[String], shown: &[String]) -> Answer<()> {
    let cause = || Text::join([path.into(), facts::error_file_changed()], ": ");
    if lines == shown { Ok(()) } else { Err(Fault::new(Code::Stale, cause())) }
}

requests!(
    impl Service {
        pub fn installed(&self, project: Option<PathBuf>) -> Answer<Vec<Installed>> {
            let project = project.filter(|project| self.may_enter(project).is_ok());
            Ok(hook::installed(&self.places, project.as_deref()))
        }

        pub fn plan_hook(&self, options: InstallOptions) -> Answer<Change> {
            options.project.iter().try_for_each(|project| self.may_enter(project))?;
            Ok(Change::plan(&self.places, &options, &program()?)?)
        }

        pub fn on_path(&self) -> Answer<OnPath> {
            Ok(command_line::on_path(&self.places))
        }

        pub fn put_on_path(&self) -> Answer<()> {
            let program = program()?;
            self.allow(&program, || false)?;
            Ok(command_line::link(&self.places, &program)?)
        }

        /// Makes the change only if it is still the one that was `shown`. Answers with the backup's path.
        pub fn change_hook(&self, options: InstallOptions, shown: Vec<String>) -> Answer<Option<PathBuf>> {
            let _turn = crate::lock(&CHANGING);
            let change = self.plan_hook(options)?;
            unless_stale(&change.path, &change.lines, &shown)?;
            Ok(change.apply(&self.places)?)
        }
    }
);
