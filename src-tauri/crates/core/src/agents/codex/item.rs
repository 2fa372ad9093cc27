//! The pieces of one entry of the history.

use super::tools;
use crate::transcript::jsonl::Object;
use crate::transcript::wrapper::{unwrap, without_blank_start};
use crate::transcript::{Answer, Bulk, Category, Origin, Piece, image};

/// By which the client turns a limit in tokens into one in bytes.
const BYTES_PER_TOKEN: usize = 4;

pub(super) fn is_known(kind: &str) -> bool {
    let plain = [
        "message",
        "agent_message",
        "reasoning",
        "compaction",
        "compaction_summary",
        "ghost_snapshot",
    ];
    plain.contains(&kind) || kind.ends_with("_output") || kind.ends_with("_call")
}

/// An entry as a compaction wrote it again. The oldest prompt that it keeps may lack its middle.
pub(super) fn restated(item: &Object) -> Vec<Piece> {
    let text = item.get("content").texts();
    match item.text("role") == "user" && text.contains(" tokens truncated…") {
        true => vec![Piece::retold(text)],
        false => pieces(item, None),
    }
}

/// The model got at most `limit` tokens of a tool's output.
pub(super) fn pieces(item: &Object, limit: Option<u32>) -> Vec<Piece> {
    let sealed = |piece: Piece| {
        piece.with_bulk(Bulk::Opaque { bytes: item.get("encrypted_content").raw().len() as u32 })
    };
    match &*item.text("type") {
        "message" => item
            .get("content")
            .objects()
            .iter()
            .flat_map(|block| block_of_message(&item.text("role"), block))
            .collect(),
        "agent_message" => {
            let author = item.text("author");
            vec![
                Piece::new(Category::Subagent, Origin::Notice, item.get("content").texts())
                    .labelled(&author)
                    .in_group(&author),
            ]
        }
        // The summary of a thought is for display; what the model gets back is the encrypted whole.
        "reasoning" => vec![sealed(Piece::new(
            Category::Thinking,
            Origin::Reply,
            item.get("summary").texts().replace("**", ""),
        ))],
        "compaction" | "compaction_summary" => {
            vec![sealed(Piece::new(Category::Summary, Origin::Compaction, ""))]
        }
        kind if kind.ends_with("_output") => output(item, limit),
        kind if kind.ends_with("_call") => vec![tools::call(item)],
        _ => Vec::new(),
    }
}

fn block_of_message(role: &str, block: &Object) -> Vec<Piece> {
    let Some(text) = block.filled("text") else {
        return picture(block, Origin::Attached).into_iter().collect();
    };
    if let Some(note) = Some(&*text).filter(|_| role == "developer").and_then(Piece::from_hook) {
        return vec![note];
    }
    let piece = |category, origin| Piece::new(category, origin, &*text);
    let tag = text
        .strip_prefix('<')
        .and_then(|rest| crate::text::head(rest, 40).split_once('>'))
        .map(|(tag, _)| tag);
    let named = |piece: Piece, tag: &str| piece.labelled(&crate::text::sentence_case(tag));
    vec![match (role, tag) {
        ("assistant", _) => piece(Category::Reply, Origin::Reply),
        (
            _,
            Some(
                tag @ ("skills_instructions"
                | "plugins_instructions"
                | "apps_instructions"
                | "recommended_plugins"),
            ),
        ) => named(piece(Category::Listing, Origin::Startup), tag),
        (_, Some("subagent_notification")) => {
            piece(Category::Subagent, Origin::Notice).labelled("Subagent notification")
        }
        (_, Some("skill")) => {
            let name = crate::text::tagged(&text, "name").unwrap_or_default();
            piece(Category::Skill, Origin::OnDemand).labelled(name).in_group(name)
        }
        (_, Some("user_shell_command")) => piece(Category::Command, Origin::UserCommand),
        (_, Some("user_instructions")) => {
            piece(Category::Memory, Origin::Startup).labelled("AGENTS.md").in_group("AGENTS.md")
        }
        (_, Some(tag @ "environment_context")) | ("developer" | "system", Some(tag)) => {
            named(piece(Category::System, Origin::Startup), tag)
        }
        ("developer" | "system", None) => piece(Category::System, Origin::Startup),
        (_, Some(tag))
            if tag == "turn_aborted" || tag.trim_start_matches('/').starts_with("image") =>
        {
            piece(Category::Reminder, Origin::Client)
        }
        _ if text.starts_with("# AGENTS.md instructions") => {
            piece(Category::Memory, Origin::Startup).labelled("AGENTS.md").in_group("AGENTS.md")
        }
        _ => return unwrap(&text, |_| false, typed),
    }]
}

/// An editor puts its open files before what the user typed.
fn typed(text: &str) -> Piece {
    let piece = Piece::new(Category::User, Origin::Typed, text);
    let request = text.starts_with("# ").then(|| text.rsplit_once("\n## My request")).flatten();
    match request.and_then(|(_, rest)| rest.split_once(':')) {
        Some((_, words)) => piece.labelled(words).with_words(without_blank_start(words).trim_end()),
        None => piece,
    }
}

/// What the user picked or typed, by the id of each question.
fn answers(output: &str) -> Option<Piece> {
    let all = Object::parse(output)?.object("answers");
    let given = all.entries().map(|(question, answer)| {
        let words = answer.object().get("answers").lines().replace("user_note: ", "");
        Answer { question, words, ..Answer::default() }
    });
    Piece::answering(output, given.collect())
}

/// The start and the end of a text, in that many bytes together.
fn ends(text: String, most: usize) -> String {
    if text.len() <= most {
        return text;
    }
    let (head, tail) =
        (text.floor_char_boundary(most / 2), text.ceil_char_boundary(text.len() - most / 2));
    format!("{}…{}", &text[..head], &text[tail..])
}

fn output(item: &Object, limit: Option<u32>) -> Vec<Piece> {
    let content = if item.get("output").exists() { item.get("output") } else { item.get("tools") };
    let text = Some(content.texts())
        .filter(|text| !text.is_empty() || content.raw().contains("image_url"))
        .unwrap_or_else(|| content.raw().to_owned());
    let text = ends(text, limit.map_or(usize::MAX, |limit| limit as usize * BYTES_PER_TOKEN));
    let opening = crate::text::head(&text, 600);
    let code = ["Process exited with code ", "Exit code: "]
        .iter()
        .find_map(|lead| Some(opening.split_once(lead)?.1));
    let failed =
        code.is_some_and(|code| !code.starts_with('0')) || opening.starts_with("Script failed");
    let answers = opening.starts_with("{\"answers\"").then(|| answers(&text)).flatten();
    let process = tools::process(opening).unwrap_or_default().to_owned();
    let plain = || Piece::new(Category::OtherTool, Origin::Result, text).in_group(&process);
    let mut pieces = vec![answers.unwrap_or_else(plain)];
    pieces.extend(content.objects().iter().filter_map(|block| picture(block, Origin::Result)));
    for piece in &mut pieces {
        (piece.call_id, piece.item.failed) = (item.key("call_id"), failed);
    }
    pieces
}

fn picture(block: &Object, origin: Origin) -> Option<Piece> {
    image::from_url(&block.text("image_url"), origin)
}
