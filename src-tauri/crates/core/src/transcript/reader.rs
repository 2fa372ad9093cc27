//! Reads a transcript into rows, and later only what was appended to it.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::json::{Object, salvage};
use super::lines::{Cursor, LONGEST_LINE, Line};
use super::source::Source;
use super::{Item, Millis, Piece, Problem, Session, SessionRef, Span, Stamp, claude, codex};
use crate::error::At;
use crate::{Error, Result, say};

/// Past this many, further damaged lines are passed over without a report each.
const MOST_PROBLEMS: usize = 1000;

pub struct Reader {
    source: Arc<Source>,
    thread: Option<u32>,
    stamp: Stamp,
    cursor: Cursor,
    /// Of the first and the last bytes that were read.
    fingerprint: u64,
    rows: Rows,
    /// How many rows of each kind come from complete lines. The rest are read again next time.
    settled: (usize, usize),
    problems: Vec<Problem>,
    empty: bool,
}

/// What had happened to a file since it was last read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    /// Nothing, or it was deleted, and what was read stays.
    None,
    Appended,
    Replaced,
}

/// Where a record lies in the file.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: u32,
    pub span: Span,
    /// The `part` of its first item; above 0 only where a damaged line holds several records.
    pub first_part: u32,
}

/// What the first pass keeps of a piece.
pub(super) struct Part {
    pub item: Item,
    pub call_id: Option<u64>,
    /// Of the text, for the parts that an importer compares.
    pub hash: u64,
}

impl Place {
    /// Tells a record's pieces where they are, and lets their text go.
    pub fn parts(
        self,
        pieces: Vec<Piece>,
        time: Option<Millis>,
        is_compared: impl Fn(&Piece) -> bool,
    ) -> Vec<Part> {
        let mut parts = Vec::with_capacity(pieces.len());
        parts.extend((0..).zip(pieces).map(|(number, piece)| {
            let hash =
                if is_compared(&piece) { crate::text::key(piece.content.own_words()) } else { 0 };
            let span = Span { piece: number, ..self.span };
            let item = Item {
                line: self.line,
                part: self.first_part.saturating_add(number),
                span,
                time,
                lists_tasks: piece.content.tasks.is_some(),
                ..piece.item
            };
            Part { item, call_id: piece.call_id, hash }
        }));
        parts
    }
}

/// A record's shape says whose it is.
enum Row {
    Claude(claude::Row),
    Codex(codex::Row),
}

#[derive(Default)]
struct Rows {
    claude: Vec<claude::Row>,
    codex: Vec<codex::Row>,
}

impl Rows {
    fn extend(&mut self, rows: Vec<Row>) {
        for row in rows {
            match row {
                Row::Claude(row) => self.claude.push(row),
                Row::Codex(row) => self.codex.push(row),
            }
        }
    }
}

impl Reader {
    pub fn open(session: &SessionRef) -> Result<Self> {
        let mut reader = Self {
            source: Arc::new(Source::open(&session.path)?),
            thread: session.thread,
            stamp: session.path.metadata().map(|about| Stamp::of(&about)).at(&session.path)?,
            cursor: Cursor::default(),
            fingerprint: 0,
            rows: Rows::default(),
            settled: (0, 0),
            problems: Vec::new(),
            empty: true,
        };
        reader.read_on()?;
        Ok(reader)
    }

    /// Reads what was appended. A file that changed in any other way is read from its start.
    pub fn refresh(&mut self) -> Result<Growth> {
        let stamp = self.source.path.metadata().ok().map(|about| Stamp::of(&about));
        let Some(stamp) = stamp.filter(|stamp| *stamp != self.stamp) else {
            return Ok(Growth::None);
        };
        if stamp.0 > self.stamp.0
            && self.source.is_current()
            && self.take_fingerprint() == self.fingerprint
        {
            self.stamp = stamp;
            self.read_on()?;
            return Ok(Growth::Appended);
        }
        *self = Self::open(&SessionRef { path: self.source.path.clone(), thread: self.thread })?;
        Ok(Growth::Replaced)
    }

    fn take_fingerprint(&self) -> u64 {
        let length = self.cursor.offset.min(1024);
        let ends = [0, self.cursor.offset - length]
            .map(|offset| self.source.read(Span { offset, length: length as u32, piece: 0 }));
        crate::text::key(&ends)
    }

    fn read_on(&mut self) -> Result<()> {
        self.rows.claude.truncate(self.settled.0);
        self.rows.codex.truncate(self.settled.1);
        let unfinished = self.cursor.advance(&self.source, |lines| {
            let read: Vec<_> = lines.par_iter().map(|line| read_line(*line)).collect();
            for (rows, problem) in read {
                self.rows.extend(rows);
                self.problems.extend(problem.filter(|_| self.problems.len() < MOST_PROBLEMS));
            }
        });
        self.settled = (self.rows.claude.len(), self.rows.codex.len());
        self.fingerprint = self.take_fingerprint();
        let unfinished = unfinished.at(&self.source.path)?;
        self.empty = self.cursor.offset == 0 && unfinished.is_empty();
        // A last line without a newline counts if it is whole, and is no damage if it is not.
        let Cursor { offset, lines } = self.cursor;
        let (rows, _) = read_line(Line { number: lines + 1, offset, bytes: Some(&unfinished) });
        self.rows.extend(rows);
        Ok(())
    }

