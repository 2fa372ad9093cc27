//! What now? Going on, compacting and starting afresh side by side, and whether this is a good moment.

use serde::Serialize;
use ts_rs::TS;

use super::cost::last_price;
use crate::notes::{handover, worth_keeping};
use crate::transcript::{Category, Origin, Session, shell};
use crate::turns::{ActionKind, Ending, Outcome, State, tasks};
use crate::{Analysis, Masked, Text, facts, first_words};

/// The rate of growth is that of this many requests.
const RATE_REQUESTS: usize = 20;
/// In tokens, for a session that has not been compacted yet: a usual summary, and the files put back.
const USUAL_SUMMARY: u32 = 4000;
const USUAL_PUT_BACK: u32 = 12_000;
/// In percent of the room. Below this there is no reason to lose anything.
pub(super) const FILLING: u64 = 60;
/// A summary of this many summaries keeps little of the start.
const WORN: usize = 2;
/// In characters: all that the command names, and each thing.
const FOCUS: usize = 4000;
const EACH_IN_FOCUS: usize = 400;
const FILES_IN_FOCUS: usize = 6;

#[derive(Debug, Clone, Serialize, TS)]
pub struct WhatNow {
    pub fullness: Text,
    /// For how long the window will do.
    pub outlook: Option<Text>,
    pub is_good_moment: bool,
    /// The reason for that.
    pub moment: Text,
    pub choices: [Choice; 3],
    pub suggested: Way,
    /// It names what still applies, where the agent takes that.
    pub compact_command: Masked,
    pub clear_command: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    GoOn,
    Compact,
    Afresh,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Choice {
    pub way: Way,
    pub name: Text,
    /// The window's size afterwards.
    pub tokens: u32,
    /// At API prices: what the step costs, and what sending that window costs with each request.
    pub dollars_once: Option<f64>,
    pub dollars_each: Option<f64>,
    /// Its size, its cost, and what speaks for or against it.
    pub lines: Vec<Text>,
}

pub fn what_now(analysis: &Analysis) -> WhatNow {
    let (session, limits, habits) = (&analysis.session, analysis.limits(), analysis.agent.habits());
    let tokens = session
        .now
        .base
        .map_or_else(|| analysis.window_now().tokens, |last| session.requests[last].tokens());
    let first = session.requests.first().filter(|_| !session.info.starts_midway);
    let startup = first.map_or(habits.bare_startup, |first| {
        let said = first.step.added.iter().filter(|at| {
            matches!(
                session.items[**at].category,
                Category::User | Category::Summary | Category::Image
            )
        });
        said.fold(first.tokens(), |rest, at| rest.saturating_sub(analysis.replay().sizes[*at]))
    });
    let last_time = session.compactions.iter().rev().find_map(|one| session.sizes_around(one).1);
    let last_summary = session.compactions.iter().rev().find_map(|one| one.summary);
    let summary = last_summary.map_or(USUAL_SUMMARY, |at| analysis.replay().sizes[at]);
    let compacted =
        last_time.unwrap_or(startup.saturating_add(USUAL_SUMMARY + USUAL_PUT_BACK)).min(tokens);
    let fresh = startup.saturating_add(handover(analysis).tokens);
    let (compact_command, named) = compact_command(analysis);
    let price = last_price(analysis);
    let choice = |way, name, size: u32, size_line: Text, advice: Text| {
        let dollars_each = price.map(|price| price.read * f64::from(size) / 1e6);
        let dollars_once = price.map(|price| match way {
            Way::GoOn => 0.0,
            Way::Compact => price.read * f64::from(tokens) + price.output * f64::from(summary) + price.write_5m * f64::from(size),
            Way::Afresh => price.write_5m * f64::from(size),
        } / 1e6);
        let cost =
            dollars_once.zip(dollars_each).map(|(once, each)| (once.max(0.01), each.max(0.01)));
        let cost = cost.map(|(once, each)| match way {
            Way::GoOn => facts::now_cost_each(each),
            Way::Compact | Way::Afresh => facts::now_cost_once(once, each),
        });
        Choice {
            way,
            name,
            tokens: size,
            dollars_once,
            dollars_each,
            lines: [Some(size_line), cost, Some(advice)].into_iter().flatten().collect(),
        }
    };
    let after = match last_time {
        Some(_) => facts::now_size_as_last_time(compacted),
        None => facts::now_size_after(compacted),
    };
    let naming = match named {
        _ if !habits.steers_compaction => facts::now_cannot_steer(),
        0 => facts::now_names_nothing(),
        n => facts::now_names(n),
    };
    let choices = [
        choice(
            Way::GoOn,
            facts::now_go_on(),
            tokens,
            facts::now_size_now(tokens),
            facts::now_go_on_risk(),
        ),
        choice(Way::Compact, facts::now_compact(), compacted, after, naming),
        choice(
            Way::Afresh,
            facts::now_afresh(),
            fresh,
            facts::now_size_afresh(fresh),
            match session.compactions.len() {
                n @ WORN.. => facts::now_worn(n),
                _ => facts::now_afresh_when(),
            },
        ),
    ];
    let moment = Moment::of(analysis);
    let is_filling =
        u64::from(tokens) * 100 >= u64::from(limits.room) * FILLING && compacted < tokens / 4 * 3;
    let suggested = match moment {
        _ if !is_filling => Way::GoOn,
        Moment::Working => Way::GoOn,
        Moment::Committed | Moment::Finished if session.compactions.len() >= WORN => Way::Afresh,
        Moment::Unfinished(_)
        | Moment::Failing
        | Moment::Uncommitted(_)
        | Moment::Committed
        | Moment::Finished => Way::Compact,
    };
    let fullness = match limits.is_known() {
        true => limits.fullness(tokens) + ".",
        false => facts::now_holds(tokens),
    };
    let outlook = requests_left(session, tokens, limits.auto_compact).filter(|_| limits.is_known());
    let outlook = outlook.map(facts::now_outlook);
    WhatNow {
        fullness,
        outlook,
        is_good_moment: matches!(
            moment,
            Moment::Committed | Moment::Finished | Moment::Uncommitted(_)
        ),
        moment: moment.sentence(),
        choices,
        suggested,
        compact_command,
        clear_command: habits.clear_command,
    }
}

fn requests_left(session: &Session, tokens: u32, line: u32) -> Option<u32> {
    let chain = session.ancestors(&session.now);
    let recent = &chain[chain.len().saturating_sub(RATE_REQUESTS + 1)..];
    let grown = tokens.saturating_sub(session.requests[*recent.first()?].tokens());
    let left =
        line.saturating_sub(tokens).checked_div(grown.checked_div(recent.len() as u32 - 1)?)?;
    // More digits would claim more than is known.
    let unit = 10_u32.pow(left.max(1).ilog10().saturating_sub(1));
    Some((left / unit * unit).max(1))
}

/// And how many things it names.
fn compact_command(analysis: &Analysis) -> (Masked, usize) {
    let (habits, mask) = (analysis.agent.habits(), analysis.mask());
    if !habits.steers_compaction {
        return (Masked::fixed(habits.compact_command), 0);
    }
    let (mut used, worth) = (0, worth_keeping(analysis));
    let quoted =
        worth.iter().map(|text| format!(" “{}”", first_words(&mask.hide(text), EACH_IN_FOCUS)));
    let fits = |text: &String| {
        used += text.chars().count();
        used <= FOCUS
    };
    let quoted: Vec<String> = quoted.take_while(fits).collect();
    let session = &analysis.session;
    let files = Outcome::of(analysis, session.items_in(&session.now).into_iter()).files;
    let files = &files[files.len().saturating_sub(FILES_IN_FOCUS)..];
    let named = quoted.len();
    let lead = (named > 0).then(|| format!(" {}", facts::now_keep_these().worded(analysis.locale)));
    let files = (!files.is_empty())
        .then(|| format!(" {}", facts::now_keep_files(files.join(", ")).worded(analysis.locale)));
    let all: Vec<String> = [habits.compact_command.into()]
        .into_iter()
        .chain(lead)
        .chain(quoted)
        .chain(files)
        .collect();
    (mask.hide_all(&all), named)
}

/// Where the work stands, as far as the transcript shows it.
#[derive(Clone, Copy)]
enum Moment {
    Working,
    /// With this many open tasks.
    Unfinished(usize),
    Failing,
    /// With this many files edited since the last commit.
    Uncommitted(usize),
    Committed,
    Finished,
}

impl Moment {
    fn of(analysis: &Analysis) -> Self {
        let session = &analysis.session;
        let history = session.history(session.compactions.len());
        let last = |test: &dyn Fn(&crate::transcript::Item) -> bool| {
            history.iter().copied().rfind(|at| test(&session.items[*at]))
        };
        let asked = last(&|item| item.category == Category::User);
        let tested = last(&|item| item.origin == Origin::Result && shell::runs_tests(item));
        let actions = Outcome::of(analysis, history.iter().copied()).actions;
        let commit = actions
            .iter()
            .rfind(|action| action.kind == ActionKind::Commit)
            .map(|action| action.index);
        let edited = Outcome::of(analysis, history.iter().copied().filter(|at| Some(*at) > commit))
            .files
            .len();
        match tasks::open(session, session.items.len()).len() {
            _ if asked.is_some_and(|at| Ending::now(session, at).state == State::Open) => {
                Self::Working
            }
            open @ 1.. => Self::Unfinished(open),
            0 if tested.is_some_and(|at| session.items[at].failed && Some(at) > asked) => {
                Self::Failing
            }
            0 if commit.is_none() => Self::Finished,
            0 if edited > 0 => Self::Uncommitted(edited),
            0 => Self::Committed,
        }
    }

