//! Full-text search over all sessions. It has a database of its own, so that listing never waits for it.

mod find;
mod query;

use crate::{Text, facts};
pub use find::{Hits, Speaker, Wanted};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use rustc_hash::FxHashMap;

use super::database::Database;
use super::{Library, Listing, Progress, SessionSummary, contained};
use crate::text::{Folded, head, is_cjk, key};
use crate::transcript::{Category, Item, Origin, Revision, Session, SessionKey};

pub(super) const FILE: &str = "search-4.sqlite";
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS files (
        id INTEGER PRIMARY KEY, session TEXT UNIQUE, revision INTEGER,
        title TEXT, project TEXT, items INTEGER, shape INTEGER, held TEXT
    );
    CREATE TABLE IF NOT EXISTS passages (
        id INTEGER PRIMARY KEY, file INTEGER, item INTEGER, line INTEGER, time INTEGER, category TEXT,
        message INTEGER, text TEXT
    );
    CREATE INDEX IF NOT EXISTS passages_of_file ON passages (file);
    CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (text, content = '', contentless_delete = 1, prefix = '2 3');";

/// A long message is indexed in passages of this many bytes.
const PASSAGE: usize = 4000;
/// Each repeats this much of the one before, so that no phrase is cut in two.
const OVERLAP: usize = 300;

/// Open for as long as a search is, so that tables in memory serve where the cache is unwritable.
pub struct Search {
    db: Database,
    /// The first file or folder that the last update could not read.
    unreadable: Option<Text>,
}

impl Search {
    pub fn open(library: &Library) -> Self {
        Self { db: Database::open(&library.user.places.cache, FILE, SCHEMA), unreadable: None }
    }

    /// Whether other connections see what this one indexes.
    pub fn is_shared(&self) -> bool {
        self.db.is_on_disk()
    }

    /// Why hits may be missing, such as a full disk or another program's lock.
    pub fn warning(&self) -> Option<Text> {
        let cause = self.db.trouble.as_ref().map(Text::from).or(self.unreadable.clone())?;
        Some(facts::search_behind(cause))
    }

    /// Indexes what changed, the oldest first, and forgets what is gone.
    pub fn update(&mut self, library: &Library, progress: Progress) {
        let Listing { sessions, unreadable } = library.list(&|_, _| {});
        self.unreadable = unreadable.into_iter().next();
        let mut known: FxHashMap<SessionKey, (i64, Revision)> = self.db.with(|db| {
            let mut query = db.prepare("SELECT session, id, revision FROM files")?;
            let rows = query.query_map([], |row| {
                Ok((row.get::<_, String>(0)?.into(), (row.get(1)?, Revision(row.get(2)?))))
            })?;
            rows.collect()
        });
        let mut is_current = |session: &SessionSummary| {
            known.remove(&session.key).is_some_and(|(_, revision)| revision == session.revision)
        };
        let changed: Vec<&SessionSummary> =
            sessions.iter().rev().filter(|session| !is_current(session)).collect();
        let mut has_deleted = !known.is_empty();
        for (file, _) in known.into_values() {
            self.db.with(|db| {
                clear(db, file).and_then(|()| db.execute("DELETE FROM files WHERE id = ?", [file]))
            });
        }
        for (done, summary) in changed.iter().enumerate() {
            let replaced = contained(|| match library.in_memory(&summary.key) {
                Some(session) => self.db.with(|db| add(db, session)),
                None => crate::agents::open(&summary.key)
                    .is_ok_and(|session| self.db.with(|db| add(db, &session))),
            });
            has_deleted |= replaced == Some(true);
            progress(done + 1, changed.len());
            if self.db.trouble.is_some() {
                break;
            }
        }
        if has_deleted {
            self.db.with(|db| db.execute("INSERT INTO words (words) VALUES ('optimize')", []));
            self.db.scrub();
        }
    }
}

/// In scripts without spaces each character is a word, so that any run of them can be found.
fn spaced(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in Folded::of(text).text.chars() {
        match is_unspaced(c) {
            true => out.extend([' ', c, ' ']),
            false => out.push(c),
        }
    }
    out
}

