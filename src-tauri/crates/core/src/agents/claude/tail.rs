//! A look at the end of a transcript, for a caller that has no time to read it all.

use std::path::Path;

use memchr::memmem::find;

use super::Claude;
use super::row::{Kind, Row};
use crate::agents::Agent;
use crate::error::At;
use crate::transcript::jsonl::Object;
use crate::transcript::jsonl::Place;
use crate::transcript::{Found, SessionKey, Source, Span};
use crate::{Places, Result};

/// The client may write a call down only after it has made it.
const WAITS_MILLIS: [u64; 5] = [0, 100, 200, 300, 400];
/// A call that is under way is this near the end, of one of this many latest transcripts.
const CALL_WITHIN: usize = 2 << 20;
const SESSIONS_AT_ONCE: usize = 30;

/// The offset of the last compaction, if no prompt has been answered since and it is within the
/// last `most` bytes.
pub(crate) fn fresh_compaction(path: &Path, most: usize) -> Result<Option<u64>> {
    let (source, length) = (Source::open(path)?, path.metadata().at(path)?.len());
    let (mut end, mut block, mut answered) = (length, 64 << 10, false);
    while end > 0 && length - end < most as u64 {
        let start = end.saturating_sub(block);
        let mut bytes = Vec::new();
        source.append(start, (end - start) as usize, &mut bytes).at(path)?;
        let mut line_end = bytes.len();
        let starts =
            memchr::memrchr_iter(b'\n', &bytes).map(|at| at + 1).chain((start == 0).then_some(0));
        for line_start in starts {
            match telling_row(&bytes[line_start..line_end]) {
                Some(Row { kind: Kind::Boundary(_), .. }) => {
                    return Ok(Some(start + line_start as u64));
                }
                Some(row) if answered && row.is_typed() => return Ok(None),
                _ => answered |= find(&bytes[line_start..line_end], b"\"assistant\"").is_some(),
            }
            line_end = line_start.saturating_sub(1);
        }
        // A line longer than the block is read again in a larger one.
        if line_end == bytes.len() && block >= most as u64 {
            break;
        }
        end = if start == 0 { 0 } else { start + line_end as u64 };
        block = (block * 2).min(if line_end == bytes.len() { u64::MAX } else { 1 << 20 });
    }
    Ok(None)
}

/// The session that made a tool call. A server outlives `/clear`, so the id that it was started
/// with is only the last resort.
pub(crate) fn calling_session(places: &Places, call: Option<&str>) -> Option<SessionKey> {
    let newest = || {
        let holders = Claude.roots(places).into_iter().flat_map(|root| Claude.holders(&root));
        let mut all: Vec<Found> =
            holders.flat_map(|holder| Claude.discover(&holder).found).collect();
        all.sort_by_key(|found| std::cmp::Reverse(found.written));
        all.into_iter().map(|found| found.key)
    };
    let has = |key: &SessionKey, call: &str| {
        let (source, mut end) = (Source::open(&key.path).ok()?, Vec::new());
        source
            .append(
                key.path.metadata().ok()?.len().saturating_sub(CALL_WITHIN as u64),
                CALL_WITHIN,
                &mut end,
            )
            .ok()?;
        find(&end, format!("\"{call}\"").as_bytes())
    };
    let by_call = WAITS_MILLIS.iter().find_map(|wait| {
        let call = call?;
        std::thread::sleep(std::time::Duration::from_millis(*wait));
        newest().take(SESSIONS_AT_ONCE).find(|key| has(key, call).is_some())
    });
    by_call.or_else(|| {
        let id = places.variable("CLAUDE_CODE_SESSION_ID")?;
        newest().find(|key| *key.name() == *id)
    })
}

/// Only lines that may be a boundary or a prompt are parsed.
fn telling_row(line: &[u8]) -> Option<Row> {
    let has = |word: &[u8]| find(line, word).is_some();
    let may_tell = has(b"\"compact_boundary\"")
        || has(b"\"user\"") && !has(b"\"tool_result\"") && !has(b"\"progress\"");
    let record = may_tell.then(|| Object::parse(std::str::from_utf8(line).ok()?))??;
    Some(Row::new(&record, Place { line: 0, span: Span::default(), first_part: 0 }, true))
        .filter(|row| !row.sidechain)
}
