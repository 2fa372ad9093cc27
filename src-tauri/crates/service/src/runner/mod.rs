//! Puts a question to the user's client, and stores the answer. This is the only code that sends
//! anything anywhere.

mod leash;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ctxscope_core::review::{
    self, Asker, Client, Permit, Question, Reply, Source, Taken, Topic, Turn,
};
use ctxscope_core::{Analysis, Error, Result, Text, facts};

const POLL: Duration = Duration::from_millis(40);
const QUEUE_POLL: Duration = Duration::from_millis(250);

pub struct Run<'a> {
    pub analysis: &'a Analysis,
    pub topic: Topic,
    pub asker: Asker,
    pub client: &'a Client,
    pub patience: Duration,
    pub cancelled: &'a AtomicBool,
}

impl Run<'_> {
    pub const PATIENCE: Duration = Duration::from_secs(600);

    /// Blocks until it is over. Also gives the cost in dollars, if the client was run and told it.
    pub fn finish(&self) -> Result<(Taken, Option<f64>)> {
        let client = self.client;
        let folder = tempfile::TempDir::with_prefix(review::FOLDER_PREFIX)
            .map_err(|error| failure(client, &error))?;
        let command = client.command(folder.path())?;
        let Some(permit) = self.wait_for_turn()? else { return Ok((Taken::Stored, None)) };
        let said = self.ask(client, command, &Question::about(self.analysis, self.topic)?)?;
        said.dollars.iter().for_each(|dollars| permit.note_cost(*dollars));
        let model = said.model.as_deref().or(client.model.as_deref());
        let taken =
            review::take(self.analysis, self.topic, said.answer.as_bytes(), Source::Client, model)?;
        Ok((taken, said.dollars))
    }

    /// None if there is no need to ask.
    fn wait_for_turn(&self) -> Result<Option<Permit>> {
        let (turn, start) = (Permit::queue(self.analysis, self.topic, self.asker)?, Instant::now());
        loop {
            self.go_on()?;
            if self.asker == Asker::Setting
                && matches!(self.topic, Topic::Brief(_))
                && start.elapsed() > self.patience
            {
                return Err(Error::Unusable(facts::ask_busy()));
            }
            match turn()? {
                Turn::Go(permit) => return Ok(Some(permit)),
                Turn::Settled => return Ok(None),
                Turn::Wait => std::thread::sleep(QUEUE_POLL),
            }
        }
    }

    fn go_on(&self) -> Result<()> {
        match self.cancelled.load(Ordering::Relaxed) {
            true => Err(Error::Unusable(facts::ask_cancelled())),
            false => Ok(()),
        }
    }

    fn ask(&self, client: &Client, mut command: Command, question: &Question) -> Result<Reply> {
        let failed = |error: io::Error| failure(client, &error);
        // Files in place of pipes, which a child of the client could hold open after it is killed.
        let streams = [question.text.as_bytes(), &[], &[]].map(unnamed_file);
        let [input, output, errors] = streams.map(|file| file.map_err(failed));
        let (output, errors) = (output?, errors?);
        command
            .stdin(input?)
            .stdout(output.try_clone().map_err(failed)?)
            .stderr(errors.try_clone().map_err(failed)?);
        let status = self.wait(client, command)?;
        client.read(
            status.success(),
            &whole(output).map_err(failed)?,
            &whole(errors).map_err(failed)?,
        )
    }

    fn wait(&self, client: &Client, command: Command) -> Result<ExitStatus> {
        let failed = |error: io::Error| failure(client, &error);
        let (mut running, start) =
            (leash::Leashed::start(command).map_err(failed)?, Instant::now());
        while start.elapsed() <= self.patience {
            self.go_on()?;
            if let Some(status) = running.child.try_wait().map_err(failed)? {
                return Ok(status);
            }
            std::thread::sleep(POLL);
        }
        Err(Error::Unusable(facts::ask_timeout(
            client.agent.habits().name,
            self.patience.as_secs() / 60,
        )))
    }
}

fn failure(client: &Client, error: &io::Error) -> Error {
    let own = error.get_ref().and_then(|cause| cause.downcast_ref::<Text>()).cloned();
    Error::File {
        path: client.program.clone(),
        cause: own.unwrap_or_else(|| error.to_string().into()),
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
