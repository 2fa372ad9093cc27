//! A look at the end of a transcript, for a caller that has no time to read it all.

use std::path::Path;

use memchr::memmem::find;

use super::row::{Kind, Row};
use crate::Result;
use crate::error::At;
use crate::transcript::jsonl::{Object, Place};
use crate::transcript::{Source, Span, Trigger};

/// The offset of the last compaction, if no prompt has been answered since and it is within the
/// last `most` bytes.
pub(crate) fn fresh_compaction(path: &Path, most: u64) -> Result<Option<u64>> {
    Ok(last_compaction(path, most, false)?.map(|(offset, _)| offset))
}

/// Whether the last compaction was automatic, and no prompt has come since.
pub(super) fn is_unattended(path: &Path) -> Result<bool> {
    Ok(last_compaction(path, u64::MAX, true)?.is_some_and(|(_, trigger)| trigger == Trigger::Auto))
}

/// Looks back as far as an answered prompt, or with `answered` as far as any.
fn last_compaction(path: &Path, most: u64, mut answered: bool) -> Result<Option<(u64, Trigger)>> {
    let (source, length) = (Source::open(path)?, path.metadata().at(path)?.len());
    let (mut end, mut block) = (length, 64 << 10);
    while end > 0 && length - end < most {
        let start = end.saturating_sub(block);
        let mut bytes = Vec::new();
        source.append(start, (end - start) as usize, &mut bytes).at(path)?;
        let mut line_end = bytes.len();
        let starts =
            memchr::memrchr_iter(b'\n', &bytes).map(|at| at + 1).chain((start == 0).then_some(0));
        for line_start in starts {
            let line = &bytes[line_start..line_end];
            let row = telling_row(line);
            if let Some(Row { kind: Kind::Boundary(boundary), .. }) = &row {
                return Ok(Some((start + line_start as u64, boundary.trigger)));
            }
            if answered && row.is_some_and(|row| row.is_typed()) {
                return Ok(None);
            }
            answered = answered || find(line, b"\"assistant\"").is_some();
            line_end = line_start.saturating_sub(1);
        }
        // A line longer than the block is read again in a larger one.
        if line_end == bytes.len() && block >= most {
            break;
        }
        end = if start == 0 { 0 } else { start + line_end as u64 };
        block = (block * 2).min(if line_end == bytes.len() { u64::MAX } else { 1 << 20 });
    }
    Ok(None)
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
