//! A home folder that hides the real one from the programs under test.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use ctxscope_core::sample::Script;
use ctxscope_core::{Places, System};
use serde_json::Value;

pub struct Home {
    folder: tempfile::TempDir,
    names_claudes_folder: bool,
}

/// A program of this workspace, from the folder `PROGRAMS`, or else from the running test's build.
pub fn built(name: &str) -> PathBuf {
    let test = std::env::current_exe().unwrap();
    let folder =
        std::env::var_os("PROGRAMS").map_or(test.ancestors().nth(2).unwrap().into(), PathBuf::from);
    let program = folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    assert!(program.is_file(), "{name} is not built; run `cargo build --workspace` first");
    program
}

impl Default for Home {
    fn default() -> Self {
        let home = Self { folder: tempfile::tempdir().unwrap(), names_claudes_folder: true };
        fs::create_dir(home.path("shop")).unwrap();
        home.stand_in("echo 'No stand-in was set up.' >&2; exit 1");
        for other in ["codex", "copilot", "gemini", "opencode", "pi"] {
            fs::copy(home.path("bin/claude"), home.path("bin").join(other)).unwrap();
        }
        home
    }
}

impl Home {
    /// Its programs lack `CLAUDE_CONFIG_DIR`, so they look in this home's `.claude`.
    pub fn from_the_desktop() -> Self {
        Self { names_claudes_folder: false, ..Self::default() }
    }

    pub fn path(&self, below: impl AsRef<Path>) -> PathBuf {
        dunce::canonicalize(self.folder.path()).unwrap().join(below)
    }

    /// Where the programs keep their own files on this system.
    pub fn places(&self) -> Places {
        Places::on(System::THIS, &self.path(""), std::iter::empty())
    }

    /// A transcript that starts in this home's project, `shop`.
    pub fn script(&self) -> Script {
        Script::new().cwd(self.path("shop"))
    }

    pub fn save(&self, id: &str, script: &Script) -> PathBuf {
        script.save(&self.path(".claude"), id).unwrap()
    }

    pub fn write(&self, below: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(below);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// Makes this shell script the `claude` that comes first on the PATH.
    pub fn stand_in(&self, script: &str) {
        let _program = self.write("bin/claude", format!("#!/bin/sh\n{script}\n"));
        #[cfg(unix)]
        fs::set_permissions(_program, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        #[cfg(windows)]
        self.write("bin/claude.cmd", "exit 1");
    }

    /// A command that sees nothing of the real environment but its PATH.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let path = std::env::var_os("PATH").unwrap();
        let path = [self.path("bin")].into_iter().chain(std::env::split_paths(&path));
        let mut command = Command::new(program.as_ref());
        command
            .env_clear()
            .env("PATH", std::env::join_paths(path).unwrap())
            .env("LANG", "C.UTF-8")
            .env("HOME", self.path(""))
            .env("USERPROFILE", self.path(""))
            // No program starts on Windows without it.
            .envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)))
            .envs(self.names_claudes_folder.then(|| ("CLAUDE_CONFIG_DIR", self.path(".claude"))))
            .env("CODEX_HOME", self.path(".codex"))
            .current_dir(self.path("shop"));
        command
    }

    /// Runs the command line in the project folder.
    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Output {
        let mut command = self.command(built("ctxscope"));
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        child.wait_with_output().unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.run_with_input(arguments, "")
    }

    /// The standard output of a command that must succeed.
    pub fn text(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(
            output.status.success(),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[arguments, &["--json"]].concat())).unwrap()
    }
}
