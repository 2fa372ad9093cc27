//! The secrets in a table's column, whose heading is a word for one.

use std::ops::Range;

use super::judge::Tie;
use super::pieces::Piece;
use super::words::Word;
use crate::text::head;

/// Those cells, and where the column's heading ends. None if the word is in no heading.
pub(super) fn column(text: &str, word: &Word) -> Option<(Vec<Range<usize>>, usize)> {
    let near = text.ceil_char_boundary(word.place.start.saturating_sub(200));
    let start = text[near..word.place.start].rfind('\n').map_or(near, |at| near + at + 1);
    let heading = head(&text[start..], 400).split_once('\n')?.0;
    let divider =
        ["|", "\t", ",", ";", "  "].into_iter().find(|sign| heading.trim().contains(sign))?;
    let cells = |line: &str, from: usize| -> Vec<Range<usize>> {
        let all = line.split(divider).filter(|cell| divider != "  " || !cell.trim().is_empty());
        let bare =
            all.map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || "`*\"".contains(c)));
        let offset = |cell: &str| from + (cell.as_ptr().addr() - line.as_ptr().addr());
        bare.map(|cell| offset(cell)..offset(cell) + cell.len()).collect()
    };
    let names = cells(heading, start);
    let is_name = |cell: &Range<usize>| {
        let name = &text[cell.clone()];
        name.split(' ').count() <= 3
            && name.chars().all(|c| c.is_alphabetic() || " _-#№".contains(c))
    };
    let at = names.iter().position(|cell| cell.contains(&word.place.start))?;
    let is_last = names[at].end == word.place.end;
    let (mut found, mut from, mut count) = (Vec::new(), start + heading.len() + 1, 0);
    let is_ruled = text[from..].trim_start_matches(['|', ':', ' ', '+']).starts_with("--");
    if !names.iter().all(is_name)
        || divider == "|" && !is_ruled && at <= 1 && heading.trim().starts_with('|')
    {
        return None;
    }
    for line in text[from..].split('\n') {
        let row = cells(line, from);
        from += line.len() + 1;
        if !line.contains(char::is_alphanumeric) && line.contains("--") {
            continue;
        }
        let Some(cell) = row.get(at).filter(|_| row.len() == names.len()) else { break };
        let piece = Piece {
            gap: "",
            place: cell.clone(),
            text: &text[cell.clone()],
            is_quoted: false,
            rest: "",
        };
        let tie = if is_last && (is_ruled || piece.is_odd()) { Tie::Assigned } else { Tie::Near };
        found.extend(
            (!piece.text.contains(' ') && piece.is_secret(word.announces, tie))
                .then(|| cell.clone()),
        );
        count += 1;
    }
    (count > 0 && (is_ruled || !found.is_empty())).then_some((found, names[at].end))
}
