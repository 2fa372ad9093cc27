//! One page of hits: exact phrases first, and among equals the newest.

use rusqlite::{Connection, named_params};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::Search;
use super::query::Query;
use crate::Text;
use crate::library::Library;
use crate::matching::Excerpt;
use crate::settings::Scope;
use crate::transcript::{Category, ItemIndex, Millis, SessionKey, title_or_default};

const PAGE: usize = 60;

#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct Wanted {
    pub text: String,
    pub project: Option<Scope>,
    pub session: Option<SessionKey>,
    pub speaker: Option<Speaker>,
    /// From 0.
    pub page: usize,
}

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Speaker {
    User,
    Assistant,
    Summary,
    /// The paths and commands of tool calls.
    Tool,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Hits {
    pub hits: Vec<Hit>,
    /// How many come before these.
    pub first: usize,
    /// On all pages, and how many of those have the whole phrase.
    pub total: usize,
    pub exact: usize,
    /// Why some may be missing.
    pub warning: Option<Text>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Hit {
    pub key: SessionKey,
    pub title: Text,
    pub project: String,
    pub index: ItemIndex,
    pub line: u32,
    pub time: Option<Millis>,
    pub category: Category,
    /// It was in the window when the session ended.
    pub held: bool,
    pub text: Excerpt,
    /// The best match, as the message has it.
    pub words: String,
}

impl Search {
    pub fn find(&mut self, library: &Library, wanted: &Wanted) -> Hits {
        let query = Query::new(&wanted.text);
        let (loose, exact, [all, phrase]) = match query.matches() {
            Some(matches) => (
                "SELECT rowid FROM words WHERE words MATCH :all",
                "id IN (SELECT rowid FROM words WHERE words MATCH :phrase)",
                matches,
            ),
            None if query.plain().is_empty() => return Hits::default(),
            None => (
                "SELECT id FROM passages WHERE instr(text, :all)",
                ":phrase = :all",
                [query.plain(), query.plain()],
            ),
        };
        let speaker = match wanted.speaker {
            None => "1",
            Some(Speaker::User) => r#"category = '"user"'"#,
            Some(Speaker::Assistant) => r#"category = '"reply"'"#,
            Some(Speaker::Summary) => r#"category = '"summary"'"#,
            Some(Speaker::Tool) => r#"category NOT IN ('"user"', '"reply"', '"summary"')"#,
        };
        let in_project = |scope| {
            let sessions = library.list_in(scope, &|_, _| {}).unwrap_or_default().sessions;
            sessions.into_iter().map(|session| session.key).collect()
        };
        let named = |key: SessionKey| {
            vec![SessionKey { path: std::path::absolute(&key.path).unwrap_or(key.path), ..key }]
        };
        let sessions: Option<Vec<SessionKey>> =
            wanted.session.clone().map(named).or_else(|| wanted.project.as_ref().map(in_project));
        // A message counts once, by its best passage.
        let sql = format!(
            "SELECT id, max({exact}) AS exact, count(*) OVER (), sum(max({exact})) OVER () FROM passages
             WHERE id IN ({loose}) AND {speaker}
             AND (:sessions IS NULL OR file IN (SELECT id FROM files WHERE session IN (SELECT value FROM json_each(:sessions))))
             AND (:marks = '[]' OR NOT EXISTS (SELECT 1 FROM json_each(:marks) WHERE NOT instr(lower(text), value)))
             GROUP BY message ORDER BY exact DESC, time DESC, id DESC LIMIT {PAGE} OFFSET :first"
        );
        let first = wanted.page.saturating_mul(PAGE);
        let mut found: Hits = self.db.with(|db| {
            let (mut found, mut statement) = (Hits { first, ..Hits::default() }, db.prepare(&sql)?);
            let mut rows = statement.query(named_params! {
                ":all": all,
                ":phrase": phrase,
                ":sessions": sessions.map(|keys| json!(keys).to_string()),
                ":marks": json!(query.with_marks()).to_string(),
                ":first": first as i64,
            })?;
            while let Some(row) = rows.next()? {
                (found.total, found.exact) =
                    (row.get::<_, u32>(2)? as usize, row.get::<_, u32>(3)? as usize);
                found.hits.push(hit(db, row.get(0)?, &query)?);
            }
            Ok(found)
        });
        if found.hits.is_empty() && wanted.page > 0 {
            // The counts come with the rows, and a page past the last has none.
            let whole = self.find(library, &Wanted { page: 0, ..wanted.clone() });
            (found.total, found.exact) = (whole.total, whole.exact);
        }
        found.warning = self.warning();
        found
    }
}

fn hit(db: &Connection, passage: i64, query: &Query) -> rusqlite::Result<Hit> {
    let sql = "SELECT session, title, project, item, line, time, category, text,
                      EXISTS (SELECT 1 FROM json_each(held) WHERE value = item)
               FROM passages JOIN files ON files.id = file WHERE passages.id = ?";
    db.prepare_cached(sql)?.query_row([passage], |row| {
        let (text, words) = query.mark(row.get_ref(7)?.as_str()?);
        Ok(Hit {
            key: row.get::<_, String>(0)?.into(),
            title: title_or_default(row.get_ref(1)?.as_str()?),
            project: row.get(2)?,
            index: row.get::<_, u32>(3)? as usize,
            line: row.get(4)?,
            time: row.get(5)?,
            category: serde_json::from_str(row.get_ref(6)?.as_str()?).unwrap_or(Category::Reply),
            held: row.get(8)?,
            text,
            words,
        })
    })
}
