//! What a shell command is about, for labels and groups. It is never run, so a guess is harmless.

use super::{Category, Item, Piece};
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
const PREFIXES: &[&str] =
    &["sudo", "time", "timeout", "env", "nohup", "exec", "nice", "do", "then", "if", "!", "&", "{"];
const PREAMBLES: &[&str] = &[
    "cd",
    "export",
    "set",
    "source",
    ".",
    "pushd",
    "echo",
    "printf",
    "sleep",
    "Set-Location",
    "for",
    "while",
    "until",
];
const LOOKERS: &[&str] = &[
    "cat",
    "sed",
    "nl",
    "head",
    "tail",
    "ls",
    "find",
    "fd",
    "tree",
    "grep",
    "rg",
    "wc",
    "git log",
    "git show",
    "git grep",
    "Get-Content",
    "Get-ChildItem",
    "Select-String",
];
const TESTERS: &[&str] = &[
    "test", "pytest", "unittest", "jest", "vitest", "mocha", "rspec", "phpunit", "nextest",
    "ctest", "tox", "bats",
];

/// Labels a call with its command, and groups it with other runs of the same program.
pub(crate) fn describe(mut piece: Piece, command: &str) -> Piece {
    piece.content.command = Some(command.to_owned());
    let command = without_preamble(command);
    let words = called(crate::text::head(command, 2000));
    let program = file_name(words.first().unwrap_or(&""));
    let is_verb = |word: &str| word.chars().all(|c| c.is_alphanumeric() || c == ':');
    let piece = piece.labelled(command);
    match words[..] {
        ["cat", path] => piece.in_group(program).at_path(path),
        [_, "-C", _, verb, ..] | [_, verb, ..]
            if WITH_VERBS.contains(&program) && is_verb(verb) =>
        {
            piece.in_group(&format!("{program} {verb}"))
        }
        _ => piece.in_group(program),
    }
}

/// Whether the commands of a group only show what is there.
pub(crate) fn only_looks(group: &str) -> bool {
    LOOKERS.contains(&group)
}

/// Whether a call, or its result, is that of a run of tests.
pub(crate) fn runs_tests(item: &Item) -> bool {
    let is_test = |word: &&str| {
        TESTERS.contains(&file_name(word).split([':', '.']).next().unwrap_or_default())
    };
    item.category == Category::Command
        && item
            .group
            .as_deref()
            .is_some_and(|group| group != "test" && !only_looks(group) && !group.starts_with("git"))
        && called(&item.label).iter().take_while(|word| !["&&", "|"].contains(word)).any(is_test)
        && !["mkdir", "rm", "cp", "mv", "touch", "chmod"]
            .iter()
            .any(|program| item.group.as_deref() == Some(program))
}

/// The program and its first arguments, past variables, wrappers and their options.
fn called(command: &str) -> Vec<&str> {
    let (mut quote, mut words) = (None, Vec::new());
    let is_gap = |c: char| {
        if matches!(c, '"' | '\'') && quote.is_none_or(|open| open == c) {
            quote = quote.xor(Some(c));
        }
        c.is_whitespace() && quote.is_none()
    };
    for word in command.split(is_gap) {
        // `TOKEN=$(curl …)` runs curl.
        let word =
            word.split_once("$(").filter(|_| words.is_empty()).map_or(word, |(_, inner)| inner);
        let word = word.trim_matches(['"', '\'', '(', ')', ';']);
        let is_program = word.starts_with(|c: char| c.is_alphabetic() || "./~_$".contains(c))
            && (!word.starts_with('$') || word.contains('/'))
            && !word.contains('=')
            && !PREFIXES.contains(&word)
            && word.chars().any(char::is_lowercase);
        words.extend((!word.is_empty() && (is_program || !words.is_empty())).then_some(word));
        if words.len() == 4 {
            break;
        }
    }
    words
}

/// Skips `cd somewhere &&`, comments and the like, as long as something follows them.
fn without_preamble(mut command: &str) -> &str {
    for _ in 0..100 {
        command = command.trim_start();
        let start = crate::text::head(command, 2000);
        let first = start.split_whitespace().next().unwrap_or_default();
        let ends: &[&str] = match first {
            "do" => &["do"],
            _ if first.starts_with('#') => &["\n"],
            _ if PREAMBLES.contains(&first) => &["&&", ";", "\n"],
            // In a loop or in brackets too, `echo` only sets apart what the next command prints.
            _ if called(start)
                .first()
                .is_some_and(|program| ["echo", "printf"].contains(program)) =>
            {
                &["&&", ";", "\n"]
            }
            _ if first.contains('=')
                && called(start.lines().next().unwrap_or_default()).is_empty() =>
            {
                &["\n"]
            }
            _ => &[],
        };
        let next = ends.iter().filter_map(|end| Some(start.find(end)? + end.len())).min();
        match next.map(|at| &command[at..]) {
            Some(rest) if !rest.trim_start().is_empty() => command = rest,
            _ => break,
        }
    }
    // Of a comment with nothing after it, the words say more than the mark.
    command.trim_start_matches(['#', ' '])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::Origin;

    #[test]
    fn commands_group_by_what_they_run() {
        for (command, label, group) in [
            ("cd /a && git diff HEAD", "git diff HEAD", "git diff"),
            (
                "# why; because\nCI=1 timeout 60 ./bin/rake x",
                "CI=1 timeout 60 ./bin/rake x",
                "rake",
            ),
            ("for f in *; do echo $f; cat $f; done", "cat $f; done", "cat"),
            ("git -C x log", "git -C x log", "git log"),
            ("T=$(curl -s a.test)", "T=$(curl -s a.test)", "curl"),
            ("timeout -s KILL 5 make", "timeout -s KILL 5 make", "make"),
            ("A=\"b c\"\n# why\nnode x", "node x", "node"),
            ("for f in *.ts; do wc $f; done", "wc $f; done", "wc"),
            ("for a in b; do\n for c in d; do\n ls $c\n done; done", "ls $c done; done", "ls"),
            ("n=$( [ -f $f.md ] && wc $f.md)", "n=$( [ -f $f.md ] && wc $f.md)", "wc"),
            ("cd /a", "cd /a", "cd"),
        ] {
            let item = describe(Piece::new(Category::Command, Origin::Call, ""), command).item;
            assert_eq!((&*item.label, &*item.group.unwrap()), (label, group));
        }
    }
}
