//! What a shell command is about, for labels and groups. It is never run, so a guess is harmless.

use super::Piece;
use crate::paths::file_name;

/// Programs whose first argument says what they do: `git diff`, `npm test`.
const WITH_VERBS: &[&str] = &[
    "git",
    "gh",
    "npm",
    "pnpm",
    "yarn",
    "bun",
    "npx",
    "bunx",
    "cargo",
    "go",
    "docker",
    "kubectl",
    "make",
    "mix",
    "mise",
    "uv",
    "pip",
    "dotnet",
    "jj",
    "just",
    "poetry",
    "terraform",
];
const PREFIXES: &[&str] = &["sudo", "time", "timeout", "env", "nohup", "exec", "nice"];
const PREAMBLES: &[&str] =
    &["cd", "export", "set", "source", "pushd", "echo", "sleep", "Set-Location"];

/// Labels a call with its command, and groups it with other runs of the same program.
pub(crate) fn describe(piece: Piece, command: &str) -> Piece {
    let command = without_preamble(crate::text::head(command, 2000));
    let words: Vec<&str> = command
        .split_whitespace()
        .skip_while(|word| PREFIXES.contains(word) || word.contains('=') || is_duration(word))
        .take(3)
        .collect();
    let program = file_name(words.first().unwrap_or(&"")).trim_matches(['"', '\'', '(', ';']);
    let is_verb = |word: &str| word.chars().all(|c| c.is_alphanumeric() || c == ':');
    let piece = piece.labelled(command);
    match words[..] {
        ["cat", path] => piece.in_group(program).at_path(path.trim_matches(['"', '\''])),
        [_, verb, ..] if WITH_VERBS.contains(&program) && is_verb(verb) => {
            piece.in_group(&format!("{program} {verb}"))
        }
        _ => piece.in_group(program),
    }
}

fn is_duration(word: &str) -> bool {
    word.trim_end_matches(['s', 'm']).parse::<u32>().is_ok()
}

/// Skips `cd somewhere &&`, comments and the like, as long as something follows them.
fn without_preamble(mut command: &str) -> &str {
    loop {
        command = command.trim_start();
        let first = command.split_whitespace().next().unwrap_or_default();
        let ends: &[&str] = match first {
            _ if first.starts_with('#') => &["\n"],
            _ if PREAMBLES.contains(&first) => &["&&", ";", "\n"],
            _ => &[],
        };
        let next = ends.iter().filter_map(|end| Some(command.find(end)? + end.len())).min();
        match next.map(|at| &command[at..]) {
            Some(rest) if !rest.trim().is_empty() => command = rest,
            _ => return command,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::{Category, Origin};

    #[test]
    fn commands_group_by_what_they_run() {
        for (command, label, group) in [
            ("cd /a && git diff HEAD", "git diff HEAD", "git diff"),
            (
                "# why; because\nCI=1 timeout 60 ./bin/rake x",
                "CI=1 timeout 60 ./bin/rake x",
                "rake",
            ),
            ("git -C x log", "git -C x log", "git"),
            ("cd /a", "cd /a", "cd"),
        ] {
            let item = describe(Piece::new(Category::Command, Origin::Call, ""), command).item;
            assert_eq!((&*item.label, &*item.group.unwrap()), (label, group));
        }
    }
}
