//! The one thing most worth knowing about a project.

use super::Overview;
use crate::phrase::short_count;
use crate::say;

/// A start-up load above this is mostly the user's own doing.
const HEAVY_START: u32 = 40_000;
/// The first and the latest start-up loads are each the median of up to this many.
const SAMPLE: usize = 5;

impl Overview {
    pub(super) fn conclude(&self) -> String {
        let loads: Vec<u32> = self.sessions.iter().filter_map(|session| session.startup).collect();
        let sample = loads.len().div_ceil(2).min(SAMPLE);
        let (first, latest) = (median(&loads[..sample]), median(&loads[loads.len() - sample..]));
        let compactions = self.sessions.iter().flat_map(|session| &session.compactions);
        let lossy = compactions.filter(|(.., alarms)| *alarms > 0).count();
        let compacted =
            self.sessions.iter().filter(|session| !session.compactions.is_empty()).count();
        let heaviest = self
            .files
            .first()
            .into_iter()
            .chain(self.commands.first())
            .max_by_key(|tally| tally.tokens);
        match heaviest {
            _ if latest > first + first / 3 && latest - first >= 8000 => say!(
                "The start-up load has grown from {first} to {latest}, and every request pays for it: look at the memory files.",
                first = short_count(first),
                latest = short_count(latest)
            ),
            _ if lossy > 0 => say!(
                "{n} of {all} {all|compaction|compactions} raised an alarm: put the rules that must last into a memory file.",
                n = lossy,
                all = self.compactions
            ),
            _ if latest >= HEAVY_START => say!(
                "A session starts with {size} already in the window: turn off the servers, skills and memory that this project does not use.",
                size = short_count(latest)
            ),
            Some(heaviest) if compacted > 0 && heaviest.tokens >= HEAVY_START.into() => say!(
                "{n} of {all} {all|session|sessions} ran into a compaction, and nothing took more room than {name}: {size} in all.",
                n = compacted,
                all = self.sessions.len(),
                name = heaviest.label,
                size = short_count(heaviest.tokens)
            ),
            _ if compacted > 0 => say!(
                "{n} of {all} {all|session|sessions} ran into a compaction; none raised an alarm.",
                n = compacted,
                all = self.sessions.len()
            ),
            _ => say!("No session was compacted, and the start-up load is steady."),
        }
    }
}

fn median(sizes: &[u32]) -> u32 {
    let mut sorted = sizes.to_vec();
    sorted.sort_unstable();
    sorted.get(sorted.len() / 2).copied().unwrap_or(0)
}
