//! Finds out whose a file is, and reads it through that agent's importer.

use super::{ALL, Agent};
use crate::error::At;
use crate::transcript::jsonl::any_record;
use crate::transcript::{Growth, Importer, Session, SessionKey, Source};
use crate::{Error, Result, Text, facts};

/// An agent is asked about this many bytes, and about more until one knows them.
const FIRST_LOOK: usize = 8 << 10;
const LAST_LOOK: usize = 128 << 20;

pub struct Reader {
    key: SessionKey,
    /// Or why no agent takes the file, so far.
    importer: std::result::Result<Box<dyn Importer>, Text>,
}

pub fn open(key: &SessionKey) -> Result<Session> {
    let reader = Reader::open(key)?;
    let session = reader.session();
    // Freeing the rows of a long session takes a while.
    rayon::spawn(|| drop(reader));
    session
}

/// As [`Agent::skim`] has it. None for a readable file that holds no conversation.
pub(crate) fn skim(key: &SessionKey) -> Result<Option<Session>> {
    let source = Source::open(&key.path)?;
    let Ok(agent) = sniff(&source)? else { return Ok(None) };
    Ok(agent.skim(key, source)?.session())
}

impl Reader {
    /// Fails only if the file cannot be read. One that holds no session yet may come to.
    pub fn open(key: &SessionKey) -> Result<Self> {
        let source = Source::open(&key.path)?;
        let importer = match sniff(&source)? {
            Ok(agent) => Ok(agent.import(key, source)?),
            Err(cause) => Err(cause),
        };
        Ok(Self { key: key.clone(), importer })
    }

    pub fn refresh(&mut self) -> Result<Growth> {
        let growth =
            self.importer.as_mut().map_or(Ok(Growth::Replaced), |importer| importer.refresh())?;
        if growth == Growth::Replaced {
            *self = Self::open(&self.key)?;
        }
        Ok(growth)
    }

    /// As far as it has been read.
    pub fn session(&self) -> Result<Session> {
        let importer = self.importer.as_ref().map_err(Text::clone);
        let session = importer.and_then(|importer| importer.session().ok_or_else(no_message));
        session.map_err(|cause| Error::file(&self.key.path, cause))
    }
}

fn sniff(source: &Source) -> Result<std::result::Result<&'static dyn Agent, Text>> {
    let mut start = Vec::new();
    while start.len() < LAST_LOOK {
        let wanted = FIRST_LOOK.max(start.len() * 7);
        if source.append(start.len() as u64, wanted, &mut start).at(&source.path)? == 0 {
            break;
        }
        if let Some(agent) = ALL.into_iter().find(|agent| agent.recognises(&start)) {
            return Ok(Ok(agent));
        }
    }
    Ok(Err(match start[..] {
        [] => facts::error_empty_file(),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => facts::error_utf16(),
        [0x1f, 0x8b, ..] => facts::error_gzip(),
        [b'[', b'{' | b'\n' | b'\r', ..] | [b'{', b'\n' | b'\r', ..] => facts::error_indented(),
        _ if start.windows(13).take(400).any(|words| words == b"Claude Code v") => {
            facts::error_exported_text()
        }
        _ if any_record(&start, |_| true) => no_message(),
        _ => facts::error_no_json(),
    }))
}

fn no_message() -> Text {
    facts::error_no_message()
}
