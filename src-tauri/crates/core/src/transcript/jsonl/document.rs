//! A session whose records are all held in memory, since any of them may change.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Format, Object, Place};
use crate::error::At;
use crate::transcript::{
    Growth, Importer, Piece, Problem, Revision, Session, SessionKey, Source, Span, Texts,
};
use crate::{Result, facts};

pub(crate) struct Records {
    /// Each is one JSON object. Its place, from 1, stands for its line.
    pub records: Vec<Arc<str>>,
    pub revision: Revision,
    pub problems: Vec<Problem>,
    pub update: Box<dyn FnMut() -> Update + Send>,
}

pub(crate) enum Update {
    None,
    /// All the records as they are now.
    Now(Vec<Arc<str>>, Revision),
    Replaced,
}

#[derive(Debug)]
struct Held(Vec<Arc<str>>, fn(&Object) -> Vec<Piece>);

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
    /// The lines that gave no row.
    damaged: Vec<u32>,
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
    let mut records = vec![format!("{{{}}}", members.join(",")).into()];
    records.extend(messages.iter().map(|message| Arc::from(message.raw())));
    let torn =
        Problem { line: records.len() as u32, message: facts::problem_cut_off(), quiet: false };
    let known = revision;
    let update = Box::new(move || match path.metadata() {
        Ok(metadata) if Revision::of_file(&metadata) != known => Update::Replaced,
        _ => Update::None,
    });
    Ok(Records {
        records,
        revision,
        problems: (!is_whole).then_some(torn).into_iter().collect(),
        update,
    })
}

pub(crate) fn import_records<F: Format>(key: &SessionKey, mut rest: Records) -> Box<dyn Importer> {
    let (records, held) =
        (std::mem::take(&mut rest.records), Arc::new(Held(Vec::new(), F::pieces)));
    let mut document =
        Document::<F> { key: key.clone(), rest, held, rows: Vec::new(), damaged: Vec::new() };
    document.take(records);
    Box::new(document)
}

impl<F: Format> Document<F> {
    /// Parses the records from the first that differs, and says whether any does.
    fn take(&mut self, records: Vec<Arc<str>>) -> bool {
        let known = &self.held.0;
        let same =
            known.iter().zip(&records).take_while(|(a, b)| Arc::ptr_eq(a, b) || a == b).count();
        let differs = same < known.len().max(records.len());
        self.damaged.retain(|line| *line as usize <= same);
        self.rows.truncate(same - self.damaged.len());
        let read = |(at, record): (usize, &Arc<str>)| {
            let (line, span) = (at as u32 + 1, Span { offset: at as u64, ..Span::default() });
            Object::parse(record)
                .map(|record| F::row(&record, Place { line, span, first_part: 0 }))
                .ok_or(line)
        };
        for read in records.par_iter().enumerate().skip(same).map(read).collect::<Vec<_>>() {
            match read {
                Ok(row) => self.rows.push(row),
                Err(line) => self.damaged.push(line),
            }
        }
        self.held = Arc::new(Held(records, F::pieces));
        differs
    }
}

impl<F: Format> Importer for Document<F> {
    fn refresh(&mut self) -> Result<Growth> {
        Ok(match (self.rest.update)() {
            Update::None => Growth::None,
            Update::Replaced => Growth::Replaced,
            Update::Now(records, revision) => {
                let is_new =
                    std::mem::replace(&mut self.rest.revision, revision) != self.rest.revision;
                if self.take(records) || is_new { Growth::Appended } else { Growth::None }
            }
        })
    }

    fn session(&self) -> Option<Session> {
        let empty = Session::empty(self.key.clone(), self.rest.revision, self.held.clone());
        let mut session = F::link(&self.rows, empty)?;
        session.problems.extend(self.rest.problems.iter().cloned());
        session.problems.extend(self.damaged.iter().map(|line| Problem {
            line: *line,
            message: facts::problem_bad_record(),
            quiet: false,
        }));
        Some(session.finish())
    }
}
