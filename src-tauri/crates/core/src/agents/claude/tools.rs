//! What each of the client's tools is for, and what to call one use of it.

use crate::transcript::jsonl::Object;
use crate::transcript::{Category, Origin, Piece, Tasks, shell};

pub(super) fn call(block: &Object) -> Piece {
    let (name, input) = (block.text("name"), block.object("input"));
    let first = |keys: &[&str]| keys.iter().find_map(|key| input.filled(key)).unwrap_or_default();
    let piece = |category| Piece::new(category, Origin::Call, input.readable());
    let path = || first(&["file_path", "notebook_path"]);
    let mut piece = match &*name {
        "Read" | "NotebookRead" => {
            let mut piece = piece(Category::File).at_path(&path());
            piece.item.ranged = input.get("offset").exists() || input.get("limit").exists();
            piece
        }
        "Edit" | "MultiEdit" | "Write" | "NotebookEdit" => piece(Category::Edit).at_path(&path()),
        "Bash" | "PowerShell" | "Monitor" => {
            shell::describe(piece(Category::Command), &input.text("command"))
        }
        "BashOutput" | "KillShell" | "KillBash" | "TaskStop" => {
            piece(Category::Command).labelled(&name).in_group(&name)
        }
        "Grep" | "Glob" | "LS" | "LSP" => piece(Category::Search)
            .labelled(&format!("{name} {}", first(&["pattern", "path", "operation"]))),
        "WebFetch" => {
            let url = input.text("url");
            let address = url.split_once("://").map_or(&*url, |(_, address)| address);
            piece(Category::Web)
                .labelled(address)
                .in_group(address.split('/').next().unwrap_or_default())
        }
        "WebSearch" | "web_search" => {
            piece(Category::Web).labelled(&input.text("query")).in_group("WebSearch")
        }
        "Task" | "Agent" => {
            let task = first(&["description", "prompt"]);
            piece(Category::Subagent).labelled(&task).in_group(&first(&["name", "description"]))
        }
        "SendMessage" => piece(Category::Subagent)
            .labelled(&first(&["summary", "message", "content", "type"]))
            .in_group(&first(&["to", "recipient"])),
        "TaskOutput" | "AgentOutputTool" | "TeamCreate" | "TeamDelete" => {
            piece(Category::Subagent).labelled(&name).in_group(&name)
        }
        "ToolSearch" => piece(Category::ToolSchema).labelled(&input.text("query")).in_group(&name),
        "Skill" | "SlashCommand" => {
            let skill = first(&["skill", "command"]);
            piece(Category::Skill)
                .labelled(&skill)
                .in_group(skill.rsplit(':').next().unwrap_or_default())
        }
        "ExitPlanMode" | "exit_plan_mode" => {
            let plan = input.text("plan");
            piece(Category::Plan).labelled(plan.trim_start_matches(['#', ' '])).with_words(&plan)
        }
        "TodoWrite" | "TaskCreate" | "TaskUpdate" | "TaskList" | "TaskGet" | "EnterPlanMode" => {
            let label = format!("{name} {}", first(&["subject", "status"]));
            let mut piece = piece(Category::Plan).labelled(&label).in_group(&name);
            piece.content.tasks = tasks(&name, &input);
            piece
        }
        "AskUserQuestion" => {
            piece(Category::OtherTool).labelled(&name).in_group(&name).asking(Vec::new())
        }
        _ => match mcp_parts(&name) {
            Some((server, tool)) => {
                piece(Category::Mcp).labelled(&format!("{server} · {tool}")).in_group(server)
            }
            None => piece(Category::OtherTool).labelled(&name).in_group(&name),
        },
    };
    piece.item.tool = Some(name.into());
    piece.call_id = block.key("id");
    piece
}

/// The server and the tool in `mcp__server__tool`.
pub(super) fn mcp_parts(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix("mcp__")?.split_once("__")
}

fn tasks(tool: &str, input: &Object) -> Option<Tasks> {
    let closed = |task: &Object| matches!(&*task.text("status"), "completed" | "deleted");
    match tool {
        "TodoWrite" => {
            let todos = input.get("todos").objects();
            Some(Tasks::List(
                todos.iter().map(|todo| (todo.text("content").into(), closed(todo))).collect(),
            ))
        }
        "TaskCreate" => Some(Tasks::Added(input.text("subject").into())),
        "TaskUpdate" if closed(input) => {
            input.get("taskId").raw().trim_matches('"').parse().ok().map(Tasks::Closed)
        }
        _ => None,
    }
}
