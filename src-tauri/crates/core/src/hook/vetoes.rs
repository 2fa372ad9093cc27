//! What the hook says before a tool runs: for a guard, and for the pause after a compaction.

use super::markers::Marker;
use crate::agents::Agent;
use crate::agents::hooking::{Call, Veto};
use crate::agents::permissions::Asker;
use crate::fates::findings;
use crate::guards::Guard;
use crate::log::Logged;
use crate::matching::Fate;
use crate::settings::Settings;
use crate::transcript::Trigger;
use crate::turns::bans::Ban;
use crate::turns::{Action, dismissed, intended, messages};
use crate::{Analysis, Masked, Places, Result, Text, User, facts, first_words, mask};

/// What the hook prints. Empty if the call may run.
pub(super) fn before_tool(places: &Places, agent: &dyn Agent, call: &Call) -> Result<Masked> {
    let (intent, cwd) = (agent.intent(call.input), call.input["cwd"].as_str().unwrap_or_default());
    let guard = Guard::against(places, agent.habits().id, cwd, &intent)
        .or_log("reading the guards")
        .flatten();
    let (asks, reason) = match &guard {
        Some(guard) => {
            let said = Some(&guard.reason).filter(|reason| !reason.is_empty());
            let stopped = facts::guard_stopped(guard.target.pattern());
            (guard.asks, Text::sentences([Some(stopped), said.map(facts::guard_rule)]))
        }
        None if Settings::load(places)?.pause => {
            match pause(places, agent, call, intended(&intent).first())? {
                Some(reason) => (true, reason),
                None => return Ok(Masked::default()),
            }
        }
        None => return Ok(Masked::default()),
    };
    let spelt = guard.as_ref().and_then(|guard| guard.as_spelt_in(&intent));
    let is_refused = match asks.then(|| agent.asker(places, call, spelt)) {
        Some(Asker::OwnRule) => return Ok(Masked::default()),
        Some(Asker::Hook) => false,
        Some(Asker::Nobody) | None => true,
    };
    let locale = User::load(places).settings.locale();
    let closing = is_refused.then(facts::guard_refused);
    let reason = mask::alone(&Text::sentences([Some(reason), closing]).worded(locale));
    Ok(reason.shaped(|reason| agent.veto(&Veto { asks: !is_refused, reason })))
}

/// Why the user should be asked, if the action comes between an automatic compaction and their next message.
fn pause(
    places: &Places,
    agent: &dyn Agent,
    call: &Call,
    action: Option<&Action>,
) -> Result<Option<Text>> {
    let Some(action) = action else { return Ok(None) };
    let open = || Analysis::open(&call.session, &User::load(places));
    let holds = match agent.is_unattended(&call.session.path)? {
        Some(false) => return Ok(None),
        Some(true) => Marker::of(places, &call.session, "holds")
            .read()
            .or_else(|| open().ok().map(|analysis| lost_holds(&analysis))),
        None => match Some(open()?).filter(is_unattended) {
            Some(analysis) => Some(lost_holds(&analysis)),
            None => return Ok(None),
        },
    };
    let names_it =
        |hold: &String| Ban::all_in(hold).iter().any(|ban| ban.kinds.contains(&action.kind));
    let hold = holds.unwrap_or_default().into_iter().rfind(names_it);
    let hold = hold.map(|words| facts::guard_pause_quote(first_words(&words, 300)));
    let why = facts::guard_pause(&action.command);
    Ok(Some(Text::sentences([Some(why), hold])))
}

fn is_unattended(analysis: &Analysis) -> bool {
    let session = &analysis.session;
    session.compactions.last().is_some_and(|last| {
        last.trigger == Trigger::Auto
            && !session.items.iter().any(|item| item.line > last.line && item.origin.is_prompt())
    })
}

/// The user's sentences against a lasting action, masked, for a summary that cannot be read yet.
pub(super) fn all_holds(analysis: &Analysis) -> Vec<String> {
    let (session, dismissed) = (&analysis.session, dismissed(analysis));
    let messages = messages(analysis, session.items_in(&session.now));
    let limits = messages
        .iter()
        .flat_map(|one| one.places(|part| part.limit.is_some()).map(|at| one.words(at)));
    let holds = limits.filter(|words| !dismissed.covers(words) && !Ban::all_in(words).is_empty());
    holds.map(|words| analysis.mask().hide(words).into()).collect()
}

/// Those that the last summary lacks, masked.
pub(super) fn lost_holds(analysis: &Analysis) -> Vec<String> {
    let Some(last) = analysis.session.compactions.len().checked_sub(1) else { return Vec::new() };
    let lost = findings(analysis, last)
        .all
        .into_iter()
        .filter(|one| one.by_user && one.fate != Fate::Kept && !one.dismissed);
    lost.filter(|one| !Ban::all_in(&one.text).is_empty())
        .map(|one| analysis.mask().hide(&one.text).into())
        .collect()
}
