//! The pieces of user and assistant records.

use super::{speaker, tools};
use crate::transcript::jsonl::{Json, Object};
use crate::transcript::{Bulk, Category, Origin, Piece, Tasks, image};

const USUAL_SCHEMA_BYTES: u32 = 3000;

pub(super) fn user(record: &Object, content: Json, with_results: bool) -> Vec<Piece> {
    let text = |text: &str| {
        if record.flag("isCompactSummary") {
            vec![
                Piece::new(Category::Summary, Origin::Compaction, text)
                    .labelled("")
                    .with_words(summary_proper(text)),
            ]
        } else {
            let origin = if record.flag("isSidechain") { Origin::Briefing } else { Origin::Typed };
            speaker::text(text, record, origin)
        }
    };
    if let Some(string) = content.string() {
        return text(&string);
    }
    let blocks = content.objects();
    blocks
        .iter()
        .flat_map(|block| match &*block.text("type") {
            "text" => text(&block.text("text")),
            "tool_result" if with_results => tool_result(block, record),
            _ => media(block, Origin::Attached).into_iter().collect(),
        })
        .collect()
}

pub(super) fn assistant(content: Json) -> Vec<Piece> {
    if let Some(text) = content.string() {
        return vec![Piece::new(Category::Reply, Origin::Reply, text)];
    }
    let blocks = content.objects();
    blocks
        .iter()
        .map(|block| match &*block.text("type") {
            "text" => Piece::new(Category::Reply, Origin::Reply, block.text("text")),
            "thinking" | "redacted_thinking" => {
                let piece = Piece::new(Category::Thinking, Origin::Reply, block.text("thinking"));
                let sealed = block.get("signature").raw().len() + block.get("data").raw().len();
                match piece.content.text.is_empty() {
                    true => piece.with_bulk(Bulk::Opaque { bytes: sealed as u32 }),
                    false => piece,
                }
            }
            "tool_use" | "server_tool_use" => tools::call(block),
            other => {
                Piece::new(Category::OtherTool, Origin::Reply, block.readable()).labelled(other)
            }
        })
        .collect()
}

/// A summary without the sentences that the client puts around every one.
fn summary_proper(text: &str) -> &str {
    let opening = text
        .starts_with("This session is being continued")
        .then(|| text.split_once('\n'))
        .flatten();
    let body = opening.map_or(text, |(_, body)| body.trim_start());
    without_closing(body.strip_prefix("Summary:\n").unwrap_or(body))
}

/// Cuts off the directions that the client appends to a summary or an accepted plan.
pub(super) fn without_closing(body: &str) -> &str {
    let closings = [
        "\nIf you need specific details from before",
        "\nIf this plan can be broken down into",
        "\nPlease continue the conversation",
        "\nContinue the conversation from",
    ];
    let last = |closing: &&str| memchr::memmem::find_iter(body.as_bytes(), closing).last();
    &body[..closings.iter().filter_map(last).min().unwrap_or(body.len())]
}

/// A string, or the text blocks of a list.
pub(super) fn plain_text(content: Json) -> String {
    let blocks = || {
        let blocks = content.objects();
        let texts =
            blocks.iter().filter_map(|block| block.filled("text").or(block.filled("tool_name")));
        texts.collect::<Vec<_>>().join("\n")
    };
    content.string().map_or_else(blocks, String::from)
}

fn tool_result(block: &Object, record: &Object) -> Vec<Piece> {
    let content = block.get("content");
    let text = plain_text(content);
    let mut pieces = vec![match speaker::in_result(&text, block.flag("is_error"), record) {
        Some(piece) => piece,
        // The API expands these references into whole schemas, which the transcript lacks.
        None if content.raw().starts_with("[{\"type\":\"tool_reference\"") => {
            let bytes = text.lines().count() as u32 * USUAL_SCHEMA_BYTES;
            Piece::new(Category::ToolSchema, Origin::Result, text).with_bulk(Bulk::Opaque { bytes })
        }
        None => Piece::new(Category::OtherTool, Origin::Result, text),
    }];
    if content.raw().starts_with('[') && content.raw().contains("\"source\"") {
        pieces.extend(content.objects().iter().filter_map(|block| media(block, Origin::Result)));
    }
    if pieces.len() > 1 && pieces[0].content.text.is_empty() {
        pieces.remove(0);
    }
    for piece in &mut pieces {
        let number =
            piece.content.text.strip_prefix("Task #").and_then(|rest| rest.split_once(" created"));
        piece.content.tasks =
            number.and_then(|(number, _)| number.parse().ok()).map(Tasks::Numbered);
        piece.call_id = block.key("tool_use_id");
        piece.item.failed = block.flag("is_error");
    }
    pieces
}

fn media(block: &Object, origin: Origin) -> Option<Piece> {
    let source = block.object("source");
    match &*block.text("type") {
        "image" => Some(image::piece(&source.text("media_type"), &source.text("data"), origin)),
        "document" => {
            // A PDF is billed by its pages, which come to far fewer tokens than its bytes suggest.
            let bulk = Bulk::Opaque { bytes: source.get("data").raw().len() as u32 / 10 };
            Some(Piece::new(Category::File, origin, "").labelled("PDF").with_bulk(bulk))
        }
        _ => None,
    }
}
