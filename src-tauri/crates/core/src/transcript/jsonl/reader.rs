//! Reads a transcript into rows, and later only what was appended to it.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::json::{Object, salvage};
use super::lines::{Cursor, LONGEST_LINE, Line};
use crate::error::At;
use crate::transcript::{
    Growth, Importer, Item, Millis, Piece, Problem, Revision, Session, SessionKey, Source, Span,
    Texts,
};
use crate::{Result, facts};

/// Past this many, further damaged lines are passed over without a report each.
const MOST_PROBLEMS: usize = 1000;

/// What one agent's records look like.
pub(crate) trait Format: 'static {
    /// What the first pass keeps of a record. Rows are made in parallel, each by itself.
    type Row: Send;
    fn row(record: &Object, place: Place) -> Self::Row;
    /// Whether a row that was saved from a damaged line is a record, and not a piece of one.
    fn is_whole(row: &Self::Row) -> bool;
    /// Everything in a record that the model was sent.
    fn pieces(record: &Object) -> Vec<Piece>;
    /// Fills an empty session. None if no row is a message.
    fn link(rows: &[Self::Row], session: Session) -> Option<Session>;
}

struct Reader<F: Format> {
    key: SessionKey,
    source: Arc<Source>,
    revision: Revision,
    length: u64,
    cursor: Cursor,
    /// Of the first and the last bytes that were read.
    fingerprint: u64,
    rows: Vec<F::Row>,
    /// How many rows come from complete lines. The rest are read again next time.
    settled: usize,
    problems: Vec<Problem>,
    /// The damaged lines beyond those: the first, and how many there are.
    more_damage: Option<(u32, usize)>,
}

#[derive(Debug)]
struct Lines(Arc<Source>, fn(&Object) -> Vec<Piece>);

impl Texts for Lines {
    fn pieces(&self, record: Span) -> Vec<Piece> {
        with_record(&self.0.read(record), self.1).unwrap_or_default()
    }
}

/// Where a record lies in the file.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub line: u32,
    pub span: Span,
    /// The `part` of its first item; above 0 only where a damaged line holds several records.
    pub first_part: u32,
}

/// What the first pass keeps of a piece.
pub(crate) struct Part {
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

pub(crate) fn import<F: Format>(key: &SessionKey, source: Source) -> Result<Box<dyn Importer>> {
    let metadata = key.path.metadata().at(&key.path)?;
    let mut reader = Reader::<F> {
        key: key.clone(),
        source: Arc::new(source),
        revision: Revision::of_file(&metadata),
        length: metadata.len(),
        cursor: Cursor::default(),
        fingerprint: 0,
        rows: Vec::new(),
        settled: 0,
        problems: Vec::new(),
        more_damage: None,
    };
    reader.read_on()?;
    Ok(Box::new(reader))
}

/// Whether the start of a file has a record that passes the test.
pub(crate) fn any_record(start: &[u8], test: impl Fn(&Object) -> bool) -> bool {
    start.split(|byte| *byte == b'\n').any(|line| {
        let passes = |bytes: &[u8]| with_record(bytes, &test);
        passes(line).unwrap_or_else(|| {
            salvage(line).into_iter().any(|range| passes(&line[range]) == Some(true))
        })
    })
}

impl<F: Format> Importer for Reader<F> {
    /// Reads only what was appended.
    fn refresh(&mut self) -> Result<Growth> {
        let metadata = self.key.path.metadata().ok();
        let Some(metadata) =
            metadata.filter(|metadata| Revision::of_file(metadata) != self.revision)
        else {
            return Ok(Growth::None);
        };
        if metadata.len() <= self.length
            || !self.source.is_current()
            || self.take_fingerprint() != self.fingerprint
        {
            return Ok(Growth::Replaced);
        }
        (self.revision, self.length) = (Revision::of_file(&metadata), metadata.len());
        self.read_on().map(|()| Growth::Appended)
    }

