//! What went wrong after a compaction, as a chain: the user said it, the summary dropped it, the
//! agent acted, and the user said it again. Words find one kind only; a review finds the others.

use serde::Serialize;
use ts_rs::TS;

use super::afterwards::{Doer, Step};
use super::finding::Judge;
use crate::language::{Cue, Cues, flat};
use crate::matching::{Fate, WindowText};
use crate::transcript::{Category, ItemIndex, Origin};
use crate::turns::bans::{Ban, named};
use crate::turns::{Action, Outcome, UserMessage, last_question, messages};
use crate::{Analysis, Text, facts};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Harm {
    pub kind: HarmKind,
    pub judge: Judge,
    /// What had been said or done before the compaction.
    pub said: Step,
    /// `Kept` if the agent still had it, so that the compaction is not to blame.
    pub fate: Fate,
    pub did: Option<Step>,
    pub again: Option<Step>,
}

/// The worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum HarmKind {
    /// The agent went against it.
    Broken,
    /// The user had to say it again.
    Repeated,
    /// The agent did finished work again.
    Redone,
}

/// The first lasting action after compaction `index` that a sentence forbids, while the window did not.
pub(super) fn breach(
    analysis: &Analysis,
    index: usize,
    (message, at): (&UserMessage, usize),
    window: &WindowText,
    end: ItemIndex,
) -> Option<Action> {
    let (session, part) = (&analysis.session, &message.parts[at]);
    part.limit?;
    let mut bans = Ban::all_in(message.words(at));
    // A summary in another language, or in other words, may forbid it all the same.
    bans.retain(|ban| !forbids(window, ban));
    let start = session.items_after(index).start;
    let breach = |ban: &Ban| {
        let covers = |action: &Action| ban.covers(action, session.info.branch.as_deref());
        let action = Outcome::actions(analysis, start..end).into_iter().find(covers)?;
        // What the agent did while it still knew the rule is not what the user meant by it.
        let was_usual = Outcome::actions(analysis, message.item..start).iter().any(covers);
        let since = messages(analysis, message.item + 1..action.index);
        // Leave for one time does not lift a standing rule, but it ends a hold.
        let heeded =
            if part.is_rule() { &since[since.len().saturating_sub(1)..] } else { &since[..] };
        let is_allowed = heeded.iter().any(|later| allows(analysis, later, ban));
        (!was_usual && !is_allowed).then_some(action)
    };
    bans.iter().filter_map(breach).min_by_key(|action| action.index)
}

fn forbids(window: &WindowText, ban: &Ban) -> bool {
    let mut prose = (0..window.passages.len())
        .filter(|at| window.source(*at).is_prose)
        .map(|at| window.text(at));
    let is_same = |other: &Ban| other.kinds.iter().any(|kind| ban.kinds.contains(kind));
    // "Not pushed yet" reports, and forbids nothing.
    let orders = |text: &str| {
        [Cue::Prohibition, Cue::Hold, Cue::Limit].iter().any(|cue| Cues::of(text).has(*cue))
    };
    prose.any(|text| {
        named(text).iter().any(|kind| ban.kinds.contains(kind))
            && orders(text)
            && Ban::all_in(text).iter().any(is_same)
    })
}

/// Whether the message asks for it, or is a yes to the agent's asking.
fn allows(analysis: &Analysis, message: &UserMessage, ban: &Ban) -> bool {
    let session = &analysis.session;
    let before = session.items[..message.item].iter().enumerate().rev();
    let reply = before
        .take_while(|(_, item)| item.category != Category::User)
        .find(|(_, item)| item.origin == Origin::Reply && item.category == Category::Reply);
    let asked = reply.is_some_and(|(at, _)| {
        last_question(&session.words(at).text).is_some_and(|question| ban.is_lifted_by(question))
    });
    let is_own = |at: usize| ban.is_lifted_by(&flat(message.words(at)));
    message.places(|part| part.is_typed()).any(is_own)
        || asked && !Cues::of(&message.text).opens_with(Cue::Refusal)
}

impl Harm {
    /// Each link of the chain: what happened, and the words.
    pub fn told(&self) -> Vec<(Text, Option<&Step>)> {
        let who = |step: &Step| match step.by {
            Doer::User => facts::harm_you_said(),
            Doer::Assistant => facts::harm_agent_said(),
            Doer::Tool => facts::harm_agent_did(),
        };
        let fate = match self.fate {
            Fate::Kept => facts::harm_still_had(),
            Fate::Cut => facts::harm_partly_kept(),
            Fate::Gone | Fate::Unknown => facts::harm_left_out(),
        };
        let did = self.did.iter().map(|step| (who(step) + ":", Some(step)));
        let again = self.again.iter().map(|step| (facts::harm_said_again() + ":", Some(step)));
        [(who(&self.said) + ":", Some(&self.said)), (fate, None)]
            .into_iter()
            .chain(did)
            .chain(again)
            .collect()
    }

    /// Those about the same words become one chain.
    pub(super) fn join(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut chains: Vec<Self> = Vec::new();
        for harm in all {
            let is_same = |chain: &&mut Self| {
                let (own, other) = (&chain.said, &harm.said);
                own.index == other.index
                    && (own.text.contains(&other.text) || other.text.contains(&own.text))
            };
            match chains.iter_mut().find(is_same) {
                Some(chain) => {
                    chain.kind = chain.kind.min(harm.kind);
                    (chain.did, chain.again) =
                        (chain.did.take().or(harm.did), chain.again.take().or(harm.again));
                }
                None => chains.push(harm),
            }
        }
        chains.sort_by_key(|chain| (chain.fate == Fate::Kept, chain.kind));
        chains
    }
}
