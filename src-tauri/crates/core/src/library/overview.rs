//! A project across its sessions. History that a fork or a resume shares with an earlier session
//! is counted once.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::index::Derived;
use super::{Library, Progress, SessionSummary};
use crate::fates::{Conclusion, verdicts};
use crate::settings::Scope;
use crate::transcript::{Category, Family, ItemIndex, Millis, Origin, SessionKey};
use crate::{Analysis, Result, Text, agents, checkup, text};

const MOST_TALLIES: usize = 10;
/// Of each session, this many of the largest items are remembered.
const MOST_HEAVY: usize = 200;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Overview {
    /// The oldest first.
    pub sessions: Vec<Standing>,
    pub requests: usize,
    pub compactions: usize,
    /// One sentence.
    pub conclusion: Text,
    pub files: Vec<Tally>,
    pub commands: Vec<Tally>,
}

/// What the overview adds to a row of the session list.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Standing {
    pub key: SessionKey,
    /// The first request, less the conversation. None where the file starts in the middle.
    pub startup: Option<u32>,
    /// The earlier session that it was forked or resumed from.
    pub continues: Option<SessionKey>,
    /// These leave out what it shares with that one. The cost is None if a price is not known.
    pub dollars: Option<f64>,
    pub millis: Millis,
    /// The number of each compaction, from 0, its time and its losses.
    pub compactions: Vec<(usize, Option<Millis>, usize)>,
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
    /// What tells each from those of other sessions, its cost, and the time spent on it.
    requests: Vec<(u64, Option<f32>, u32)>,
    compactions: Vec<(Option<Millis>, usize)>,
    files: Vec<Occurrence>,
    commands: Vec<Occurrence>,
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
                let found = agents::named(&session.agent)
                    .ok()
                    .zip(self.user.settings.folder_now(&session.project));
                let files = found
                    .map(|(agent, folder)| agent.memory(&self.user.places, &folder, &[]).files)
                    .unwrap_or_default();
                text::key(&files.iter().map(|file| &file.text).collect::<Vec<_>>())
            });
        }
        let prices = serde_json::json!(self.user.settings.models).to_string();
        let inputs = |session: &SessionSummary| {
            text::key(&(
                &prices,
                self.user.marks.dismissals(&session.id),
                crate::review_store::Reviews::revision(
                    &self.user.places,
                    &session.agent,
                    &session.id,
                    &session.key,
                ),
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
        let mut compacted = FxHashSet::default();
        let standings = all.iter().map(|(session, digest)| {
            let shared = digest.requests.iter().rev().find_map(|(id, ..)| owners.get(id).copied());
            let parent = digest.forked_from.as_ref();
            let named = parent
                .and_then(|id| sessions.iter().find(|other| other.id == *id))
                .map(|other| &other.key);
            let mut own = digest.requests.clone();
            own.retain(|(id, ..)| *owners.entry(*id).or_insert(&session.key) == &session.key);
            let compactions = digest.compactions.iter().enumerate();
            let compactions =
                compactions.filter(|(_, (time, _))| time.is_none() || compacted.insert(*time));
            Standing {
                key: session.key.clone(),
                startup: digest.startup.filter(|_| shared.is_none()),
                continues: named.or(shared).cloned(),
                dollars: own.iter().map(|(_, dollars, _)| dollars.map(f64::from)).sum(),
                millis: own.iter().map(|(.., millis)| Millis::from(*millis)).sum(),
                compactions: compactions.map(|(at, (time, alarms))| (at, *time, *alarms)).collect(),
            }
        });
        let standings: Vec<Standing> = standings.collect();
        let of =
            |field: fn(&Digest) -> &Vec<Occurrence>| {
                tally(all.iter().flat_map(|(session, digest)| {
                    field(digest).iter().map(|one| (&session.key, one))
                }))
            };
        let mut overview = Overview {
            requests: owners.len(),
            compactions: standings.iter().map(|standing| standing.compactions.len()).sum(),
            sessions: standings,
            conclusion: Text::default(),
            files: of(|digest| &digest.files),
            commands: of(|digest| &digest.commands),
        };
        overview.conclusion = overview.conclude();
        Ok(overview)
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
        // As on the map, a call and its result are one use.
        let size = |at: ItemIndex| {
            replay.sizes[at] + session.items[at].call.map_or(0, |call| replay.sizes[call])
        };
        items.sort_by_key(|at| Reverse(size(*at)));
        let occurrence = |at: ItemIndex| {
            let item = &session.items[at];
            Occurrence(
                item.group.as_deref().map_or_else(|| session.label(at), String::from),
                size(at),
                at,
                item.time,
            )
        };
        items.into_iter().take(MOST_HEAVY).map(occurrence).collect()
    };
    let from_the_start = !session.info.starts_midway
        && session.compactions.first().is_none_or(|first| first.before.base.is_some());
    let startup = replay.by_family.first().filter(|_| from_the_start).map(|row| {
        [Family::Unrecorded, Family::Setup, Family::Memory]
            .iter()
            .map(|family| row[*family as usize])
            .sum()
    });
    Digest {
        startup,
        forked_from: session.info.forked_from.clone(),
        requests: session
            .requests
            .iter()
            .zip(checkup::costs(analysis).requests)
            .enumerate()
            .map(|(at, (request, cost))| {
                let id = text::key(&(&request.id, request.tokens(), request.usage.output));
                (id, cost.map(|cost| cost.sum() as f32), session.time_spent(at) as u32)
            })
            .collect(),
        compactions: (session.compactions.iter().zip(verdicts(analysis)))
            .map(|(compaction, verdict)| {
                // A loss that did harm counts even after the user has mended it.
                (
                    compaction.time,
                    verdict.alarms.max((verdict.conclusion == Conclusion::Hurt).into()),
                )
            })
            .collect(),
        files: heavy(Category::File),
        commands: heavy(Category::Command),
    }
}
