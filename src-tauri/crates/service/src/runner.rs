//! Puts a review's question to the user's client, and stores the answer. This is the only code
//! that sends anything anywhere.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ctxscope_core::review::{self, Client, Question, Source};
use ctxscope_core::{Analysis, Error, Result, say};

const POLL: Duration = Duration::from_millis(40);

pub struct Run<'a> {
    pub analysis: &'a Analysis,
    /// Counts from 0.
    pub compaction: usize,
    pub model: Option<&'a str>,
    pub patience: Duration,
    pub cancelled: &'a AtomicBool,
}

impl Run<'_> {
    pub const PATIENCE: Duration = Duration::from_secs(600);

    /// Blocks until it is over. Gives the cost in dollars, if the client told it.
    pub fn finish(&self) -> Result<Option<f64>> {
        let client = Client::find(&self.analysis.user.places)?;
        let question = Question::about(self.analysis, self.compaction)?;
        let failed = |error: io::Error| Error::File {
            path: client.program.clone(),
            cause: error.to_string(),
        };
        // Files in place of pipes, which a child of the client could hold open after it is killed.
        let folder = tempfile::tempdir().map_err(failed)?;
        let mut command = client.command(self.model, folder.path())?;
        let streams = [question.text.as_bytes(), &[], &[]].map(unnamed_file);
        let [input, output, errors] = streams.map(|file| file.map_err(failed));
        let (output, errors) = (output?, errors?);
        command
            .stdin(input?)
            .stdout(output.try_clone().map_err(failed)?)
            .stderr(errors.try_clone().map_err(failed)?);
        let status = self.wait(command).map_err(failed)?.map_err(Error::Unusable)?;
        let said = Client::read(
            status.success(),
            &whole(output).map_err(failed)?,
            &whole(errors).map_err(failed)?,
        )?;
        let model = said.model.as_deref().or(self.model);
        review::take(
            self.analysis,
            self.compaction,
            said.answer.as_bytes(),
            Source::Client,
            model,
        )?;
        Ok(said.dollars)
    }

    /// The inner error says why it was stopped.
    fn wait(&self, mut command: Command) -> io::Result<std::result::Result<ExitStatus, String>> {
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000); // No console window.
        let (mut child, start) = (command.spawn()?, Instant::now());
        let cause = loop {
            if self.cancelled.load(Ordering::Relaxed) {
                break say!("The review was cancelled.");
            }
            if let Some(status) = child.try_wait()? {
                return Ok(Ok(status));
            }
            if start.elapsed() > self.patience {
                break say!(
                    "Claude Code gave no answer in {n} minutes, and was stopped.",
                    n = self.patience.as_secs() / 60
                );
            }
            std::thread::sleep(POLL);
        };
        child.kill().and_then(|()| child.wait())?;
        Ok(Err(cause))
    }
}

/// It is gone once it is closed, even after a crash.
fn unnamed_file(content: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(content).and_then(|()| file.rewind()).map(|()| file)
}

fn whole(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.take(16 << 20).read_to_end(&mut bytes)).map(|_| bytes)
}
