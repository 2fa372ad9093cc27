//! Tokens that were paid for and did little.

use std::collections::BTreeMap;

use super::{Advice, AdviceKind, Exam, Pointer, Target, Urgency};
use crate::memory::{FileKind, Loads};
use crate::phrase::short_count;
use crate::say;
use crate::transcript::{Category, ItemIndex, Millis, Origin};

/// Less than this in stale copies is the ordinary cost of editing.
const WORTH_MENTION: u32 = 12_000;
const STALE_AFTER_EDITS: usize = 3;
const WORTH_TURNING_OFF: u32 = 500;
/// Before this many requests it is too early to call anything unused.
const SETTLED: usize = 15;
const LARGE_REBUILD: u32 = 40_000;
const COSTLY_REBUILDS: u32 = 150_000;
const SHORTEST_CACHE: Millis = 5 * 60_000;

impl Exam<'_> {
    pub(super) fn waste(&mut self) {
        if self.is_open {
            self.stale();
        }
        if self.analysis.session.requests.len() >= SETTLED {
            self.unused_servers();
            self.unused_skills();
        }
        self.cache();
    }

    fn stale(&mut self) {
        let session = &self.analysis.session;
        let stale = self.stale_reads(&session.items_in(&session.now));
        let tokens = self.total(&stale);
        if tokens >= WORTH_MENTION {
            self.report(Advice {
                kind: AdviceKind::StaleReads,
                urgency: Urgency::Low,
                title: say!("The window holds {n} outdated {n|copy|copies} of files", n = stale.len()),
                detail: say!("They were edited several times after they were read, so the model sees code that is no longer there."),
                tokens: Some(tokens),
                remedy: self.compact_command(&say!("Leave out old file contents. Keep what was changed in each file, and why.")),
                evidence: self.sized(&stale),
                dollars: None,
                more: 0,
            });
        }
    }

    /// Each file's last whole read, if enough edits followed it.
    fn stale_reads(&self, held: &[ItemIndex]) -> Vec<ItemIndex> {
        let mut edits_since: BTreeMap<_, (ItemIndex, usize)> = BTreeMap::new();
        for index in held {
            let item = &self.analysis.session.items[*index];
            if super::levers::is_whole_read(item) {
                edits_since.insert(&item.path, (*index, 0));
            } else if item.category == Category::Edit && item.origin == Origin::Result {
                edits_since.entry(&item.path).and_modify(|(_, edits)| *edits += 1);
            }
        }
        edits_since
            .into_values()
            .filter(|(_, edits)| *edits >= STALE_AFTER_EDITS)
            .map(|(read, _)| read)
            .collect()
    }

    fn unused_servers(&mut self) {
        let session = &self.analysis.session;
        let mut servers: BTreeMap<&str, Vec<ItemIndex>> = BTreeMap::new();
        for index in session.items_in(&session.now) {
            let item = &session.items[index];
            if let (Category::ToolSchema, Origin::Startup, Some(server)) =
                (item.category, item.origin, &item.group)
            {
                servers.entry(server).or_default().push(index);
            }
        }
        for (server, tools) in servers {
            let tokens = self.total(&tools);
            if tokens >= WORTH_TURNING_OFF
                && !session.items.iter().any(|item| {
                    item.category == Category::Mcp && item.group.as_deref() == Some(server)
                })
            {
                self.report(Advice {
                    kind: AdviceKind::UnusedServer,
                    urgency: Urgency::Low,
                    title: say!("The MCP server {server} was never used", server = server),
                    detail: say!("Its tools cost {size} tokens in every request. Turn it off for work that does not need it.", size = short_count(tokens)),
                    tokens: Some(tokens),
                    remedy: format!("/mcp disable {server}"),
                    evidence: self.sized(&tools),
                    dollars: None,
                    more: 0,
                });
            }
        }
    }

    fn unused_skills(&mut self) {
        let used = |name: &str| {
            let name = name.rsplit(':').next().unwrap_or(name);
            self.analysis.session.items.iter().any(|item| match item.category {
                Category::Skill => item.group.as_deref() == Some(name),
                _ => {
                    item.origin == Origin::SlashCommand
                        && item.label.split([' ', '/', ':']).take(3).any(|word| word == name)
                }
            })
        };
        let mut unused: Vec<_> = self
            .memory
            .files
            .iter()
            .filter(|file| {
                file.kind == FileKind::Skill && file.loads == Loads::Start && !used(&file.label)
            })
            .collect();
        unused.sort_by_key(|file| std::cmp::Reverse(file.tokens));
        let tokens: u32 = unused.iter().map(|file| file.tokens).sum();
        if tokens >= WORTH_TURNING_OFF {
            // An override has no effect on a plugin's skill.
            let own = unused.iter().filter(|file| !file.label.contains(':'));
            let overrides: BTreeMap<&str, &str> =
                own.map(|file| (&*file.label, "name-only")).collect();
            let plugins: std::collections::BTreeSet<&str> =
                unused.iter().filter_map(|file| Some(file.label.split_once(':')?.0)).collect();
            let remedies = (!overrides.is_empty())
                .then(|| format!("\"skillOverrides\": {}", serde_json::json!(overrides)));
            let remedies: Vec<String> = remedies
                .into_iter()
                .chain(plugins.iter().map(|name| format!("/plugin disable {name}")))
                .collect();
            self.report(Advice {
                kind: AdviceKind::UnusedSkills,
                urgency: Urgency::Low,
                title: say!("{n} {n|skill was|skills were} listed and never used", n = unused.len()),
                detail: say!("Their descriptions cost {size} tokens in every request. In .claude/settings.json you can have your own listed by name only. A plugin's go only with the plugin.", size = short_count(tokens)),
                tokens: Some(tokens),
                remedy: remedies.join("\n"),
                evidence: unused.iter().map(|file| Pointer { label: file.label.clone(), line: None, target: Target::File(file.path.clone()) }).collect(),
                dollars: None,
                more: 0,
            });
        }
    }

    fn cache(&mut self) {
        let requests = &self.analysis.session.requests;
        let rebuilds: Vec<(u32, Pointer)> = (requests.iter().enumerate())
            .filter_map(|(index, request)| {
                let base = &requests[request.step.base?];
                let written = request.usage.cache_write.min(base.tokens());
                let pause = request.time.zip(base.time).map_or(0, |(now, then)| now - then);
                let label = match () {
                    _ if written < LARGE_REBUILD || written < base.tokens() / 2 => return None,
                    _ if base.model != request.model => {
                        say!("Request {n}, after a model switch", n = index + 1)
                    }
                    _ if pause > SHORTEST_CACHE => say!(
                        "Request {n}, after a pause of {minutes} min",
                        n = index + 1,
                        minutes = pause / 60_000
                    ),
                    _ => return None,
                };
                Some((written, self.request(index, format!("{} · {label}", short_count(written)))))
            })
            .collect();
        let tokens = rebuilds.iter().fold(0u32, |sum, (written, _)| sum.saturating_add(*written));
        // One short break in a small window is not worth a word.
        if tokens >= COSTLY_REBUILDS {
            self.report(Advice {
                kind: AdviceKind::CacheRebuilt,
                urgency: Urgency::Low,
                title: say!("The cache was rebuilt {n} {n|time|times}", n = rebuilds.len()),
                detail: say!("After a pause or a model switch the whole window is paid for again, at over ten times the cached price. A smaller window makes that cheaper."),
                tokens: Some(tokens),
                dollars: super::cost::of_rebuilding(self.analysis, tokens),
                remedy: String::new(),
                evidence: rebuilds.into_iter().map(|(_, pointer)| pointer).collect(),
                more: 0,
            });
        }
    }
}
