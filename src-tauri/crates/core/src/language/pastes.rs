//! Tells what a user typed from what they pasted: logs, a program's output, scraps of a web page.
//! It goes by the shape of lines. Cue words can only save a line from counting as pasted.

use rustc_hash::FxHashMap;

use super::sentences::{Form, Line, Sentence, lines, of_lines};
use super::{Cue, Cues};
use crate::text::is_cjk;

/// In bytes. A typed sentence is quoted whole, unless it is longer than any that people write.
const LONGEST: usize = 1500;
/// In bytes: more than an address or a path.
const LONGEST_WORD: usize = 300;
/// Of more sentences than this, those in the middle count as one paste.
const MOST_SENTENCES: usize = 2000;
/// A run of lines with this weight is a paste: three lines of output, or nine scraps.
const PASTE: usize = 9;
const OUTPUT: usize = 3;
const SCRAP: usize = 1;
/// A paste goes on across this many lines that read like prose.
const LONGEST_GAP: usize = 2;
/// So many lines that differ only in their numbers are a log.
const REPEATS: usize = 4;

/// The sentences of a user's message, with each paste as one piece of code.
pub(crate) fn typed_sentences(text: &str) -> Vec<Sentence> {
    let mut lines = lines(text);
    mark_pastes(text, &mut lines);
    let mut all: Vec<Sentence> =
        of_lines(text, lines, LONGEST).into_iter().flat_map(|one| around_blob(text, one)).collect();
    let prose: Vec<&mut Sentence> = all.iter_mut().filter(|one| one.form != Form::Code).collect();
    let surplus = prose.len().saturating_sub(MOST_SENTENCES);
    prose.into_iter().skip(MOST_SENTENCES / 2).take(surplus).for_each(|one| one.form = Form::Code);
    all.dedup_by(|next, paste| {
        let joins = next.form == Form::Code && paste.form == Form::Code;
        paste.range.end = if joins { next.range.end } else { paste.range.end };
        joins
    });
    all
}

/// Cuts a long run without spaces out of a sentence, as a paste.
fn around_blob(text: &str, one: Sentence) -> Vec<Sentence> {
    let words = &text[one.range.clone()];
    let blob = words.split_whitespace().find(|word| word.len() > LONGEST_WORD && word.is_ascii());
    let Some((start, blob)) = blob
        .filter(|_| one.form != Form::Code)
        .and_then(|blob| Some((one.range.start + words.find(blob)?, blob)))
    else {
        return vec![one];
    };
    let (end, before) = (start + blob.len(), text[one.range.start..start].trim_end());
    let after = one.range.end - text[end..one.range.end].trim_start().len();
    let pieces = [
        (one.range.start..one.range.start + before.len(), one.form),
        (start..end, Form::Code),
        (after..one.range.end, one.form),
    ];
    let filled = pieces.into_iter().filter(|(range, _)| !range.is_empty());
    filled.map(|(range, form)| Sentence { range, form, under: one.under.clone() }).collect()
}

fn mark_pastes(text: &str, lines: &mut [Line]) {
    let words = |(range, _): &Line| &text[range.clone()];
    let shape = |line: &Line| words(line).replace(|c: char| c.is_ascii_digit(), "");
    let mut alike: FxHashMap<String, usize> = FxHashMap::default();
    lines.iter().for_each(|line| *alike.entry(shape(line)).or_default() += 1);
    let weight = |line: &Line| match line.1 {
        Form::Code | Form::Data => OUTPUT,
        Form::Prose if is_drawn(words(line)) || alike[&shape(line)] >= REPEATS => OUTPUT,
        Form::Prose if is_scrap(words(line)) => SCRAP,
        Form::Prose | Form::ListItem | Form::TableRow | Form::Heading => 0,
    };
    let weights: Vec<usize> = lines.iter().map(weight).collect();
    let marked: Vec<usize> = (0..lines.len()).filter(|at| weights[*at] > 0).collect();
    let runs: Vec<&[usize]> = marked.chunk_by(|a, b| b - a <= LONGEST_GAP + 1).collect();
    let is_blank_before = |at: usize| {
        at == 0 || text[lines[at - 1].0.end..lines[at].0.start].matches('\n').count() > 1
    };
    let mut pasted = Vec::new();
    for run in runs.iter().filter(|run| run.iter().map(|at| weights[*at]).sum::<usize>() >= PASTE) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let is_apart =
            |at: usize| weights[at] == 0 && (is_blank_before(at) || is_blank_before(at + 1));
        // One or two paragraphs between pastes were typed. More are part of what was printed.
        let few_apart = (first..last).filter(|at| is_apart(*at)).count() <= 2;
        let is_typed = |at: usize| {
            let cues = Cues::of(crate::text::head(words(&lines[at]), 400));
            let is_end = at == 0 || at + 1 == lines.len();
            let orders = [Cue::Standing, Cue::Prohibition].iter().any(|cue| cues.opens_with(*cue));
            lines[at].1 != Form::Code && orders
                || is_end && weights[at] == SCRAP
                || is_apart(at)
                    && (few_apart || cues.opens_with(Cue::Request) || cues.has(Cue::Limit))
        };
        pasted.extend((first..=last).filter(|at| !is_typed(*at)));
    }
    pasted.into_iter().for_each(|at| lines[at].1 = Form::Code);
}

/// It opens with a symbol or stands in columns, as programs print.
fn is_drawn(line: &str) -> bool {
    let is_symbol = |c: char| !c.is_alphanumeric() && !"\"'`*_([“«「（【¿¡@/".contains(c);
    line.starts_with(is_symbol)
        || line.contains("   ")
        || line.contains('\t')
        || line.ends_with("...")
}

/// A label: a few words with a capital letter and no end. People's own short lines have none.
fn is_scrap(line: &str) -> bool {
    let is_short = match line.contains(is_cjk) {
        true => line.chars().count() <= 6,
        false => line.split(' ').count() <= 4 && !line.starts_with(char::is_lowercase),
    };
    is_short && line.ends_with(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Vec<&str> {
        let all = typed_sentences(text).into_iter().filter(|one| one.form != Form::Code);
        all.map(|one| &text[one.range]).collect()
    }

    #[test]
    fn what_was_typed_around_a_paste_stays() {
        let installer = "==> Downloading the archive\n==> Pouring shop 1.2\nThe files are in place\n🍺 Installed 12 files\nRemoving old versions...";
        let page = "Home\nPricing\nSign in\nGet Started\nBuild faster with the cloud that scales with you.\nLearn more\nError\n500\nPrivacy Policy\nTerms of Service\n© 2026 Shop Inc.";
        for paste in [installer, page] {
            assert_eq!(
                typed(&format!("this is what I get:\n{paste}\nwhy does it fail for new users")),
                ["this is what I get:", "why does it fail for new users"]
            );
        }
        assert_eq!(typed(&format!("{page}\nFix this")), ["Home", "Fix this"]);
        assert_eq!(
            typed(&format!("{installer}\n\nand on the laptop it is\n\n{installer}")),
            ["and on the laptop it is"]
        );
    }

    #[test]
    fn a_typed_list_is_no_paste() {
        assert_eq!(typed("I need these columns:\nName\nEmail\nPhone\nCity\nTotal").len(), 6);
    }

    #[test]
    fn no_piece_starts_inside_a_word() {
        assert_eq!(
            typed(&format!("Is it valid? {} for staging only", "aB3+".repeat(500))),
            ["Is it valid?", "for staging only"]
        );
    }
}