    fn sentence(self) -> Text {
        match self {
            Self::Working => facts::now_working(),
            Self::Unfinished(n) => facts::now_unfinished(n),
            Self::Failing => facts::now_failing(),
            Self::Uncommitted(n) => facts::now_uncommitted(n),
            Self::Committed => facts::now_committed(),
            Self::Finished => facts::now_finished(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample::Script;

    #[test]
    fn the_suggestion_follows_the_fill_and_the_moment() {
        let start =
            Script::new().prompt("Never push to main. Build the page.").edit("a.ts", "a", "b");
        let full = |script: Script| script.unrecorded(140_000).run("git commit -am page", "ok");
        let told = |script: Script| {
            let now = what_now(&script.analyse());
            (now.suggested, now.is_good_moment)
        };
        assert_eq!(told(start.clone().reply("Done.")), (Way::GoOn, true));
        assert_eq!(told(full(start.clone())), (Way::GoOn, false));
        assert_eq!(
            told(
                full(
                    start
                        .clone()
                        .compact("One.")
                        .reply("ok")
                        .compact("Two.")
                        .reply("ok")
                        .prompt("More.")
                )
                .reply("Done.")
            ),
            (Way::Afresh, true)
        );
        let now = what_now(&full(start).reply("Done.").analyse());
        assert!(
            now.suggested == Way::Compact && now.moment.to_string().contains("committed its edits")
        );
        assert_eq!(
            now.compact_command,
            "/compact These still apply, so keep them word for word: “Never push to main.” Keep what was changed, and why, in a.ts."
        );
        let [on, compact, afresh] = now.choices;
        assert!(
            on.tokens > compact.tokens
                && compact.tokens > afresh.tokens
                && on.dollars_each > compact.dollars_each
        );
    }
}
