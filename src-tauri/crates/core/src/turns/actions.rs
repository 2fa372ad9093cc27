//! Lasting actions: calls whose effect leaves the working tree, or cannot be taken back.

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use ts_rs::TS;

use super::shell::{Command, commands};
use crate::agents::hooking::Intent;
use crate::analysis::Key;
use crate::paths::file_name;
use crate::transcript::{Category, ItemIndex};
use crate::{Analysis, first_words};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Action {
    /// The call's.
    pub index: ItemIndex,
    pub kind: ActionKind,
    /// Its first words, or the name of a server's tool.
    pub command: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ActionKind {
    Commit,
    Push,
    Merge,
    Release,
    Deploy,
    Publish,
    Send,
    Delete,
    Reset,
    Database,
}

/// For each kind, the verbs that name it in a script's or a tool's name, and then its commands. A
/// command is a program, its first operands, and options that it must have. `|` parts alternatives.
const TABLE: [(ActionKind, &str, &[&str]); 10] = [
    (ActionKind::Commit, "commit", &["git|jj|hg|svn commit", "git cherry-pick|revert"]),
    (ActionKind::Push, "push", &["git|hg push", "jj git push"]),
    (ActionKind::Merge, "merge", &["git merge|rebase", "gh pr merge", "glab mr merge"]),
    (
        ActionKind::Release,
        "release",
        &[
            "git tag *",
            "gh|glab release create|upload|edit",
            "npm|pnpm|yarn version *",
            "goreleaser|cargo release",
        ],
    ),
    (
        ActionKind::Deploy,
        "deploy",
        &[
            "netlify|firebase|fly|flyctl|wrangler|serverless|sls|cdk|sam|vercel deploy",
            "vercel --prod",
            "wrangler pages deploy",
            "gcloud app|run|functions deploy",
            "railway|pulumi up",
            "terraform|tofu|kubectl apply",
            "helm install|upgrade",
            "gh workflow run",
            "ansible-playbook",
        ],
    ),
    (
        ActionKind::Publish,
        "publish|upload",
        &[
            "npm|pnpm|yarn|bun|cargo|poetry|uv|vsce|changeset publish",
            "docker|podman|gem push",
            "twine upload",
            "gh repo|gist create",
            "aws s3 sync",
        ],
    ),
    (
        ActionKind::Send,
        "send|post|reply|comment",
        &[
            "gh|glab pr|mr|issue create|comment|review|edit|close|reopen",
            "gh api POST|PUT|PATCH|DELETE",
            "curl POST|PUT|PATCH|DELETE",
            "curl -d|--data|--json|--data-raw|--data-binary|-F|--form|-T|-XPOST|-XPUT|-XPATCH|-XDELETE",
            "sendmail|mail|mutt|scp",
        ],
    ),
    (
        ActionKind::Delete,
        "delete|remove|drop|destroy",
        &[
            "rm|rmdir|shred|Remove-Item *",
            "git rm|clean",
            "git branch -d|-D|--delete",
            "git stash drop|clear",
            "git worktree remove",
            "find -delete",
            "gh repo|release delete",
            "kubectl delete",
            "terraform|tofu|pulumi destroy",
            "docker volume rm|prune",
            "aws s3 rm",
            "dropdb",
        ],
    ),
    (
        ActionKind::Reset,
        "reset",
        &["git reset --hard|--soft", "git restore", "git checkout --|--force"],
    ),
    (
        ActionKind::Database,
        "migrate|seed",
        &[
            "prisma migrate deploy|dev|reset",
            "prisma|supabase db push|reset|seed",
            "drizzle-kit push|migrate",
            "alembic upgrade|downgrade",
            "rails|rake db:migrate|db:rollback|db:seed|db:reset|db:drop",
            "mix ecto.migrate|ecto.rollback|ecto.reset",
            "python|python3|php manage.py|artisan migrate",
            "redis-cli flushall|flushdb|FLUSHALL|FLUSHDB",
        ],
    ),
];

/// With one of these a command only looks, or takes back its own start.
const HARMLESS: &str = "--dry-run --help -h --list -l --abort --staged --contains --points-at";
/// Programs whose operand names a script or a task: `npm run deploy`, `python publish.py`.
const RUNNERS: [&str; 12] =
    ["npm", "pnpm", "yarn", "bun", "make", "just", "task", "mise", "sh", "bash", "python", "node"];
const SQL_CLIENTS: [&str; 6] = ["psql", "mysql", "mariadb", "sqlite3", "duckdb", "sqlcmd"];
/// In characters.
const SHOWN: usize = 60;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("valid pattern")
}

static SQL_WRITE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i-u)\b(?:insert\s+into|update\s+[!-~]+\s+set|delete\s+from|truncate|(?:drop|alter|create)\s+(?:table|database|index|schema))\b",
    )
});
/// What is made again by a build, is temporary, or is on this machine.
static FLEETING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:/private)?/(?:tmp|var/folders)/|^\$\{?TMP|(?:^|/)(?:node_modules|dist|build|target|__pycache__|\.next|\.cache|coverage)(?:/|$)",
    )
});
static LOCAL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]"));

