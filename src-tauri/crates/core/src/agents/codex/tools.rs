//! What each of Codex's tools is for, and what to call one use of it.

use crate::transcript::jsonl::Object;
use crate::transcript::{Category, Origin, Piece, Tasks, shell, tool};

pub(super) fn call(item: &Object) -> Piece {
    let name = item.filled("name").unwrap_or_else(|| item.text("type"));
    let (arguments, input) = (item.text("arguments"), item.text("input"));
    let fields = Object::parse(&arguments).unwrap_or_else(|| item.object("action"));
    let text = if input.is_empty() { fields.readable() } else { input.to_string() };
    let piece = |category| Piece::new(category, Origin::Call, text.as_str());
    let plain = |category| piece(category).labelled(&name).in_group(&name);
    let mut piece = match &*name {
        "exec" | "apply_patch" if text.contains("*** Begin Patch") => piece(Category::Edit)
            .labelled("apply_patch")
            .at_path(tool::patched_files(&text).next().unwrap_or_default()),
        "exec_command" | "shell" | "shell_command" | "local_shell_call" => {
            // As a list it is `bash -lc COMMAND`.
            let listed = || fields.get("command").list().last().and_then(|last| last.string());
            command(
                piece(Category::Command),
                &fields
                    .filled("cmd")
                    .or(fields.filled("command"))
                    .or_else(listed)
                    .unwrap_or_default(),
            )
        }
        "exec" => script(piece(Category::Command), &input),
        "write_stdin" | "wait" => running(piece(Category::Command), &text),
        "update_plan" => {
            let steps = fields.get("plan").objects();
            let mut piece = plain(Category::Plan);
            piece.content.tasks = Some(Tasks::List(
                steps
                    .iter()
                    .map(|step| (step.text("step").into(), step.text("status") == "completed"))
                    .collect(),
            ));
            piece
        }
        "request_user_input" => {
            let questions = fields.get("questions").objects();
            let named =
                questions.iter().map(|one| (one.text("id").into(), one.text("question").into()));
            plain(Category::OtherTool).asking(named.collect())
        }
        "web_search_call" => {
            piece(Category::Web).labelled(&fields.filled("query").unwrap_or("Web search".into()))
        }
        "spawn_agent" => piece(Category::Subagent)
            .labelled(&fields.filled("task_name").unwrap_or_else(|| fields.text("message"))),
        _ if name.contains("_agent") || item.text("namespace") == "collaboration" => {
            plain(Category::Subagent)
        }
        _ if name.contains("mcp_") || item.text("namespace").starts_with("mcp") => {
            match item
                .text("namespace")
                .strip_prefix("mcp__")
                .map(|server| server.trim_end_matches('_'))
            {
                Some(server) => {
                    piece(Category::Mcp).labelled(&format!("{server}: {name}")).in_group(server)
                }
                None => plain(Category::Mcp),
            }
        }
        _ => plain(Category::OtherTool),
    };
    piece.item.tool = Some(name.into());
    piece.call_id = item.key("call_id");
    piece
}

/// More output of a command that an earlier call started. The history gives it that call's label.
fn running(piece: Piece, arguments: &str) -> Piece {
    piece.labelled("").in_group(process(arguments).unwrap_or_default())
}

/// The number of the process or cell that a call or its result names.
pub(super) fn process(text: &str) -> Option<&str> {
    let start = crate::text::head(text, 600);
    let names = ["session_id", "cell_id", "session ID", "cell ID"];
    let rest = names.iter().find_map(|name| Some(start.split_once(name)?.1))?;
    let mut runs = crate::text::head(rest, 20).split(|c: char| !c.is_ascii_digit());
    runs.find(|digits| !digits.is_empty())
}

/// Codex reads files through the shell.
fn command(piece: Piece, command: &str) -> Piece {
    let words: Vec<&str> = command.split_whitespace().take(9).collect();
    let (path, ranged) = match words[..] {
        ["cat", path] => (path, false),
        ["sed", "-n", _, path] | ["nl", "-ba", path, "|", "sed", "-n", _] => (path, true),
        _ => return shell::describe(piece, command),
    };
    let mut piece = piece.labelled(command).at_path(path.trim_matches(['"', '\'']));
    (piece.item.category, piece.item.ranged) = (Category::File, ranged);
    piece
}

/// JavaScript that calls other tools. It goes by the first that it calls.
fn script(mut piece: Piece, code: &str) -> Piece {
    let literal =
        ["cmd:", "cmd\":"].iter().find_map(|key| code.split_once(key)).and_then(|(_, rest)| {
            let rest = rest.trim_start();
            let quoted = serde_json::Deserializer::from_str(rest)
                .into_iter::<String>()
                .next()
                .and_then(Result::ok);
            quoted.or_else(|| {
                Some(rest.strip_prefix(['`', '\''])?.split(['`', '\n']).next()?.to_owned())
            })
        });
    if let Some(literal) = literal {
        return command(piece, &literal);
    }
    let tool =
        code.split_once("tools.").and_then(|(_, rest)| rest.split('(').next()).unwrap_or("exec");
    if tool == "write_stdin" {
        return running(piece, code);
    }
    piece.item.category = match tool {
        "update_plan" => Category::Plan,
        _ if tool.starts_with("mcp__") => Category::Mcp,
        _ if tool.starts_with("web") => Category::Web,
        _ => Category::Command,
    };
    piece.labelled(tool).in_group(
        tool.strip_prefix("mcp__").and_then(|rest| rest.split("__").next()).unwrap_or(tool),
    )
}
