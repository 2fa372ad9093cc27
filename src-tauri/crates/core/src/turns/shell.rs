//! The simple commands in a shell script, each with its words. Nothing is run.

use tree_sitter::{Node, Parser};

use crate::paths::file_name;
use crate::text::head;

/// In bytes. What is longer is mostly a file that the script writes.
const LONGEST: usize = 64 << 10;
/// How many shells deep a script is followed, as in `ssh host "bash -c '…'"`.
const DEEPEST: usize = 3;
/// Programs that run the command in their arguments.
const WRAPPERS: &str = "sudo doas env time timeout nohup nice exec command xargs npx bunx";
/// Options that take the next word as their value, where they stand before a program's verb.
const VALUED: &str =
    "-C -c -R -n -u --repo --namespace --context --prefix --filter --git-dir --work-tree --profile";

pub(super) struct Command {
    /// Without its folder or `.exe`.
    pub program: String,
    pub arguments: Vec<String>,
    /// As it was written.
    pub text: String,
    /// The same with what is piped into it, or given to it as a here-document.
    pub with_input: String,
}

pub(super) fn commands(script: &str) -> Vec<Command> {
    nested(head(script, LONGEST), DEEPEST)
}

/// Whether a script runs a command that starts with these words. `is_literal` takes each command as
/// it is written, and does not look past options or into another shell.
pub(crate) fn runs(script: &str, words: &str, is_literal: bool) -> bool {
    let wanted: Vec<&str> = words.split(' ').collect();
    let (options, plain): (Vec<&str>, Vec<&str>) =
        wanted.iter().skip(1).partition(|word| word.starts_with('-'));
    let program = file_name(wanted[0]);
    let fits = |command: &Command| match is_literal {
        true => command.text.split_whitespace().take(wanted.len()).eq(wanted.iter().copied()),
        false => {
            command.program == program
                && command.operands().starts_with(&plain)
                && options.iter().all(|option| command.has(option))
        }
    };
    script.contains(program)
        && nested(script, if is_literal { 0 } else { DEEPEST }).iter().any(fits)
}

/// Whether it is nothing but commands of plain or quoted words, one after another. The clients' own
/// rules can miss a command in any other script.
pub(crate) fn is_plain(script: &str) -> bool {
    const PLAIN: &str =
        "program list pipeline command command_name word number string string_content raw_string";
    fn all_plain(node: Node, depth: usize) -> bool {
        is_among(node.kind(), PLAIN)
            && depth < 50
            && node.named_children(&mut node.walk()).all(|child| all_plain(child, depth + 1))
    }
    !script.replace("&&", "").contains(['&', '*', '?', '~', '{', '[', '\\'])
        && parse(script).is_some_and(|tree| all_plain(tree.root_node(), 0))
}

/// Whether a script only reads, builds or tests, so that running it again is ordinary.
pub(crate) fn only_checks(script: &str) -> bool {
    const PROGRAMS: &str = "cd echo printf sleep pwd which true export source set sort uniq cut tr awk jq diff \
        stat file du df ps lsof pgrep date curl open mkdir tsc eslint prettier ruff mypy xcodebuild gofmt";
    const WORDS: &str = "test tests check checks lint build typecheck fmt format clippy vet status diff log logs \
        show view list ls get add fetch branch ps version watch inspect help dev start serve";
    commands(script).iter().all(|command| {
        let words = command.operands().into_iter().take(4).chain([&*command.program]);
        let mut parts = words.flat_map(|word| word.split(|c: char| !c.is_alphanumeric()));
        is_among(&command.program, PROGRAMS)
            || crate::transcript::shell::only_looks(&command.program)
            || parts.any(|part| is_among(part, WORDS) || is_among(part, PROGRAMS))
    })
}

fn parse(script: &str) -> Option<tree_sitter::Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).expect("the grammar fits the parser");
    parser.parse(script, None)
}

fn nested(script: &str, depth: usize) -> Vec<Command> {
    let Some(tree) = parse(script) else { return Vec::new() };
    let (mut found, mut waiting) = (Vec::new(), vec![(tree.root_node(), None)]);
    while let Some((node, statement)) = waiting.pop() {
        let statement = match node.kind() {
            // It runs only if it is called.
            "function_definition" => continue,
            "pipeline" | "redirected_statement" => statement.or(Some(node)),
            _ => statement,
        };
        if node.kind() == "command" {
            let command = Command::of(node, statement.unwrap_or(node), script);
            let inner = command.inner_script().filter(|_| depth > 0);
            found.extend(inner.map_or_else(|| vec![command], |inner| nested(&inner, depth - 1)));
        }
        let children: Vec<Node> = node.named_children(&mut node.walk()).collect();
        waiting.extend(children.into_iter().rev().map(|child| (child, statement)));
    }
    found
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

impl Command {
    fn of(node: Node, statement: Node, script: &str) -> Self {
        let source = |node: Node| script.get(node.byte_range()).unwrap_or_default();
        let word = |node| match shlex::split(source(node)).as_deref() {
            Some([word]) => word.clone(),
            _ => source(node).to_owned(),
        };
        let mut cursor = node.walk();
        let arguments = node.children_by_field_name("argument", &mut cursor);
        let all = node.child_by_field_name("name").into_iter().chain(arguments).map(word);
        let mut words = all.skip_while({
            let mut is_value = false;
            move |word| {
                std::mem::replace(&mut is_value, word == "-u")
                    || is_among(word, WRAPPERS)
                    || word.contains('=')
                    || word.starts_with(|c: char| c == '-' || c.is_ascii_digit())
            }
        });
        let program = file_name(&words.next().unwrap_or_default()).trim_end_matches(".exe").into();
        let (text, with_input) = (source(node).into(), head(source(statement), 4000).into());
        Self { program, arguments: words.collect(), text, with_input }
    }

    /// The script that it hands to another shell.
    fn inner_script(&self) -> Option<String> {
        let is_option = |word: &String| word.starts_with('-') && word.ends_with('c');
        match &*self.program {
            "sh" | "bash" | "zsh" => {
                self.arguments.get(self.arguments.iter().position(is_option)? + 1)
            }
            "ssh" => self.arguments.last().filter(|last| last.contains(' ')),
            _ => None,
        }
        .cloned()
    }

    /// Its arguments without options.
    pub fn operands(&self) -> Vec<&str> {
        let (mut operands, mut is_value) = (Vec::new(), false);
        for word in &self.arguments {
            let takes_value = operands.is_empty() && is_among(word, VALUED);
            if !std::mem::replace(&mut is_value, takes_value) && !word.starts_with('-') {
                operands.push(word.as_str());
            }
        }
        operands
    }

    pub fn has(&self, options: &str) -> bool {
        self.arguments.iter().any(|word| is_among(word.split('=').next().unwrap_or(word), options))
    }
}
