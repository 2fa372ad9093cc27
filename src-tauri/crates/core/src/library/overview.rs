//! A project across its sessions. History that a fork or a resume shares with an earlier session
//! is counted once.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::index::Derived;
use super::{Library, Progress, SessionSummary};
use crate::settings::Scope;
use crate::survival::{Kind, TypedRule, findings, typed_rules};
use crate::transcript::{Category, Family, ItemIndex, Millis, Origin, SessionKey};
use crate::{Analysis, Result, agents, paths, text};

const MOST_TALLIES: usize = 10;
/// Of each session, this many of the largest items are remembered.
const MOST_HEAVY: usize = 200;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Overview {
    /// The oldest first.
    pub sessions: Vec<Standing>,
    pub requests: usize,
    pub compactions: usize,
    pub files: Vec<Tally>,
    pub commands: Vec<Tally>,
    pub lost: Vec<Tally>,
    pub retyped: Vec<Tally>,
}

/// What the overview adds to a row of the session list.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Standing {
    pub key: SessionKey,
    /// The first request, less the conversation. None where the file starts in the middle.
    pub startup: Option<u32>,
    /// The earlier session that it was forked or resumed from.
    pub continues: Option<SessionKey>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Tally {
    pub label: String,
    pub tokens: u64,
    pub times: usize,
    /// The latest occurrence.
    pub key: SessionKey,
    pub index: ItemIndex,
}

#[derive(Serialize, Deserialize)]
struct Digest {
    startup: Option<u32>,
    forked_from: Option<String>,
    requests: Vec<u64>,
    compactions: Vec<Option<Millis>>,
    files: Vec<Occurrence>,
    commands: Vec<Occurrence>,
    lost: Vec<Occurrence>,
    rules: Vec<TypedRule>,
}

/// A label, its tokens, and where and when it came up. Copies in a fork have the same time.
#[derive(Serialize, Deserialize)]
struct Occurrence(String, u32, ItemIndex, Option<Millis>);

impl Derived for Digest {
    const KIND: &str = "digest";
}

impl Library {
    pub fn overview(&self, scope: &Scope, progress: Progress) -> Result<Overview> {
        let mut sessions = self.list_in(scope, progress)?.sessions;
        sessions.sort_by_key(|session| (session.started, session.ended));
        // What was lost depends on the dismissals, and for older clients on today's memory files.
        let mut on_disk = FxHashMap::default();
        for session in sessions.iter().filter(|session| session.compactions > 0) {
            on_disk.entry((&session.agent, &session.project)).or_insert_with(|| {
                let folder = std::path::Path::new(&session.project);
                let agent = agents::named(&session.agent)
                    .ok()
                    .filter(|_| paths::is_local(&session.project));
                let files = agent
                    .map(|agent| agent.memory(&self.user.places, folder, &[]).files)
                    .unwrap_or_default();
                text::key(&files.iter().map(|file| &file.text).collect::<Vec<_>>())
            });
        }
        let inputs = |session: &SessionSummary| {
            text::key(&(
                self.user.marks.dismissed(&session.id),
                crate::reviews::Reviews::revision(
                    &self.user.places,
                    &session.agent,
                    &session.id,
                    &session.key,
                )
                .map(|revision| revision.0),
                on_disk.get(&(&session.agent, &session.project)),
            ))
        };
        let digests = self.derive(&sessions, inputs, progress, digest);
        let all: Vec<_> = sessions
            .iter()
            .zip(&digests)
            .filter_map(|(session, digest)| Some((session, digest.as_ref()?)))
            .collect();
        let mut owners: FxHashMap<u64, &SessionKey> = FxHashMap::default();
        let standings = all.iter().map(|(session, digest)| {
            let shared =
                digest.requests.iter().rev().find_map(|request| owners.get(request).copied());
            let named = sessions
                .iter()
                .find(|other| Some(&other.id) == digest.forked_from.as_ref())
                .map(|other| &other.key);
            digest
                .requests
                .iter()
                .for_each(|request| _ = owners.entry(*request).or_insert(&session.key));
            Standing {
                key: session.key.clone(),
                startup: digest.startup.filter(|_| shared.is_none()),
                continues: named.or(shared).cloned(),
            }
        });
        let standings = standings.collect();
        let of =
            |field: fn(&Digest) -> &Vec<Occurrence>| {
                tally(all.iter().flat_map(|(session, digest)| {
                    field(digest).iter().map(|one| (&session.key, one))
                }))
            };
        let rules: Vec<(&SessionKey, &TypedRule)> = all
            .iter()
            .flat_map(|(session, digest)| digest.rules.iter().map(|rule| (&session.key, rule)))
            .collect();
        let wordings = TypedRule::first_wordings(rules.iter().map(|(_, rule)| *rule));
        let said: Vec<Occurrence> = rules
            .iter()
            .zip(wordings)
            .map(|((_, rule), first)| Occurrence(first.into(), 0, rule.item, rule.time))
            .collect();
        let mut retyped = tally(rules.iter().map(|(key, _)| *key).zip(&said));
        retyped.retain(|tally| tally.times > 1);
        Ok(Overview {
            sessions: standings,
            requests: owners.len(),
            compactions: all
                .iter()
                .flat_map(|(_, digest)| &digest.compactions)
                .collect::<FxHashSet<_>>()
                .len(),
            files: of(|digest| &digest.files),
            commands: of(|digest| &digest.commands),
            lost: of(|digest| &digest.lost),
            retyped,
        })
    }
}