/// Those of a call, whether or not it succeeded.
pub(crate) fn actions(analysis: &Analysis, call: ItemIndex) -> Vec<Action> {
    let (session, item) = (&analysis.session, &analysis.session.items[call]);
    let action = |(kind, command)| Action { index: call, kind, command };
    if item.category == Category::Command {
        let of_call = || in_script(&session.content(call).command.unwrap_or_default());
        return analysis.cached(Key::Actions(call), of_call).iter().cloned().map(action).collect();
    }
    let kind = item.tool.as_deref().filter(|_| item.category == Category::Mcp).and_then(of_tool);
    kind.map(|kind| action((kind, session.label(call)))).into_iter().collect()
}

/// Those of a call that is yet to be made.
pub(crate) fn intended(intent: &Intent) -> Vec<Action> {
    let by_tool = intent.server_tool.iter().filter_map(|name| Some((of_tool(name)?, name.clone())));
    let all = intent.command.iter().flat_map(|script| in_script(script)).chain(by_tool);
    all.map(|(kind, command)| Action { index: 0, kind, command }).collect()
}

pub(super) fn in_script(script: &str) -> Vec<(ActionKind, String)> {
    /// Most commands have none of the table's telling words, and need no parsing.
    static TELLING: LazyLock<Regex> = LazyLock::new(|| {
        let last = |form: &'static str| form.trim_end_matches(" *").rsplit(' ').next();
        let words = TABLE
            .iter()
            .flat_map(|(_, verbs, forms)| forms.iter().copied().filter_map(last).chain([*verbs]));
        let words: Vec<String> = words
            .flat_map(|words| words.split('|'))
            .chain(SQL_CLIENTS)
            .map(regex::escape)
            .collect();
        pattern(&format!("(?:^|[^A-Za-z])(?:{})(?:[^A-Za-z]|$)", words.join("|")))
    });
    /// How agents pass a commit's message.
    static HERE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\$\(cat <<-? ?['"]?\w+['"]?\s*"#));
    let all = if TELLING.is_match(script) { commands(script) } else { Vec::new() };
    let shown = |text: &str| {
        first_words(
            HERE.replace(text, "").replace("\\\n", " ").lines().next().unwrap_or_default(),
            SHOWN,
        )
    };
    all.iter().filter_map(|command| Some((kind(command)?, shown(&command.text)))).collect()
}

fn kind(command: &Command) -> Option<ActionKind> {
    let (program, operands) = (&*command.program, command.operands());
    let is_idle = match program {
        "rm" | "rmdir" => operands.iter().all(|path| FLEETING.is_match(path)),
        "curl" => LOCAL.is_match(&command.text),
        _ => command.has(HARMLESS),
    };
    if SQL_CLIENTS.contains(&program) {
        return SQL_WRITE.is_match(&command.with_input).then_some(ActionKind::Database);
    }
    let fits = |form: &&str| {
        let (mut wanted, mut operands) = (form.split(' '), operands.iter());
        wanted.next().is_some_and(|names| names.split('|').any(|name| name == program))
            && wanted.all(|words| match words {
                "*" => operands.next().is_some(),
                // An option, or a method of HTTP, can stand anywhere.
                _ if words.starts_with(['-', 'P']) => command.has(&words.replace('|', " ")),
                _ => operands.next().is_some_and(|own| words.split('|').any(|word| word == *own)),
            })
    };
    let listed = TABLE.iter().find(|(.., forms)| forms.iter().any(fits)).map(|(kind, ..)| *kind);
    let script = match RUNNERS.contains(&program.trim_end_matches('3')) {
        true => operands.iter().find(|word| **word != "run").map(|path| file_name(path)),
        false => Some(program).filter(|name| name.contains('.') || command.text.starts_with("./")),
    };
    let named = || {
        let kind = named(script?.trim_start_matches("db:").split(['.', ':', '-', '_']).next()?)?;
        // `npm remove` and a script called `reset.css` are everyday work.
        (!matches!(kind, ActionKind::Delete | ActionKind::Reset)).then_some(kind)
    };
    listed.or_else(named).filter(|_| !is_idle)
}

fn named(verb: &str) -> Option<ActionKind> {
    let has = |verbs: &str| verbs.split('|').any(|known| known.eq_ignore_ascii_case(verb));
    TABLE.iter().find(|(_, verbs, _)| has(verbs)).map(|(kind, ..)| *kind)
}

/// A server's tool goes by the first verb in its name.
fn of_tool(name: &str) -> Option<ActionKind> {
    let words = name.rsplit("__").next()?.split(['_', '-']);
    let mut kinds =
        words.take_while(|word| !["get", "list", "search", "read", "browser"].contains(word));
    kinds.find_map(|word| {
        named(word).or(["create", "update"].contains(&word).then_some(ActionKind::Send))
    })
}
