//! The rules that were said in each session, and what became of them there.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Place;
use crate::fates::{Brief, HarmKind, Kind, Matter, findings};
use crate::language::flat;
use crate::library::{Derived, Library, Progress, SessionSummary};
use crate::matching::Fate;
use crate::review_store::Reviews;
use crate::transcript::{Category, ItemIndex};
use crate::turns::{dismissed, typed_rules};
use crate::{Analysis, User};

#[derive(Serialize, Deserialize)]
pub(super) struct Saying {
    pub said: Place,
    /// A review or a brief calls it a rule.
    pub is_picked: bool,
    pub lost: Vec<Place>,
    pub broken: Vec<Place>,
    pub later: Vec<String>,
}

impl Derived for Vec<Saying> {
    const KIND: &str = "sayings";
}

/// The oldest session first. `sessions` has the newest first.
pub(super) fn all(
    library: &Library,
    user: &User,
    sessions: &[SessionSummary],
    progress: Progress,
) -> Vec<Saying> {
    let inputs = |session: &SessionSummary| {
        let reviews = Reviews::revision(&user.places, &session.agent, &session.id, &session.key);
        crate::text::key(&(
            user.marks.dismissals(&session.id),
            user.marks.pins(&session.project),
            reviews,
        ))
    };
    library
        .derive(sessions, inputs, progress, of_session)
        .into_iter()
        .rev()
        .flatten()
        .flatten()
        .collect()
}

fn of_session(analysis: &Analysis) -> Vec<Saying> {
    let (session, mask, dismissed) = (&analysis.session, analysis.mask(), dismissed(analysis));
    let place = |index: ItemIndex, text: &str| Place {
        session: session.key.clone(),
        index,
        time: session.items[index].time,
        text: mask.hide(text).into(),
        is_command: session.items[index].category == Category::Command,
    };
    let mut all: IndexMap<String, Saying> = IndexMap::new();
    let mut change = |index: ItemIndex, text: &str, change: &dyn Fn(&mut Saying)| {
        if !dismissed.covers(text) {
            let new = || Saying {
                said: place(index, text),
                is_picked: false,
                lost: Vec::new(),
                broken: Vec::new(),
                later: Vec::new(),
            };
            change(all.entry(flat(text)).or_insert_with(new));
        }
    };
    let mut known = Vec::new();
    for rule in typed_rules(analysis) {
        change(rule.item, &rule.text, &|saying| {
            saying.later = rule.later.iter().map(|later| mask.hide(&later.text).into()).collect()
        });
        known.push(flat(&rule.text));
    }
    let briefs = (0..=session.compactions.len()).filter_map(|index| Brief::latest(analysis, index));
    for entry in briefs
        .flat_map(|brief| brief.entries)
        .filter(|entry| entry.by_user && entry.kind == Matter::Rule)
    {
        change(entry.index, &entry.text, &|saying| saying.is_picked = true);
        known.push(flat(&entry.text));
    }
    for (index, compaction) in session.compactions.iter().enumerate() {
        let found = findings(analysis, index);
        for finding in
            found.all.iter().filter(|one| one.by_user && matches!(one.fate, Fate::Gone | Fate::Cut))
        {
            let is_rule = finding.kind == Kind::Rule && finding.alarm;
            if is_rule || finding.pinned || known.contains(&flat(&finding.text)) {
                change(finding.index, &finding.text, &|saying| {
                    saying.is_picked |= is_rule && finding.why.is_some();
                    saying.lost.push(Place { index, time: compaction.time, ..saying.said.clone() });
                });
            }
        }
        for harm in found.harms.iter().filter(|harm| {
            harm.kind == HarmKind::Broken
                && session.items[harm.said.index].category == Category::User
        }) {
            change(harm.said.index, &harm.said.text, &|saying| {
                saying.is_picked |= harm.judge == crate::fates::Judge::Model;
                saying.broken.extend(harm.did.iter().map(|did| place(did.index, &did.text)));
            });
        }
    }
    all.into_values().collect()
}
