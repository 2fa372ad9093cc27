//! An item's text, which is fetched through the importer each time.

use super::{Answer, Category, Content, ItemIndex, List, Origin, Piece, Session, Span, Words};
use crate::{Text, facts, paths};

/// Fetches a record again. The span means whatever the importer that made it meant.
pub(crate) trait Texts: Send + Sync + std::fmt::Debug {
    fn pieces(&self, record: Span) -> Vec<Piece>;
}

impl Session {
    /// Empty if the file no longer holds the item.
    pub(crate) fn content(&self, index: ItemIndex) -> Content {
        let mut contents = self.contents(&[index]);
        contents.pop().unwrap_or_default()
    }

    /// The content of each item, reading a record once for neighbours that share it.
    pub(crate) fn contents(&self, indexes: &[ItemIndex]) -> Vec<Content> {
        let span = |index: &ItemIndex| self.items[*index].span;
        let mut out = Vec::with_capacity(indexes.len());
        for run in indexes.chunk_by(|a, b| span(a).offset == span(b).offset) {
            let pieces = self.texts.pieces(span(&run[0]));
            out.extend(run.iter().map(|index| {
                let piece = pieces.get(span(index).piece as usize);
                piece.map(|piece| piece.content.clone()).unwrap_or_default()
            }));
        }
        out
    }

    /// An item's text without the client's words around it. The user's is as it was typed.
    pub(crate) fn words(&self, index: ItemIndex) -> Words {
        let (item, content) = (&self.items[index], self.content(index));
        if item.origin != Origin::Answer {
            let is_own = item.category == Category::User || item.call.is_none();
            return Words {
                text: content.words.filter(|_| is_own).unwrap_or(content.text),
                asked: Vec::new(),
            };
        }
        let named = item.call.map(|call| self.content(call).questions).unwrap_or_default();
        let Words { mut text, mut asked } = Words::default();
        let mut add = |gap: &str, words: &str| {
            text.extend([if text.is_empty() { "" } else { gap }, words]);
            text.len() - words.len()..text.len()
        };
        for Answer { question, words, meaning } in &content.answers {
            let question =
                named.iter().find(|(id, _)| id == question).map_or(question, |(_, text)| text);
            let question = add("\n\n", question);
            add("\n", words);
            asked
                .push((question, (!meaning.is_empty()).then(|| add(" ", &format!("({meaning})")))));
        }
        Words { text, asked }
    }

    /// What the user had put in the queue before a line.
    pub(crate) fn queued_before(&self, line: u32) -> impl Iterator<Item = String> {
        let queued = self.queued.iter().filter(move |item| item.line < line);
        queued.flat_map(|item| self.texts.pieces(item.span)).map(|piece| piece.content.text)
    }

    /// What a person would call the item: a path, a command, a message's first words.
    pub fn name(&self, index: ItemIndex) -> Text {
        let item = &self.items[index];
        match (&item.path, item.list) {
            (Some(path), _) if item.category != Category::Command => {
                paths::shorten(path, &self.info.project).into()
            }
            (_, Some(List::Skills)) => facts::label_skill_list(),
            (_, Some(List::Subagents)) => facts::label_agent_list(),
            (_, Some(List::DeferredTools)) => facts::label_deferred_tools(),
            (_, Some(List::ServerInstructions)) => facts::label_server_instructions(),
            (_, None) if item.origin == Origin::Note => facts::label_note(),
            (_, None) if item.category == Category::Summary && item.is_opaque() => {
                facts::label_encrypted()
            }
            (_, None) if item.label.is_empty() => item.category.into(),
            (_, None) => (&*item.label).into(),
        }
    }

    /// Its name in English, to compare, to search or to give to a model.
    pub fn label(&self, index: ItemIndex) -> String {
        self.name(index).to_string()
    }
}