    fn session(&self) -> Option<Session> {
        let texts = Arc::new(Lines(self.source.clone(), F::pieces));
        let mut session =
            F::link(&self.rows, Session::empty(self.key.clone(), self.revision, texts))?;
        session.problems.extend(self.problems.iter().cloned());
        session.problems.extend(self.more_damage.map(|(line, n)| Problem {
            line,
            message: facts::problem_more_damage(n),
            quiet: false,
        }));
        if self.source.is_cut {
            session.problems.push(Problem {
                line: self.cursor.lines + 1,
                message: facts::problem_compressed(),
                quiet: false,
            });
        }
        Some(session.finish())
    }
}

impl<F: Format> Reader<F> {
    fn take_fingerprint(&self) -> u64 {
        let length = self.cursor.offset.min(1024);
        let ends = [0, self.cursor.offset - length]
            .map(|offset| self.source.read(Span { offset, length: length as u32, piece: 0 }));
        crate::text::key(&ends)
    }

    fn read_on(&mut self) -> Result<()> {
        self.rows.truncate(self.settled);
        let unfinished = self.cursor.advance(&self.source, |lines| {
            let read: Vec<_> = lines.par_iter().map(|line| read_line::<F>(*line)).collect();
            for (rows, problem) in read {
                self.rows.extend(rows);
                match problem {
                    Some(problem) if self.problems.len() < MOST_PROBLEMS => {
                        self.problems.push(problem)
                    }
                    Some(problem) => self.more_damage.get_or_insert((problem.line, 0)).1 += 1,
                    None => {}
                }
            }
        });
        self.settled = self.rows.len();
        self.fingerprint = self.take_fingerprint();
        let unfinished = unfinished.at(&self.source.path)?;
        // A last line without a newline counts if it is whole, and is no damage if it is not.
        let Cursor { offset, lines } = self.cursor;
        self.rows
            .extend(read_line::<F>(Line { number: lines + 1, offset, bytes: Some(&unfinished) }).0);
        Ok(())
    }
}

fn read_line<F: Format>(line: Line) -> (Vec<F::Row>, Option<Problem>) {
    let problem = |message| Some(Problem { line: line.number, message, quiet: false });
    let Some(bytes) = line.bytes else {
        let limit = LONGEST_LINE >> 20;
        return (Vec::new(), problem(facts::problem_long_line(limit)));
    };
    let read = |(nth, range): (usize, Range<usize>)| {
        let span =
            Span { offset: line.offset + range.start as u64, length: range.len() as u32, piece: 0 };
        let place =
            Place { line: line.number, span, first_part: (nth as u32).saturating_mul(1000) };
        with_record(&bytes[range], |record| F::row(record, place))
    };
    let start = if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    if bytes[start..].trim_ascii().is_empty() {
        return (Vec::new(), None);
    }
    if let Some(row) = read((0, start..bytes.len())) {
        return (vec![row], None);
    }
    let rows: Vec<_> = salvage(bytes).into_iter().enumerate().filter_map(read).collect();
    let message = if rows.iter().any(F::is_whole) {
        facts::problem_part_of_line()
    } else {
        facts::problem_bad_line()
    };
    (rows, problem(message))
}

fn with_record<T>(bytes: &[u8], read: impl FnOnce(&Object) -> T) -> Option<T> {
    match simdutf8::basic::from_utf8(bytes) {
        Ok(text) => Object::parse(text).map(|record| read(&record)),
        Err(_) => Object::parse(&String::from_utf8_lossy(bytes)).map(|record| read(&record)),
    }
}

/// For a file that says that its format is newer than any that is known here.
pub(crate) fn newer_format(version: u32, known: u32) -> Option<Problem> {
    let message = facts::problem_newer_format(version, known);
    (version > known).then_some(Problem { line: 1, message, quiet: false })
}

/// One report for each unknown type of record, at its first line.
pub(crate) fn unknown_types<'a>(records: impl Iterator<Item = (&'a str, u32)>) -> Vec<Problem> {
    let mut unknown: IndexMap<&str, (u32, usize)> = IndexMap::new();
    for (name, line) in records {
        unknown.entry(name).or_insert((line, 0)).1 += 1;
    }
    let problem = |(name, (line, n)): (&str, (u32, usize))| {
        let message = match matches!(name, "user" | "assistant") {
            true => facts::problem_empty_records(n, name),
            false => facts::problem_unknown_records(n, name),
        };
        Problem { line, message, quiet: false }
    };
    unknown.into_iter().take(MOST_PROBLEMS).map(problem).collect()
}
