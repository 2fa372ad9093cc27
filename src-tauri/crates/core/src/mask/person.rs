//! What tells who the user is: mail addresses, home folders, and the name that a home folder has.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use super::{compiled, replaced};
use crate::text::is_cjk;

/// Accounts that name nobody, and are everyday words in a session.
const IMPERSONAL: [&str; 20] = [
    "admin",
    "administrator",
    "app",
    "code",
    "debian",
    "default",
    "dev",
    "developer",
    "guest",
    "home",
    "mac",
    "node",
    "public",
    "root",
    "runner",
    "shared",
    "test",
    "ubuntu",
    "user",
    "vscode",
];
/// In characters. A shorter part of a name is an initial, and a longer one is no other word's part.
const SHORTEST_PART: usize = 3;
const UNMISTAKABLE: usize = 7;

static MAIL: LazyLock<Regex> =
    LazyLock::new(|| compiled(r"[A-Za-z0-9._%+-]+@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}"));
static HOME: LazyLock<Regex> = LazyLock::new(|| {
    compiled(
        r#"(?:(?:[A-Za-z]:|/mnt/[a-z])?[/\\]+Users|/home)[/\\]+(?:(?<two>[^\s/\\"'`:]+ [^\s/\\"'`:]+)(?<end>\\)|(?<both>\p{Lu}\w+ \p{Lu}\w+)(?<slash>/)|(?<one>[^\s/\\"'`:]+))"#,
    )
});
/// Clients name a project's folder after its path, with dashes for slashes.
static DASHED: LazyLock<Regex> =
    LazyLock::new(|| compiled(r"(?<start>[/\\](?:[A-Z]-)?-(?:Users|home)-)[A-Za-z0-9]+"));

pub(super) struct Person {
    /// This machine's home folder, which need not lie under /home or /Users.
    home: Option<Regex>,
    name: Option<Regex>,
}

impl Person {
    pub fn of(project: &str, home: &str) -> Self {
        let steps: Vec<&str> = home.trim_end_matches(['/', '\\']).split(['/', '\\']).collect();
        let path =
            steps.iter().map(|step| regex::escape(step)).collect::<Vec<_>>().join(r"(?:/|\\+)");
        let folders: Vec<&str> = project.split(['/', '\\']).collect();
        let below_homes =
            folders.windows(2).find(|pair| ["home", "users"].contains(&&*pair[0].to_lowercase()));
        let own = steps
            .last()
            .filter(|_| crate::paths::below(project, home).is_some() || HOME.is_match(home));
        let mut spellings = Vec::new();
        for name in below_homes.map(|pair| pair[1]).into_iter().chain(own.copied()) {
            let parts: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).collect();
            let is_personal = |part: &&str| {
                (part.chars().count() >= SHORTEST_PART || part.contains(is_cjk))
                    && !IMPERSONAL.contains(&&*part.to_lowercase())
            };
            spellings.extend((parts.len() > 1).then(|| parts.join("[-._ ]?")));
            spellings.extend(parts.into_iter().filter(is_personal).map(String::from));
        }
        let name = RegexBuilder::new(&spellings.join("|")).case_insensitive(true).build();
        Self {
            home: (steps.len() > 1).then(|| {
                compiled(&format!(r"(?<before>^|[^\w.~/\\-]|://){path}(?<after>[^\w-]|$)"))
            }),
            name: name.ok().filter(|_| !spellings.is_empty()),
        }
    }

    pub fn hide(&self, text: &str) -> String {
        let mut text = MAIL.replace_all(text, "[mail]").into_owned();
        if let Some(home) = &self.home {
            text = home.replace_all(&text, "${before}~${after}").into_owned();
        }
        text = HOME.replace_all(&text, "~${end}${slash}").into_owned();
        let is_letter = |c: char| c.is_alphabetic() && !is_cjk(c);
        let names = self.name.iter().flat_map(|name| name.find_iter(&text)).filter(|found| {
            found.as_str().chars().count() >= UNMISTAKABLE
                || !text[..found.start()].ends_with(is_letter)
                    && !text[found.end()..].starts_with(is_letter)
        });
        let text = replaced(&text, names.map(|found| found.range()).collect(), "[user]");
        DASHED.replace_all(&text, "${start}[user]").into_owned()
    }
}
