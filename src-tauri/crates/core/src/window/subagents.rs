//! What each subagent cost its parent. Every item about subagents is counted, in exactly one row.

use rustc_hash::FxHashMap;
use serde::Serialize;
use ts_rs::TS;

use crate::text::head;
use crate::transcript::{Category, ItemIndex, Origin, SessionKey, Thread};
use crate::{Analysis, Text, facts};

/// A notice or a call names its agent within this many bytes.
const NAMED_WITHIN: usize = 2000;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Subagent {
    pub label: Text,
    pub call: ItemIndex,
    pub reports: Vec<ItemIndex>,
    /// What its task and its reports take in the parent's window.
    pub parent_tokens: u32,
    /// None where no transcript of it is found.
    pub session: Option<SessionKey>,
}

impl Analysis {
    /// Sized as the treemap sizes them.
    pub fn subagents(&self) -> Vec<Subagent> {
        let ((mut rows, rest), sizes) = (rows(self), self.tile_sizes());
        rows.extend(rest.split_first().map(|(first, others)| Subagent {
            label: facts::subagents_other(),
            call: *first,
            reports: others.to_vec(),
            parent_tokens: 0,
            session: None,
        }));
        for row in &mut rows {
            row.parent_tokens = row.reports.iter().chain([&row.call]).map(|at| sizes[*at]).sum();
        }
        rows
    }
}

/// Without their sizes, which need the tokenizer; and the items that belong to none of them.
pub(super) fn rows(analysis: &Analysis) -> (Vec<Subagent>, Vec<ItemIndex>) {
    let session = &analysis.session;
    let threads: FxHashMap<ItemIndex, &Thread> =
        session.spawns.iter().map(|spawn| (spawn.call, &spawn.thread)).collect();
    let reported: FxHashMap<ItemIndex, ItemIndex> = session
        .spawns
        .iter()
        .flat_map(|spawn| spawn.reports.iter().map(|report| (*report, spawn.call)))
        .collect();
    let (mut rows, mut row_of, mut rest) =
        (Vec::<Subagent>::new(), FxHashMap::default(), Vec::new());
    for (at, item) in
        session.items.iter().enumerate().filter(|(_, item)| item.category == Category::Subagent)
    {
        let spawns = item
            .tool
            .as_deref()
            .is_some_and(|tool| analysis.agent.habits().spawning_tools.contains(&tool));
        if item.origin == Origin::Call && (spawns || threads.contains_key(&at)) {
            row_of.insert(at, rows.len());
            let own =
                threads.get(&at).and_then(|thread| analysis.agent.subagent(&session.key, thread));
            rows.push(Subagent {
                label: session.name(at),
                call: at,
                reports: Vec::new(),
                parent_tokens: 0,
                session: own,
            });
            continue;
        }
        let by_call = || {
            [reported.get(&at), item.call.as_ref()]
                .into_iter()
                .flatten()
                .find_map(|call| row_of.get(call))
                .copied()
        };
        let by_name = || {
            let name = item.group.as_deref()?.rsplit('/').next();
            rows.iter().rposition(|row| {
                name == session.items[row.call].group.as_deref().or(row.label.as_quoted())
            })
        };
        let by_id = || {
            let text = session.content(at).text;
            rows.iter().rposition(|row| matches!(threads.get(&row.call), Some(Thread::File(id)) if head(&text, NAMED_WITHIN).contains(id)))
        };
        match by_call().or_else(by_name).or_else(by_id) {
            Some(row) => {
                row_of.insert(at, row);
                rows[row].reports.push(at);
            }
            None => rest.push(at),
        }
    }
    (rows, rest)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::sample::Script;

    #[test]
    fn late_reports_teammates_and_strays_are_all_counted() {
        let analysis = (Script::new().prompt("Go").tool(
            "Agent",
            json!({ "description": "Look" }),
            "Started.",
        ))
        .change(3, |record| record["toolUseResult"] = json!({ "agentId": "a1b2c3" }))
        .tool("Task", json!({ "description": "Review", "name": "kim" }), "Spawned.")
        .tool("TaskOutput", json!({ "task_id": "a1b2c3" }), &"Found it. ".repeat(300))
        .prompt("<teammate-message teammate_id=\"kim\">It is fine.</teammate-message>")
        .tool("TeamDelete", json!({}), "Done.")
        .reply("ok")
        .analyse();
        let rows = analysis.subagents();
        let told: Vec<_> = rows
            .iter()
            .map(|row| (row.label.as_quoted().unwrap_or("the rest"), row.reports.len()))
            .collect();
        assert_eq!(told, [("Look", 3), ("Review", 2), ("the rest", 1)]);
        let tiles = analysis.last_window().tiles.into_iter();
        let all: u32 =
            tiles.filter(|tile| tile.category == Category::Subagent).map(|tile| tile.tokens).sum();
        assert_eq!(rows.iter().map(|row| row.parent_tokens).sum::<u32>(), all);
    }
}
