//! Cuts a text into sentences, and tells its prose from its code.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{Cue, Cues};
use crate::text::is_cjk;

/// In bytes. In a longer passage, words stand together by chance.
const LONGEST: usize = 390;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sentence {
    pub range: Range<usize>,
    pub form: Form,
    /// The heading or lead-in that it stands under.
    pub under: Option<Range<usize>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Prose,
    ListItem,
    TableRow,
    Heading,
    /// Fenced code, or a line that looks like code or a log.
    Code,
    /// A line with few plain words: an address, a value, a part of a paste.
    Data,
}

pub(crate) fn sentences(text: &str) -> Vec<Sentence> {
    of_lines(text, lines(text), LONGEST)
}

/// A line without its marker.
pub(super) type Line = (Range<usize>, Form);

/// A sentence of more than `longest` bytes is cut at a comma or a space.
pub(super) fn of_lines(text: &str, lines: Vec<Line>, longest: usize) -> Vec<Sentence> {
    let mut out = Vec::new();
    let mut under = None;
    for (range, form) in joined(text, lines) {
        let leads_in =
            form == Form::Prose && text[range.clone()].trim_end_matches('*').ends_with([':', '：']);
        let is_prose = matches!(form, Form::Prose | Form::ListItem);
        for range in if is_prose { split(text, range) } else { vec![range] } {
            // Data can follow a question on its line.
            let is_data = matches!(form, Form::Prose | Form::Data)
                && range.len() > LONGEST / 2
                && has_few_words(&text[range.clone()]);
            let form = if is_data { Form::Code } else { form };
            let pieces = shorten(text, range, longest).into_iter();
            out.extend(pieces.map(|range| Sentence { range, form, under: under.clone() }));
        }
        if form == Form::Heading || leads_in {
            under = out.last().map(|last: &Sentence| last.range.clone());
        }
    }
    out
}

/// A line break does not end a sentence: a line joins the one before, unless that one is finished
/// or this one starts as a sentence does.
fn joined(text: &str, mut lines: Vec<Line>) -> Vec<Line> {
    let mut last_line = lines.first().map_or(0..0, |(range, _)| range.clone());
    lines.dedup_by(|(range, form), (before, earlier_form)| {
        let above = &text[std::mem::replace(&mut last_line, range.clone())];
        let joins = matches!(earlier_form, Form::Prose | Form::ListItem)
            && matches!(form, Form::Prose | Form::Data)
            && text[before.end..range.start].matches('\n').count() == 1
            && goes_on(above, &text[range.clone()], *form);
        before.end = if joins { range.end } else { before.end };
        joins
    });
    lines
}

fn goes_on(above: &str, line: &str, form: Form) -> bool {
    let last_word = above.rsplit(' ').next().unwrap_or_default();
    if above
        .trim_end_matches(['*', '"', ')'])
        .ends_with(['.', '!', '?', ':', '。', '！', '？', '：'])
    {
        return false;
    }
    let is_rule = || {
        let cues = Cues::of(crate::text::head(line, 40));
        cues.opens_with(Cue::Standing) || cues.opens_with(Cue::Prohibition)
    };
    above.ends_with([',', '、', '，'])
        || Cues::of(last_word).opens_with(Cue::Dangling)
        || form == Form::Prose
            && line.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
            && !is_rule()
}

pub(super) fn lines(text: &str) -> Vec<Line> {
    let mut blocks: Vec<Line> = Vec::new();
    let (mut offset, mut fenced, mut after_fence) = (0, false, false);
    let is_fence = |line: &str| line.trim_start().starts_with("```") || line.starts_with("~~~");
    let turns = |line: &str| is_fence(line) && line.matches("```").count() < 2;
    let is_left_open = text.lines().filter(|line| turns(line)).count() % 2 == 1;
    for line in text.split_inclusive('\n') {
        let trimmed = line.trim();
        let end = offset + line.trim_end().len();
        offset += line.len();
        let fence = is_fence(line);
        if turns(line) {
            // With one left open, one that names a language opens whatever came before.
            let names = trimmed.trim_start_matches(['`', '~']).starts_with(char::is_alphabetic);
            fenced = !fenced || is_left_open && names;
        }
        let is_tag = trimmed.starts_with('<') && trimmed.ends_with('>') && !trimmed.contains(' ');
        if fence || is_tag || !trimmed.contains(char::is_alphanumeric) {
            continue;
        }
        let (body, form) = match classify(trimmed) {
            _ if fenced => (trimmed, Form::Code),
            // A stack trace or an object goes on in indented lines.
            (_, Form::Prose | Form::Data)
                if line.starts_with("  ")
                    && blocks.last().is_some_and(|(_, form)| *form == Form::Code)
                    && !after_fence =>
            {
                (trimmed, Form::Code)
            }
            classified => classified,
        };
        after_fence = fenced;
        blocks.push((end - body.len()..end, form));
    }
    blocks
}

