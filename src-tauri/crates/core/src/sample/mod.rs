//! Two invented sessions, for people who have no transcript yet.

mod bakery;
mod filler;
mod lines;
mod script;
mod story;

use std::path::{Path, PathBuf};

pub use script::Script;
#[cfg(test)]
pub(crate) use script::{STARTUP_TOKENS, tokens};

use crate::error::At;
use crate::review_store::{Anchor, Reviews, Source, StoredBrief, Topic, last_message, subject};
use crate::{Locale, Places, Result};

const LENGTH_MINUTES: i64 = 115;

/// Writes the sample, its review, its brief and its project into the cache, unless today's is there.
pub fn write(places: &Places, locale: Locale) -> Result<PathBuf> {
    let start = yesterday_afternoon();
    let (folder, project) = (places.sample(), places.sample().join("shop"));
    let script = story::tell(locale, Script::new().at(start).cwd(&project));
    let path = script.file(&folder, "sample");
    if std::fs::read_to_string(&path).is_ok_and(|told| told == script.jsonl()) {
        return Ok(path);
    }
    for (path, text) in story::files() {
        crate::store::write_atomically(&project.join(path), text.as_bytes())?;
    }
    bakery::tell(Script::new().at(start - LENGTH_MINUTES * 60_000).cwd(&project))
        .save(&folder, "bakery")?;
    script.save(&folder, "sample")?;
    let errand = story::errand(Script::new().at(start + 60_000).cwd(project)).jsonl();
    let beside = path.with_extension("").join(format!("subagents/agent-{}.jsonl", story::SUBAGENT));
    crate::store::write_atomically(&beside, errand.as_bytes())?;
    let session = crate::agents::open(&(&path).into())?;
    let stored = Reviews::file_of(places, &session);
    if stored.exists() {
        std::fs::remove_file(&stored).at(&stored)?;
    }
    let (time, now) = (start + LENGTH_MINUTES * 60_000, session.compactions.len());
    Reviews::put(places, &session, 1, lines::review(locale, time))?;
    let brief = StoredBrief {
        time,
        source: Source::Sample,
        model: None,
        subject: subject(&session, Topic::Brief(now)),
        anchor: Anchor::of(&session, last_message(&session, now).unwrap_or_default()),
        entries: lines::brief(locale),
        thrown_out: 0,
    };
    Reviews::put_brief(places, &session, brief)?;
    Ok(path)
}

/// It stays the same all day, so that the sample opens again as the user left it.
fn yesterday_afternoon() -> i64 {
    let now = jiff::Zoned::now();
    let then =
        now.yesterday().and_then(|day| day.with().time(jiff::civil::time(14, 0, 0, 0)).build());
    then.unwrap_or(now).timestamp().as_millisecond()
}

pub fn is_sample(places: &Places, path: &Path) -> bool {
    path.starts_with(places.sample())
}
