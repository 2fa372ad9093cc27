mod afterwards;
mod alarms;
mod fates;
mod knows;

use super::*;
use crate::matching::{Fate, Lack};
use crate::notes::{handover, note};
use crate::sample::Script;

pub const OTHER: &str =
    "The user is working on the checkout page. The tests were run and are green.";
pub const RULE: &str = "Never push to main.";

pub fn compacted(prompt: &str, summary: &str) -> Script {
    Script::new().prompt(prompt).run("ls", "cart.ts").reply("Looked.").compact(summary)
}

/// Of the last compaction.
fn diff(script: &Script) -> Words {
    let analysis = script.analyse();
    words(&analysis, analysis.session.compactions.len() - 1).unwrap()
}

fn finding(script: &Script, text: &str) -> Finding {
    let all = diff(script).findings;
    let found = all.iter().find(|finding| finding.text.contains(text));
    found.unwrap_or_else(|| panic!("no {text} in {all:#?}")).clone()
}

pub fn missing_now(script: &Script) -> String {
    note(&script.analyse(), None).unwrap().text.into()
}

pub fn dismissing(dismissed: &str, script: &Script) -> crate::Analysis {
    let analysis = script.analyse();
    let stored = serde_json::json!({ "dismissed": { &analysis.session.info.id: [dismissed] } });
    let marks = serde_json::from_value(stored).unwrap();
    analysis.for_user(&crate::User { marks, ..(*analysis.user).clone() }.into())
}