fn classify(line: &str) -> (&str, Form) {
    let line = line.strip_prefix("> ").unwrap_or(line);
    if let Some(heading) =
        line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#'))
    {
        return (heading, Form::Heading);
    }
    if line.starts_with('|') {
        return (line, Form::TableRow);
    }
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let item = match numbered.len() < line.len() {
        true => numbered.strip_prefix(". ").or(numbered.strip_prefix(") ")),
        false => ["- ", "* ", "+ ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)),
    };
    let body = item.unwrap_or(line).trim_start();
    let bold = body.starts_with("**")
        && body.trim_end_matches(':').ends_with("**")
        && body.matches("**").count() == 2;
    let form = match item {
        _ if looks_like_code(body) => Form::Code,
        None if bold && body.len() < 60 => Form::Heading,
        None if has_few_words(body)
            && [" --", " | ", " && "].iter().any(|sign| body.contains(sign)) =>
        {
            Form::Code
        }
        None if has_few_words(body) => Form::Data,
        None => Form::Prose,
        Some(_) => Form::ListItem,
    };
    (body, form)
}

fn looks_like_code(line: &str) -> bool {
    static LOG: LazyLock<Regex> = LazyLock::new(|| {
        let openings = [
            r"\[?[0-9]+[-:/][0-9]+[-:/][0-9]",
            r"[!-~]+\.[a-z]+[:(][0-9]+",
            r"[A-Za-z.]*(?:Error|Exception|Warning)(?: [A-Z0-9]+)?:",
            r"(?:error|warning|fatal|remote|hint)(?:\[[A-Z0-9]+\])?:",
            r"\[?(?:INFO|WARN|ERROR|DEBUG|FAIL|PASS)",
            r"\[[A-HJ-Za-z][ -\\^-~]{2,40}\] |File [!-~]+(?::|, line )[0-9]|Cell In|-+> *[0-9]+ |[!-~]+@[0-9.]+ [!-~]+ /|[0-9]+ files? changed",
            r"[A-Za-z]+Error +Traceback|Traceback |Uncaught |npm (?:ERR|WARN|error)|\$ |// |[│├└┌╭╰⏺⎿✓✔✗✘❯➜]",
            r"at (?:new |async )?[!-~]+(?: \(|:[0-9]+:[0-9]+)",
            r#"[{\[]?"[ !#-~]{1,40}": *(?:["{\[0-9]|true|false|null)"#,
        ];
        Regex::new(&format!("^(?:{})", openings.join("|"))).expect("valid pattern")
    });
    LOG.is_match(line)
        || !line.contains('`')
            && line.ends_with(['{', '}', ';'])
            && line.contains(['(', '=', '{', '}'])
}

fn has_few_words(line: &str) -> bool {
    let is_plain = |word: &&str| {
        let bare = word.trim_matches(|c: char| c.is_ascii_punctuation());
        !bare.is_empty() && bare.chars().all(|c| c.is_alphabetic() || "'’-".contains(c))
    };
    let words = line.split_whitespace();
    !line.contains('`')
        && !line.contains(is_cjk)
        && words.clone().filter(is_plain).count() * 5 < words.count() * 2
}

fn split(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let (mut start, mut in_code) = (range.start, false);
    for (at, c) in text[range.clone()].char_indices().map(|(at, c)| (range.start + at, c)) {
        in_code ^= c == '`';
        if at < start || in_code || !matches!(c, '.' | '!' | '?' | '。' | '！' | '？') {
            continue;
        }
        let rest =
            text[at + c.len_utf8()..range.end].trim_start_matches(['*', '"', ')', '”', '」']);
        let word = text[text.ceil_char_boundary(at.saturating_sub(12)).max(start)..at]
            .rsplit([' ', '('])
            .next()
            .unwrap_or_default();
        let abbreviation = c == '.'
            && (word.chars().count() < 2 && !word.starts_with(|c: char| c.is_ascii_digit())
                || matches!(word, "e.g" | "i.e" | "vs" | "etc" | "т.е")
                || word.ends_with('.'));
        if !c.is_ascii() || rest.starts_with(char::is_whitespace) && !abbreviation {
            ranges.push(start..range.end - rest.len());
            start = range.end - rest.trim_start().len();
        }
    }
    ranges.extend((start < range.end).then_some(start..range.end));
    ranges
}

fn shorten(text: &str, mut range: Range<usize>, longest: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    while range.len() > longest {
        let start = crate::text::head(&text[range.clone()], longest);
        let late = |at: &usize| *at > longest / 2;
        let cut = start
            .rfind([';', ','])
            .filter(late)
            .or(start.rfind(' ').filter(late))
            .map_or(start.len(), |at| at + 1);
        ranges.push(range.start..range.start + cut);
        range.start += cut;
    }
    ranges.push(range);
    ranges
}

/// A sentence's clauses: cut at punctuation, and before a word that opens a condition or a reason.
pub(crate) fn clauses(sentence: &str) -> Vec<Range<usize>> {
    let mut cuts = vec![0];
    let mut in_code = false;
    for (at, c) in sentence.char_indices() {
        in_code ^= c == '`';
        let next = at + c.len_utf8();
        let rest = &sentence[next..];
        let opens = || {
            let cues = Cues::of(crate::text::head(rest, 24));
            rest.starts_with(char::is_alphabetic)
                && (cues.opens_with(Cue::Condition) || cues.opens_with(Cue::Reason))
        };
        let ends = matches!(c, ',' | ';' | ':' | '—') && rest.starts_with(' ')
            || matches!(c, '、' | '，' | '；');
        if !in_code && (ends || c == ' ' && (rest.starts_with('(') || opens())) {
            cuts.push(sentence.len() - rest.trim_start().len());
        }
    }
    cuts.push(sentence.len());
    cuts.dedup();
    cuts.windows(2)
        .map(|pair| pair[0]..pair[0] + sentence[pair[0]..pair[1]].trim_end().len())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_is_cut_and_pastes_are_marked() {
        let text = "ok. use `a. b`, e.g. in tax.ts! 必ず確認。次へ\n## Left\n- Add it\n```\nmust not\n```\n2026-01-02 10:00:01 must retry";
        let found: Vec<_> = sentences(text).into_iter().map(|s| (&text[s.range], s.form)).collect();
        assert_eq!(
            found,
            [
                ("ok.", Form::Prose),
                ("use `a. b`, e.g. in tax.ts!", Form::Prose),
                ("必ず確認。", Form::Prose),
                ("次へ", Form::Prose),
                ("Left", Form::Heading),
                ("Add it", Form::ListItem),
                ("must not", Form::Code),
                ("2026-01-02 10:00:01 must retry", Form::Code),
            ]
        );
    }

    #[test]
    fn code_in_a_fenced_document_is_code() {
        let found =
            sentences("```markdown\nThe plan\n```rust\nsome call here\n```\nKeep it small.");
        assert_eq!([found[1].form, found[2].form], [Form::Code, Form::Prose]);
    }

    #[test]
    fn what_follows_closed_fences_is_prose() {
        for fenced in ["````markdown\n```rust\nlet a = 1;\n```\n````", "```\nlet a = 1;\n```see"] {
            let found = sentences(&format!("{fenced}\nNever push to main."));
            assert_eq!(found.last().unwrap().form, Form::Prose, "{fenced}");
        }
    }

    #[test]
    fn a_line_break_does_not_end_a_sentence() {
        for (text, count) in [
            ("Never delete user data\nwithout asking me first.", 1),
            ("Never push to\nMain on Fridays.", 1),
            ("Never delete files under\n/var/uploads", 1),
            ("Не удаляй заказы\nбез моего разрешения", 1),
            ("永远不要删除用户数据\n除非我同意", 1),
            ("fix the form\nnever push to main", 2),
            ("Fix the form\nThen run the tests", 2),
        ] {
            assert_eq!(sentences(text).len(), count, "{text}");
        }
    }

    #[test]
    fn hard_wrapped_japanese_is_one_sentence() {
        assert_eq!(
            sentences(
                "公開APIの互換を保つかどうかはリリース方針として明確化した\nほうがよいです。"
            )
            .len(),
            1
        );
    }

    #[test]
    fn clauses_end_before_conditions_and_reasons() {
        let text = "Round up, except in CH because finance says so";
        let found: Vec<_> = clauses(text).into_iter().map(|range| &text[range]).collect();
        assert_eq!(found[..3], ["Round up,", "except in CH", "because finance says"]);
    }
}
