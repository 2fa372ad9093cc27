//! The client that runs this program as a hook or a server: which session it is in, and what it can do.

use memchr::memmem::find;

use super::Claude;
use crate::Places;
use crate::agents::{self, Agent};
use crate::transcript::{Found, SessionKey, Source, Version};

/// From this client on, a hook with `args` runs without a shell. An older one would drop them.
const TAKES_ARGS: Version = [2, 1, 139];
/// The client may write a call down only after it has made it.
const WAITS_MILLIS: [u64; 5] = [0, 100, 200, 300, 400];
/// A call that is under way is this near the end, of one of this many latest transcripts.
const CALL_WITHIN: usize = 2 << 20;
const SESSIONS_AT_ONCE: usize = 30;

fn newest_first(places: &Places) -> impl Iterator<Item = SessionKey> {
    let dirs = Claude.roots(places).into_iter().flat_map(|root| Claude.locations(&root));
    let mut all: Vec<Found> = dirs.flat_map(|dir| Claude.discover(&dir).found).collect();
    all.sort_by_key(|found| std::cmp::Reverse(found.written));
    all.into_iter().map(|found| found.key)
}

/// Going by the version that wrote the latest transcript.
pub(crate) fn takes_hook_args(places: &Places) -> bool {
    let newest = newest_first(places).next().and_then(|key| agents::skim(&key).ok()?);
    newest.and_then(|session| session.info.version()) >= Some(TAKES_ARGS)
}

/// The session that made a tool call. A server outlives `/clear`, so the id that it was started
/// with is only the last resort.
pub(crate) fn calling_session(places: &Places, call: Option<&str>) -> Option<SessionKey> {
    let has = |key: &SessionKey, call: &str| {
        let (source, mut end) = (Source::open(&key.path).ok()?, Vec::new());
        source
            .append(
                key.path.metadata().ok()?.len().saturating_sub(CALL_WITHIN as u64),
                CALL_WITHIN,
                &mut end,
            )
            .ok()?;
        find(&end, format!("\"{call}\"").as_bytes())
    };
    let by_call = WAITS_MILLIS.iter().find_map(|wait| {
        let call = call?;
        std::thread::sleep(std::time::Duration::from_millis(*wait));
        newest_first(places).take(SESSIONS_AT_ONCE).find(|key| has(key, call).is_some())
    });
    by_call.or_else(|| {
        let id = places.variable("CLAUDE_CODE_SESSION_ID")?;
        newest_first(places).find(|key| *key.name() == *id)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agents::claude::Folders;
    use crate::testing::Desk;

    #[test]
    fn a_hook_gets_args_only_where_the_client_has_them() {
        for (version, takes) in [("2.1.90", false), ("2.1.139", true)] {
            let desk = Desk::with(&[]);
            let script = desk.script().version(version).prompt("Hi").reply("Hi");
            script.save(&desk.places.claude(), "a").unwrap();
            assert_eq!(takes_hook_args(&desk.places), takes);
        }
    }
}
