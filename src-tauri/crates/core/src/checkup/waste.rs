//! Tokens that were paid for and did little.

use std::collections::BTreeMap;

use super::{Advice, AdviceKind, Adviser, Pointer, Target, Urgency};
use crate::memory::{FileKind, Loads};
use crate::transcript::{Category, ItemIndex, Millis, Origin};
use crate::{Text, facts};

/// Less than this in stale copies is the ordinary cost of editing.
const WORTH_MENTION: u32 = 12_000;
const STALE_AFTER_EDITS: usize = 3;
const WORTH_TURNING_OFF: u32 = 500;
/// Before this many requests it is too early to call anything unused.
const SETTLED: usize = 15;
const LARGE_REBUILD: u32 = 40_000;
const COSTLY_REBUILDS: u32 = 150_000;
const SHORTEST_CACHE: Millis = 5 * 60_000;

impl Adviser<'_> {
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
                title: facts::advice_stale(stale.len()),
                detail: facts::advice_stale_detail(),
                tokens: Some(tokens),
                remedy: self.compact_command(facts::advice_stale_remedy()),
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
                    title: facts::advice_unused_server(server),
                    detail: facts::advice_unused_server_detail(tokens),
                    tokens: Some(tokens),
                    remedy: format!("/mcp disable {server}").into(),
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
            self.analysis.session.items.iter().any(|item| {
                if item.category == Category::Skill {
                    item.group.as_deref() == Some(name)
                } else {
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
                title: facts::advice_unused_skills(unused.len()),
                detail: facts::advice_unused_skills_detail(tokens),
                tokens: Some(tokens),
                remedy: remedies.join("\n").into(),
                evidence: unused
                    .iter()
                    .map(|file| Pointer {
                        label: (&file.label).into(),
                        line: None,
                        target: Target::File(file.path.clone()),
                    })
                    .collect(),
                dollars: None,
                more: 0,
            });
        }
    }

    fn cache(&mut self) {
        let requests = &self.analysis.session.requests;
        let rebuilds: Vec<(u32, Option<f64>, Pointer)> = (requests.iter().enumerate())
            .filter_map(|(index, request)| {
                let base = &requests[request.step.base?];
                let written = request.usage.cache_write.min(base.tokens());
                let pause = request.time.zip(base.time).map_or(0, |(now, then)| now - then);
                let label = match () {
                    _ if written < LARGE_REBUILD || written < base.tokens() / 2 => return None,
                    _ if base.model != request.model => facts::advice_after_model_switch(index + 1),
                    _ if pause > SHORTEST_CACHE => {
                        facts::advice_after_pause(index + 1, pause / 60_000)
                    }
                    _ => return None,
                };
                Some((
                    written,
                    super::cost::of_rebuilding(self.analysis, index, written),
                    self.request(index, super::with_size(written, label)),
                ))
            })
            .collect();
        let tokens = rebuilds.iter().fold(0u32, |sum, (written, ..)| sum.saturating_add(*written));
        // One short break in a small window is not worth a word.
        if tokens >= COSTLY_REBUILDS {
            self.report(Advice {
                kind: AdviceKind::CacheRebuilt,
                urgency: Urgency::Low,
                title: facts::advice_cache(rebuilds.len()),
                detail: facts::advice_cache_detail(),
                tokens: Some(tokens),
                dollars: rebuilds.iter().map(|(_, dollars, _)| *dollars).sum(),
                remedy: Text::default(),
                evidence: rebuilds.into_iter().map(|(.., pointer)| pointer).collect(),
                more: 0,
            });
        }
    }
}
