//! Cuts a file into lines, a block at a time, and goes on later from where it stopped.

use std::io;

use crate::transcript::Source;

/// One is read while the one before is taken.
const BLOCK: usize = 1 << 20;
/// Real lines reach tens of megabytes. A longer one is skipped without being held in memory.
pub(crate) const LONGEST_LINE: usize = 256 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: u32,
    pub offset: u64,
    /// None if the line is too long to read.
    pub bytes: Option<&'a [u8]>,
}

/// The position after the last complete line.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub offset: u64,
    pub lines: u32,
}

impl Cursor {
    /// Hands each block's complete lines to `take`. Returns the bytes after the last newline.
    pub fn advance(
        &mut self,
        source: &Source,
        take: impl FnMut(&[Line]) + Send,
    ) -> io::Result<Vec<u8>> {
        // On a thread of the pool, no thread has to be woken for each block.
        rayon::scope(|_| self.advance_by(source, BLOCK, LONGEST_LINE, take))
    }

    fn advance_by(
        &mut self,
        source: &Source,
        block: usize,
        longest: usize,
        mut take: impl FnMut(&[Line]) + Send,
    ) -> io::Result<Vec<u8>> {
        // Adds blocks until one ends a line, and gives where lines end. Counts the bytes of an
        // overlong line that were read and let go.
        let fill = |offset: u64, buffer: &mut Vec<u8>| -> io::Result<(Vec<usize>, u64)> {
            let mut skipped = 0;
            loop {
                let searched = buffer.len();
                let added = source.append(offset + skipped + searched as u64, block, buffer)?;
                let ends = memchr::memchr_iter(b'\n', &buffer[searched..]);
                let ends: Vec<usize> = ends.map(|at| at + searched).collect();
                if added == 0 || !ends.is_empty() {
                    return Ok((ends, skipped));
                }
                if buffer.len() > longest || skipped > 0 {
                    skipped += buffer.len() as u64;
                    buffer.clear();
                }
            }
        };
        let (mut buffer, mut next) = (Vec::new(), Vec::new());
        let (mut ends, mut skipped) = fill(self.offset, &mut buffer)?;
        while !ends.is_empty() {
            let mut lines = Vec::with_capacity(ends.len());
            let mut start = 0;
            for end in ends {
                self.lines += 1;
                let bytes = (skipped == 0 && end - start <= longest).then(|| &buffer[start..end]);
                lines.push(Line { number: self.lines, offset: self.offset, bytes });
                self.offset += std::mem::take(&mut skipped) + (end + 1 - start) as u64;
                start = end + 1;
            }
            next.clear();
            next.extend_from_slice(&buffer[start..]);
            (ends, skipped) = rayon::join(|| fill(self.offset, &mut next), || take(&lines)).0?;
            std::mem::swap(&mut buffer, &mut next);
        }
        Ok(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlong_line_is_skipped_and_the_next_keeps_its_place() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), format!("one\n{}\nthree\nfo", "x".repeat(50))).unwrap();
        let mut seen = Vec::new();
        let rest =
            Cursor::default().advance_by(&Source::open(file.path()).unwrap(), 4, 10, |lines| {
                seen.extend(lines.iter().map(|l| (l.number, l.offset, l.bytes.map(<[u8]>::len))));
            });
        assert_eq!(seen, [(1, 0, Some(3)), (2, 4, None), (3, 55, Some(5))]);
        assert_eq!(rest.unwrap(), b"fo");
    }
}
