//! A program that ends, with all that it started, when ctxscope lets go of it or itself ends.

use std::io;
use std::process::{Child, Command};

use ctxscope_core::log::Logged;

pub struct Leashed {
    pub child: Child,
    /// It leads the program's process group, and ends that when its input closes. The system
    /// closes it however ctxscope ends.
    #[cfg(unix)]
    keeper: Child,
    /// The system ends what is in a job when its last handle closes.
    #[cfg(windows)]
    _job: win32job::Job,
}

impl Leashed {
    #[cfg(unix)]
    pub fn start(mut command: Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", "read _; kill -s KILL 0"]).process_group(0);
        let mut keeper =
            keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        match command.process_group(keeper.id().cast_signed()).spawn() {
            Ok(child) => Ok(Self { child, keeper }),
            Err(error) => keeper.wait().and(Err(error)),
        }
    }

    #[cfg(windows)]
    pub fn start(mut command: Command) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        const NO_CONSOLE_WINDOW: u32 = 0x0800_0000;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let child = command.creation_flags(NO_CONSOLE_WINDOW).spawn()?;
        job.assign_process(child.as_raw_handle() as isize).or_log("tying the client to ctxscope");
        Ok(Self { child, _job: job })
    }
}

impl Drop for Leashed {
    fn drop(&mut self) {
        // Waiting closes its input.
        #[cfg(unix)]
        self.keeper.wait().or_log("stopping what the client started");
        self.child.kill().and_then(|()| self.child.wait()).or_log("stopping the client");
    }
}