    /// The session as far as it has been read.
    pub fn session(&self) -> Result<Session> {
        let refuse = |cause| Error::file(&self.source.path, cause);
        if self.empty {
            return Err(refuse(say!("the file is empty")));
        }
        let mut session = claude::link(&self.rows.claude, self.source.clone(), self.thread)
            .or_else(|| codex::link(&self.rows.codex, self.source.clone()))
            .ok_or_else(|| refuse(self.why_not_a_transcript()))?;
        session.problems.extend(self.problems.iter().cloned());
        if self.source.is_cut {
            session.problems.push(Problem {
                line: self.cursor.lines + 1,
                message: say!("The compressed file is damaged from here on."),
                quiet: false,
            });
        }
        session.stamp = self.stamp;
        Ok(session.finish())
    }

    fn why_not_a_transcript(&self) -> String {
        let start = self.source.read(Span { length: 2, ..Span::default() });
        match start[..] {
            [0xff, 0xfe] | [0xfe, 0xff] => say!("the file is UTF-16; save it as UTF-8"),
            _ if self.rows.claude.is_empty() && self.rows.codex.is_empty() => {
                say!("not a transcript: no line holds a JSON record")
            }
            _ => say!("not a transcript: none of its records is a message"),
        }
    }
}

fn read_line(line: Line) -> (Vec<Row>, Option<Problem>) {
    let problem = |message| Some(Problem { line: line.number, message, quiet: false });
    let Some(bytes) = line.bytes else {
        let limit = LONGEST_LINE >> 20;
        return (
            Vec::new(),
            problem(say!("The line is over {limit} MB and was skipped.", limit = limit)),
        );
    };
    let read = |(nth, range): (usize, Range<usize>)| {
        let span =
            Span { offset: line.offset + range.start as u64, length: range.len() as u32, piece: 0 };
        let place =
            Place { line: line.number, span, first_part: (nth as u32).saturating_mul(1000) };
        with_record(&bytes[range], |record| match codex::recognises(record) {
            true => Row::Codex(codex::Row::new(record, place)),
            false => Row::Claude(claude::Row::new(record, place)),
        })
    };
    let start = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    if bytes[start..].trim_ascii().is_empty() {
        return (Vec::new(), None);
    }
    if let Some(row) = read((0, start..bytes.len())) {
        return (vec![row], None);
    }
    let rows: Vec<_> = salvage(bytes).into_iter().enumerate().filter_map(read).collect();
    let message = if rows.iter().any(|row| !matches!(row, Row::Claude(row) if !row.is_linked())) {
        say!("The line is damaged; the whole records on it were read.")
    } else {
        say!("The line is not valid JSON and was skipped.")
    };
    (rows, problem(message))
}

fn with_record<T>(bytes: &[u8], read: impl FnOnce(&Object) -> T) -> Option<T> {
    match simdutf8::basic::from_utf8(bytes) {
        Ok(text) => Object::parse(text).map(|record| read(&record)),
        Err(_) => Object::parse(&String::from_utf8_lossy(bytes)).map(|record| read(&record)),
    }
}

/// Reads one record again, for its text.
pub(super) fn pieces(record: &[u8]) -> Vec<Piece> {
    let read = |record: &Object| {
        if codex::recognises(record) { codex::pieces(record) } else { claude::pieces(record) }
    };
    with_record(record, read).unwrap_or_default()
}

/// One report for each unknown type of record, at its first line. It is quiet unless the
/// record looks like a message, in which case something is missing.
pub(super) fn unknown_types<'a>(
    records: impl Iterator<Item = (&'a str, u32, bool)>,
) -> Vec<Problem> {
    let mut unknown: IndexMap<(&str, bool), (u32, usize)> = IndexMap::new();
    for (name, line, is_message) in records {
        unknown.entry((name, is_message)).or_insert((line, 0)).1 += 1;
    }
    let problem = |((name, is_message), (line, n)): ((&str, bool), (u32, usize))| {
        let unreadable = matches!(name, "user" | "assistant");
        let message = match unreadable {
            true => say!(
                "Passed over {n} “{name}” {n|record|records} with no content.",
                n = n,
                name = name
            ),
            false => say!(
                "Passed over {n} {n|record|records} of the unknown type “{name}”.",
                n = n,
                name = name
            ),
        };
        Problem { line, message, quiet: !unreadable && !is_message }
    };
    unknown.into_iter().take(MOST_PROBLEMS).map(problem).collect()
}