fn is_unspaced(c: char) -> bool {
    is_cjk(c) || ('\u{e00}'..'\u{f00}').contains(&c)
}

fn clear(db: &Connection, file: i64) -> rusqlite::Result<()> {
    db.execute(
        "DELETE FROM words WHERE rowid IN (SELECT id FROM passages WHERE file = ?)",
        [file],
    )?;
    db.execute("DELETE FROM passages WHERE file = ?", [file]).map(drop)
}

/// Of a session that only grew, only the new items are added. Says whether old text was removed.
fn add(db: &mut Connection, session: &Session) -> rusqlite::Result<bool> {
    let text = |(index, item): (usize, &Item)| match &item.path {
        _ if !is_searched(item) => String::new(),
        Some(path) if item.category != Category::Command => path.to_string(),
        _ => head(
            session.words(index).text.trim_start_matches("command:").trim(),
            crate::transcript::MOST_READ,
        )
        .to_owned(),
    };
    let texts: Vec<String> = session.items.iter().enumerate().map(text).collect();
    let work = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let (name, items) = (session.key.to_string(), &session.items);
    let shape = |items: &[Item]| {
        key(&items.iter().map(|item| item.line).zip(&texts).collect::<Vec<_>>()) as i64
    };
    let known = work
        .query_row("SELECT items, shape FROM files WHERE session = ?", [&name], |row| {
            Ok((row.get::<_, u32>(0)? as usize, row.get::<_, i64>(1)?))
        })
        .optional()?;
    let from = known
        .filter(|(count, old)| items.get(..*count).is_some_and(|start| shape(start) == *old))
        .map_or(0, |(count, _)| count);
    let mut held = session.items_in(&session.now);
    held.retain(|item| is_searched(&items[*item]));
    let file: i64 = work.query_row(
        "INSERT INTO files VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (session) DO UPDATE
         SET (revision, title, project, items, shape, held) = (?2, ?3, ?4, ?5, ?6, ?7) RETURNING id",
        params![name, session.revision.0, session.info.title, session.info.project, items.len() as u32, shape(items), serde_json::json!(held).to_string()],
        |row| row.get(0),
    )?;
    let is_replaced = from == 0 && known.is_some_and(|(count, _)| count > 0);
    if is_replaced {
        clear(&work, file)?;
    }
    for (index, item) in items.iter().enumerate().skip(from).filter(|(_, item)| is_searched(item)) {
        // A fork repeats its parent's messages, with their times.
        let message =
            key(&(item.time, &texts[index], item.time.is_none().then_some((file, index))));
        for passage in passages(&texts[index]) {
            let row = (
                file,
                index as u32,
                item.line,
                item.time,
                serde_json::json!(item.category).to_string(),
                message as i64,
                passage,
            );
            let id = work
                .prepare_cached("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)")?
                .insert(row)?;
            work.prepare_cached("INSERT INTO words (rowid, text) VALUES (?, ?)")?
                .execute((id, spaced(passage)))?;
        }
    }
    work.commit().map(|()| is_replaced)
}

/// Prompts, replies and summaries, and of tool calls the command or the path.
fn is_searched(item: &Item) -> bool {
    matches!(item.category, Category::User | Category::Reply | Category::Summary)
        || item.origin == Origin::Call
            && (item.path.is_some() || item.category == Category::Command)
}

fn passages(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let start = head(text, PASSAGE);
        let gap = (start.len() < text.len())
            .then(|| start.rfind('\n').filter(|at| *at > PASSAGE / 2).or(start.rfind(' ')));
        let passage =
            &text[..gap.flatten().filter(|at| *at > PASSAGE / 2).map_or(start.len(), |at| at + 1)];
        text = &text[match passage.len() < text.len() {
            true => {
                let from = passage.ceil_char_boundary(passage.len() - OVERLAP);
                passage[from..].find([' ', '\n']).map_or(from, |at| from + at + 1)
            }
            false => text.len(),
        }..];
        (!passage.is_empty()).then_some(passage)
    })
}
