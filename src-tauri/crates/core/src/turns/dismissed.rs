//! The sentences that the user took out of a session's alarms and notes.

use super::message::{UserMessage, messages};
use crate::language::{flat, typed_sentences};
use crate::marks::Marked;
use crate::{Analysis, Marks, Result};

/// In bytes. Stored marks can be pieces of a longer sentence, which was once cut at this length.
const LONGEST_PIECE: usize = 390;

/// Each mark counts for the sentence that it was made on, and for no other.
pub(crate) fn dismissed(analysis: &Analysis) -> Marked {
    let stored = analysis.user.marks.dismissals(&analysis.session.info.id);
    Marked::of(&sentences_of(analysis, stored).concat())
}

/// Dismisses these sentences, or takes their dismissals back.
pub fn dismiss(analysis: &Analysis, texts: &[String], on: bool) -> Result<()> {
    let changed = Marked::of(texts);
    Marks::change_dismissals(&analysis.user.places, &analysis.session.info.id, |stored| {
        let each = sentences_of(analysis, stored);
        let others =
            std::mem::take(stored).into_iter().zip(each).flat_map(|(mark, mut sentences)| {
                if !sentences.iter().any(|sentence| changed.covers(sentence)) {
                    return vec![mark];
                }
                sentences.retain(|sentence| !changed.covers(sentence) && *sentence != mark);
                if changed.covers(&mark) { Vec::new() } else { sentences }
            });
        stored.extend(others.chain(texts.iter().filter(|_| on).cloned()));
    })
}

/// For each mark, the texts that it stands for. That is the mark itself, unless the message was cut
/// in another way when it was made.
fn sentences_of(analysis: &Analysis, marks: &[String]) -> Vec<Vec<String>> {
    let items = if marks.is_empty() { 0 } else { analysis.session.items.len() };
    let all = messages(analysis, 0..items);
    let each =
        || all.iter().flat_map(|message| (0..message.parts.len()).map(move |at| (&**message, at)));
    let texts = |mark: &String| {
        let (words, mut texts) = (flat(mark), vec![mark.clone()]);
        if each()
            .any(|(message, at)| message.parts[at].flat == words && message.question(at).is_none())
        {
            return texts;
        }
        let was_part = |(message, at): &(&UserMessage, usize)| {
            let (part, text) = (&message.parts[*at], message.words(*at));
            // An answer was stored with its question, a part of that, or none of it.
            let is_answer = message.question(*at).is_some() && words.ends_with(&part.flat);
            is_answer && flat(&message.quote(*at)).ends_with(&words)
                || part.flat.contains(&words)
                    && (text.len() > LONGEST_PIECE
                        || text
                            .lines()
                            .any(|line| flat(line).ends_with(&words) && text.contains('\n')))
        };
        texts.extend(each().find(was_part).map(|(message, at)| message.quote(at)));
        if !mark.contains(" → ") {
            texts.extend(typed_sentences(mark).into_iter().map(|one| mark[one.range].to_owned()));
        }
        texts
    };
    marks.iter().map(texts).collect()
}
