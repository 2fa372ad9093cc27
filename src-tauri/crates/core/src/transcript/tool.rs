//! What a tool call is about, for agents whose tools differ in little but their names.

use super::jsonl::{Json, Object};
use super::{Category, Origin, Piece, Tasks, shell};

#[derive(Clone, Copy)]
pub(crate) enum Use {
    Read,
    Edit,
    Shell,
    Search,
    Web,
    /// Starts a subagent, or talks to one.
    Agent,
    Plan,
    Skill,
    /// Puts questions to the user. Its answers name each by its place, from 0.
    Ask,
}

/// The names of an agent's own tools, by what they do.
pub(crate) type Uses = [(Use, &'static [&'static str])];

/// `server` is the MCP server, where the record names one.
pub(crate) fn call(uses: &Uses, name: &str, arguments: Json, server: Option<&str>) -> Piece {
    let input = arguments.object();
    let text = arguments.string().map_or_else(|| input.readable(), String::from);
    let first = |keys: &[&str]| keys.iter().find_map(|key| input.filled(key)).unwrap_or_default();
    let path = || first(&["file_path", "filePath", "path", "absolute_path"]);
    let piece = |category| Piece::new(category, Origin::Call, text.as_str());
    let named = |category, label: &str| {
        piece(category).labelled(if label.is_empty() { name } else { label })
    };
    let known = uses.iter().find(|(_, names)| names.contains(&name)).map(|(known, _)| *known);
    let mut piece = match (server, known) {
        (Some(server), _) => named(Category::Mcp, "").in_group(server),
        (_, Some(Use::Read)) => {
            let mut piece = named(Category::File, "").at_path(&path());
            let ranges = ["offset", "limit", "start_line", "end_line", "view_range"];
            piece.item.ranged = ranges.iter().any(|key| input.get(key).exists());
            piece
        }
        (_, Some(Use::Edit)) => {
            named(Category::Edit, "").at_path(patched_files(&text).next().unwrap_or(&path()))
        }
        (_, Some(Use::Shell)) => match input.filled("command") {
            Some(command) => shell::describe(piece(Category::Command), &command),
            None => named(Category::Command, "").in_group(name),
        },
        (_, Some(Use::Search)) => named(
            Category::Search,
            &format!("{name} {}", first(&["pattern", "query", "dir_path", "path"])),
        ),
        (_, Some(Use::Web)) => {
            let target = first(&["url", "query", "prompt"]);
            let address = target.split_once("://").map(|(_, address)| address);
            let host = address.and_then(|address| address.split('/').next());
            named(Category::Web, address.unwrap_or(&target)).in_group(host.unwrap_or(name))
        }
        (_, Some(Use::Agent)) => {
            named(Category::Subagent, &first(&["description", "objective", "prompt"]))
                .in_group(&first(&["name", "agent_id", "description"]))
        }
        (_, Some(Use::Plan)) => {
            let mut piece = named(Category::Plan, "").in_group(name);
            piece.content.tasks = input.get("todos").exists().then(|| tasks(&input));
            piece
        }
        (_, Some(Use::Skill)) => {
            let skill = first(&["skill", "name"]);
            named(Category::Skill, &skill).in_group(&skill)
        }
        (_, Some(Use::Ask)) => {
            let listed = input.get("questions").objects();
            let questions = listed.iter().chain([&input]).filter_map(|one| one.filled("question"));
            let numbered = questions.enumerate().map(|(at, text)| (at.to_string(), text.into()));
            named(Category::OtherTool, "").in_group(name).asking(numbered.collect())
        }
        (_, None) => named(Category::OtherTool, "").in_group(name),
    };
    piece.item.tool = Some(name.into());
    piece
}

pub(crate) fn result(text: impl Into<String>, failed: bool) -> Piece {
    let mut piece = Piece::new(Category::OtherTool, Origin::Result, text);
    piece.item.failed = failed;
    piece
}

/// The files of a patch in the form that OpenAI's models write.
pub(crate) fn patched_files(text: &str) -> impl Iterator<Item = &str> {
    let patch = text.split_once("*** Begin Patch").map_or("", |(_, patch)| patch);
    patch.split("*** ").filter_map(|header| {
        let (verb, rest) = header.split_once(" File: ")?;
        rest.lines().next()?.split(r"\n").next().filter(|_| !verb.contains(' '))
    })
}

fn tasks(input: &Object) -> Tasks {
    let task = |todo: &Object| {
        let text = todo.filled("content").unwrap_or_else(|| todo.text("description"));
        (text.into(), matches!(&*todo.text("status"), "completed" | "cancelled"))
    };
    Tasks::List(input.get("todos").objects().iter().map(task).collect())
}
