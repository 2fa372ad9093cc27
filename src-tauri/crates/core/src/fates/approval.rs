//! Whether the user approved what a summary says they did. Only their own order bears that out, or
//! a message of theirs that follows the agent's asking.

use rustc_hash::FxHashSet;

use crate::Analysis;
use crate::language::{Cue, Cues, Language, lower_case, term_keys, terms};
use crate::text::head;
use crate::transcript::{Category, ItemIndex, MOST_READ, Origin};
use crate::turns::bans::named;

/// In bytes: the end of a reply, where the agent asks.
const ASKING: usize = 1500;
/// These stand for whatever was asked.
const UNSPECIFIC: &str = "plan approach proposal suggestion design changes it this proceed proceeding implementation go ahead explicitly";

/// `claim` is the summary's sentence. `boundary` is the compaction's line.
pub(super) fn is_borne_out(analysis: &Analysis, boundary: u32, claim: &str) -> bool {
    let session = &analysis.session;
    let (claim, kinds) = (lower_case(claim), named(claim));
    let (cues, unspecific): (_, FxHashSet<u64>) =
        (Cue::all_in(&claim), term_keys(UNSPECIFIC).collect());
    let credits = |at: usize| {
        cues.iter().any(|(own, cue)| {
            own.contains(&at) && matches!(cue, Cue::User | Cue::Said | Cue::Approved)
        })
    };
    let wanted: Vec<u64> = terms(&claim)
        .iter()
        .filter(|term| !credits(term.range.start) && !unspecific.contains(&term.key))
        .map(|term| term.key)
        .collect();
    let is_about_it = |text: &str| {
        if !kinds.is_empty() {
            return named(text).iter().any(|kind| kinds.contains(kind));
        }
        let keys: FxHashSet<u64> = term_keys(head(text, MOST_READ)).collect();
        // Words do not carry over into another language.
        wanted.iter().filter(|key| keys.contains(key)).count() * 3 >= wanted.len()
            || !Language::of(text).is_like(Language::of(&claim))
    };
    let approves = |at: ItemIndex| {
        let item = &session.items[at];
        if item.category == Category::Plan && item.origin == Origin::Result {
            return !item.failed
                && item.call.is_some_and(|call| is_about_it(&session.content(call).text));
        }
        if item.category != Category::User {
            return false;
        }
        let text = session.words(at).text;
        let before = session.items[..at].iter().enumerate().rev();
        let reply = before
            .take_while(|(_, item)| item.category != Category::User)
            .find(|(_, item)| item.category == Category::Reply);
        let follows_asking = reply.is_some_and(|(reply, _)| {
            let reply = session.words(reply).text;
            let asking = if kinds.is_empty() {
                &reply
            } else {
                &reply[reply.ceil_char_boundary(reply.len().saturating_sub(ASKING))..]
            };
            is_about_it(asking)
        });
        let is_order = (!wanted.is_empty() || matches!(item.origin, Origin::Answer | Origin::Plan))
            && is_about_it(&text);
        (follows_asking || is_order) && !Cues::of(head(&text, 200)).opens_with(Cue::Refusal)
    };
    (0..session.items.partition_point(|item| item.line < boundary)).rev().any(approves)
}
