//! A session whose records are all read at once, and read anew whenever any has changed.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Format, Object, Place};
use crate::error::At;
use crate::transcript::{
    Growth, Importer, Piece, Problem, Revision, Session, SessionKey, Source, Span, Texts,
};
use crate::{Result, say};

pub(crate) struct Records {
    /// Each is one JSON object. Its place, from 1, stands for its line.
    pub records: Vec<String>,
    pub revision: Revision,
    pub problems: Vec<Problem>,
    pub has_changed: Box<dyn Fn() -> bool + Send>,
}

#[derive(Debug)]
struct Held(Vec<String>, fn(&Object) -> Vec<Piece>);

impl Texts for Held {
    fn pieces(&self, record: Span) -> Vec<Piece> {
        let record = self.0.get(record.offset as usize).and_then(|record| Object::parse(record));
        record.as_ref().map(self.1).unwrap_or_default()
    }
}

struct Document<F: Format> {
    key: SessionKey,
    rest: Records,
    held: Arc<Held>,
    rows: Vec<F::Row>,
}

/// A file that is one object with a list of `messages`. The first record is the object without them.
pub(crate) fn read_document(source: &Source) -> Result<Records> {
    let (path, mut bytes) = (source.path.clone(), Vec::new());
    let revision = Revision::of_file(&path.metadata().at(&path)?);
    source.append(0, usize::MAX, &mut bytes).at(&path)?;
    let text = crate::text::decode(&bytes);
    let (head, messages, is_whole) = Object::with_list(&text, "messages");
    let members = head.entries().filter(|(key, _)| key != "messages");
    let members: Vec<String> =
        members.map(|(key, value)| format!("{}:{}", serde_json::json!(key), value.raw())).collect();
    let mut records = vec![format!("{{{}}}", members.join(","))];
    records.extend(messages.iter().map(|message| message.raw().to_owned()));
    let torn = Problem {
        line: records.len() as u32,
        message: say!("The file is cut off or damaged after this message."),
        quiet: false,
    };
    let known = revision.clone();
    let has_changed =
        Box::new(move || path.metadata().is_ok_and(|about| Revision::of_file(&about) != known));
    Ok(Records {
        records,
        revision,
        problems: (!is_whole).then_some(torn).into_iter().collect(),
        has_changed,
    })
}

pub(crate) fn import_records<F: Format>(key: &SessionKey, mut rest: Records) -> Box<dyn Importer> {
    let held = Arc::new(Held(std::mem::take(&mut rest.records), F::pieces));
    let read = |(at, record): (usize, &String)| {
        let (line, span) = (at as u32 + 1, Span { offset: at as u64, ..Span::default() });
        let row = Object::parse(record)
            .map(|record| F::row(&record, Place { line, span, first_part: 0 }));
        row.ok_or_else(|| Problem {
            line,
            message: say!("The record is not valid JSON and was skipped."),
            quiet: false,
        })
    };
    let mut rows = Vec::new();
    for read in held.0.par_iter().enumerate().map(read).collect::<Vec<_>>() {
        match read {
            Ok(row) => rows.push(row),
            Err(problem) => rest.problems.push(problem),
        }
    }
    Box::new(Document::<F> { key: key.clone(), rest, held, rows })
}

impl<F: Format> Importer for Document<F> {
    fn refresh(&mut self) -> Result<Growth> {
        Ok(if (self.rest.has_changed)() { Growth::Replaced } else { Growth::None })
    }

    fn session(&self) -> Option<Session> {
        let empty = Session::empty(self.key.clone(), self.rest.revision.clone(), self.held.clone());
        let mut session = F::link(&self.rows, empty)?;
        session.problems.extend(self.rest.problems.iter().cloned());
        Some(session.finish())
    }
}