fn tally<'a>(occurrences: impl Iterator<Item = (&'a SessionKey, &'a Occurrence)>) -> Vec<Tally> {
    let mut seen = FxHashSet::default();
    let mut sums: IndexMap<&str, (u64, usize, &SessionKey, ItemIndex)> = IndexMap::new();
    for (key, Occurrence(label, tokens, index, time)) in occurrences {
        if seen.insert((label, time)) {
            let sum = sums.entry(label).or_insert((0, 0, key, *index));
            *sum = (sum.0 + u64::from(*tokens), sum.1 + 1, key, *index);
        }
    }
    sums.sort_by_key(|_, (tokens, times, ..)| Reverse((*tokens, *times)));
    let largest = sums.into_iter().take(MOST_TALLIES);
    largest
        .map(|(label, (tokens, times, key, index))| Tally {
            label: label.into(),
            tokens,
            times,
            key: key.clone(),
            index,
        })
        .collect()
}

fn digest(analysis: &Analysis) -> Digest {
    let (session, replay) = (&analysis.session, analysis.replay());
    let heavy = |category| {
        let mut items: Vec<ItemIndex> = (0..session.items.len())
            .filter(|at| {
                let is_named =
                    session.items[*at].path.is_some() || !session.items[*at].label.is_empty();
                is_named
                    && session.items[*at].category == category
                    && session.items[*at].origin != Origin::Call
            })
            .collect();
        items.sort_by_key(|at| Reverse(replay.sizes[*at]));
        let occurrence = |at: ItemIndex| {
            let item = &session.items[at];
            Occurrence(
                item.group.as_deref().map_or_else(|| session.label(at), String::from),
                replay.sizes[at],
                at,
                item.time,
            )
        };
        items.into_iter().take(MOST_HEAVY).map(occurrence).collect()
    };
    let from_the_start = !session.about.starts_midway
        && session.compactions.first().is_none_or(|first| first.before.base.is_some());
    let startup = replay.by_family.first().filter(|_| from_the_start).map(|row| {
        [Family::Unrecorded, Family::Setup, Family::Memory]
            .iter()
            .map(|family| row[*family as usize])
            .sum()
    });
    let lost = session.compactions.iter().enumerate().flat_map(|(index, compaction)| {
        let all = findings(analysis, index).all.into_iter();
        let rules =
            all.filter(|finding| finding.alarm && !finding.dismissed && finding.kind == Kind::Rule);
        rules.map(|finding| Occurrence(finding.text, 0, finding.index, compaction.time))
    });
    Digest {
        startup,
        forked_from: session.about.forked_from.clone(),
        requests: session
            .requests
            .iter()
            .map(|request| text::key(&(&request.id, request.tokens(), request.usage.output)))
            .collect(),
        compactions: session.compactions.iter().map(|compaction| compaction.time).collect(),
        files: heavy(Category::File),
        commands: heavy(Category::Command),
        lost: lost.collect(),
        rules: typed_rules(analysis),
    }
}
