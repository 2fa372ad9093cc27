//! Numbers are the same in every language, so a summary in another one can still be seen to differ.

use super::window_text::WindowText;
use crate::language::{Term, TermKind, terms};
use crate::transcript::Category;

/// Each unit in our languages, by how its word starts.
const UNITS: [&str; 11] = [
    "%|percent|процент|відсот|％",
    "₽|rub|руб|р.",
    "₴|uah|hryv|грн|грив",
    "円|yen|jpy",
    "dollar|usd|доллар|долар|ドル|美元|달러",
    "€|eur|евро|євро",
    "px|pixel|пикс|пікс|ピクセル|像素",
    "sec|сек|秒|초",
    "min|мин|хвил|хв|分|분",
    "hour|час|годин|時間|小时|시간",
    "day|дн|ден|日|天|일",
];

fn unit(text: &str, number: &Term) -> Option<usize> {
    let rest = text[number.range.start..]
        .trim_start_matches(|c: char| c.is_ascii_digit() || ".,".contains(c));
    let rest = crate::text::head(rest.trim_start_matches([' ', '-', '\u{a0}']), 30).to_lowercase();
    UNITS.iter().position(|words| words.split('|').any(|word| rest.starts_with(word)))
}

/// The summary's passage that has another number for one of a sentence's, which the window lacks.
/// It is about the same thing if it shares a name or a number, or if that unit stands only there.
pub(super) fn replaced(text: &str, own: &[Term], window: &WindowText) -> Option<usize> {
    let is_number = |term: &&Term| term.kind == TermKind::Number;
    let lacking: Vec<&Term> = own
        .iter()
        .filter(is_number)
        .filter(|term| term.range.len() > 1 && window.holding(term.key).is_empty())
        .collect();
    let anchors: Vec<&Term> = own
        .iter()
        .filter(|term| term.kind == TermKind::Name || is_number(term) && term.range.len() > 2)
        .collect();
    let passages = (0..window.passages.len())
        .filter(|at| !lacking.is_empty() && window.source(*at).category == Some(Category::Summary));
    let others: Vec<(usize, Option<usize>)> = passages
        .flat_map(|at| {
            let (passage, theirs) = (window.text(at), terms(window.text(at)));
            let foreign = theirs
                .iter()
                .filter(is_number)
                .filter(|term| !own.iter().any(|own| own.key == term.key));
            foreign.map(|term| (at, unit(passage, term))).collect::<Vec<_>>()
        })
        .collect();
    lacking.into_iter().find_map(|number| {
        let wanted = unit(text, number);
        let alike: Vec<usize> =
            others.iter().filter(|(_, unit)| *unit == wanted).map(|(at, _)| *at).collect();
        let is_anchored =
            |at: &usize| anchors.iter().any(|anchor| window.holding(anchor.key).contains(at));
        alike
            .iter()
            .copied()
            .find(is_anchored)
            .or(alike.first().copied().filter(|_| wanted.is_some() && alike.len() == 1))
    })
}
