//! The status line. A long transcript takes too long to read, so its figures come from the cache.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::markers::Marker;
use crate::fates::{Conclusion, verdict};
use crate::review_store::Reviews;
use crate::transcript::{Family, Revision};
use crate::{Analysis, Places, Text, User, facts};

/// A transcript up to this size is read while the client waits.
const READ_AT_ONCE: u64 = 1 << 20;

pub struct Status {
    pub line: Text,
    /// The figures of this transcript are old; `Status::refresh` should be run in the background.
    pub stale: Option<PathBuf>,
}

#[derive(Default, Serialize, Deserialize)]
struct Figures {
    revision: Revision,
    /// Of what the user has stored.
    stored: Vec<Revision>,
    fill: Option<(u64, u64)>,
    largest: Option<(Family, u32)>,
    compactions: usize,
    /// That of the last compaction.
    conclusion: Option<Conclusion>,
}

impl Status {
    /// From the JSON that the client gives a status line.
    pub fn of(places: &Places, input: &[u8]) -> Self {
        super::Part::StatusLine.note_run(places, crate::agents::ALL[0]);
        let input: Value = serde_json::from_slice(input).unwrap_or_default();
        let transcript = Path::new(input["transcript_path"].as_str().unwrap_or_default());
        let mut figures: Figures =
            Marker::of(places, &transcript.into(), "status").read().unwrap_or_default();
        let mut changed = transcript.metadata().ok().filter(|metadata| {
            Revision::of_file(metadata) != figures.revision || stored(places) != figures.stored
        });
        if changed.take_if(|metadata| metadata.len() <= READ_AT_ONCE).is_some() {
            figures = measure(places, transcript).unwrap_or_default();
        }
        let window = &input["context_window"];
        let used = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"]
            .iter()
            .filter_map(|key| window["current_usage"][key].as_u64());
        let used = used.reduce(u64::saturating_add).or(figures.fill.map(|(used, _)| used));
        let size = window["context_window_size"].as_u64().or(figures.fill.map(|(_, size)| size));
        let parts = [
            used.zip(size).map(|(used, size)| {
                facts::cli_status_fill(used.saturating_mul(100) / size.max(1), size)
            }),
            figures
                .largest
                .map(|(family, size)| Text::join([family.into(), crate::tokens(size)], " ")),
            (figures.compactions > 0).then(|| facts::common_compactions(figures.compactions)),
            figures.conclusion.map(facts::cli_status_last),
        ];
        Self {
            line: Text::join(parts.into_iter().flatten(), " · "),
            stale: changed.map(|_| transcript.to_owned()),
        }
    }

    /// Does nothing while another process is at it.
    pub fn refresh(places: &Places, transcript: &Path) {
        let lock = Marker::of(places, &transcript.into(), "lock").open();
        if let Some(_lock) = lock.filter(|lock| lock.try_lock().is_ok()) {
            measure(places, transcript);
        }
    }
}

fn stored(places: &Places) -> Vec<Revision> {
    let paths = User::files(places).into_iter().chain([Reviews::folder(places)]);
    paths.flat_map(|path| path.metadata()).map(|metadata| Revision::of_file(&metadata)).collect()
}

fn measure(places: &Places, transcript: &Path) -> Option<Figures> {
    let stored = stored(places);
    let analysis = Analysis::open(&transcript.into(), &User::load(places)).ok()?;
    let session = &analysis.session;
    let window = analysis.limits().window;
    let sizes = session.now.base.map(|last| analysis.replay().by_family[last]);
    let largest = sizes.and_then(|sizes| {
        Family::ALL.into_iter().zip(sizes).skip(1).max_by_key(|(_, tokens)| *tokens)
    });
    let last = session.compactions.len().checked_sub(1);
    let verdict = last.and_then(|last| verdict(&analysis, last).ok());
    let figures = Figures {
        revision: session.revision,
        fill: session.now.base.map(|last| (session.requests[last].tokens().into(), window.into())),
        largest,
        compactions: session.compactions.len(),
        stored,
        conclusion: verdict.map(|verdict| verdict.conclusion),
    };
    Marker::of(places, &transcript.into(), "status").write(&figures);
    Some(figures)
}
