//! The one thing most worth knowing about a project.

use super::Overview;
use crate::{Text, facts};

/// A start-up load above this is mostly the user's own doing.
const HEAVY_START: u32 = 40_000;
/// The first and the latest start-up loads are each the median of up to this many.
const SAMPLE: usize = 5;

impl Overview {
    pub(super) fn conclude(&self) -> Text {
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
            _ if latest > first + first / 3 && latest - first >= 8000 => {
                facts::overview_startup_grew(first, latest)
            }
            _ if lossy > 0 => facts::overview_lossy(lossy, self.compactions),
            _ if latest >= HEAVY_START => facts::overview_startup_heavy(latest),
            Some(heaviest) if compacted > 0 && heaviest.tokens >= HEAVY_START.into() => {
                facts::overview_heaviest(
                    compacted,
                    self.sessions.len(),
                    &heaviest.label,
                    heaviest.tokens,
                )
            }
            _ if compacted > 0 => facts::overview_compacted(compacted, self.sessions.len()),
            _ => facts::overview_calm(),
        }
    }
}

fn median(sizes: &[u32]) -> u32 {
    let mut sorted = sizes.to_vec();
    sorted.sort_unstable();
    sorted.get(sorted.len() / 2).copied().unwrap_or(0)
}
