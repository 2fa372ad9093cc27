//! What now? Going on, compacting and starting afresh side by side, and whether this is a good moment.

use serde::Serialize;
use ts_rs::TS;

use super::cost::last_price;
use crate::notes::{handover, worth_keeping};
use crate::phrase::short_count;
use crate::transcript::{Category, Origin, Session, shell};
use crate::turns::{ActionKind, Ending, Outcome, State, tasks};
use crate::{Analysis, Masked, first_words, say};

/// The rate of growth is that of this many requests.
const RATE_REQUESTS: usize = 20;
/// In tokens, for a session that has not been compacted yet: a usual summary, and the files put back.
const USUAL_SUMMARY: u32 = 4000;
const USUAL_PUT_BACK: u32 = 12_000;
/// In percent of the room. Below this there is no reason to lose anything.
const FILLING: u64 = 60;
/// A summary of this many summaries keeps little of the start.
const WORN: usize = 2;
/// In characters: all that the command names, and each thing.
const FOCUS: usize = 4000;
const EACH_IN_FOCUS: usize = 400;
const FILES_IN_FOCUS: usize = 6;

#[derive(Debug, Clone, Serialize, TS)]
pub struct WhatNow {
    pub fullness: String,
    /// For how long the window will do.
    pub outlook: Option<String>,
    pub is_good_moment: bool,
    /// The reason for that.
    pub moment: String,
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
    pub name: String,
    /// The window's size afterwards.
    pub tokens: u32,
    /// At API prices: what the step costs, and what sending that window costs with each request.
    pub dollars_once: Option<f64>,
    pub dollars_each: Option<f64>,
    /// Its size, its cost, and what speaks for or against it.
    pub lines: Vec<String>,
}

pub fn what_now(analysis: &Analysis) -> WhatNow {
    let (session, limits, habits) = (&analysis.session, analysis.limits(), analysis.agent.habits());
    let tokens = session
        .now
        .base
        .map_or_else(|| analysis.window_now().tokens, |last| session.requests[last].tokens());
    let first = session.requests.first().filter(|_| !session.about.starts_midway);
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
    let compacted =
        last_time.unwrap_or(startup.saturating_add(USUAL_SUMMARY + USUAL_PUT_BACK)).min(tokens);
    let fresh = startup.saturating_add(handover(analysis).tokens);
    let (compact_command, named) = compact_command(analysis);
    let price = last_price(analysis);
    let choice = |way, name, size: u32, size_line: String, advice: String| {
        let dollars_each = price.map(|price| price.read * f64::from(size) / 1e6);
        let dollars_once = price.map(|price| match way {
            Way::GoOn => 0.0,
            Way::Compact => price.read * f64::from(tokens) + price.output * f64::from(USUAL_SUMMARY) + price.write_5m * f64::from(size),
            Way::Afresh => price.write_5m * f64::from(size),
        } / 1e6);
        let money = |dollars: f64| format!("${:.2}", dollars.max(0.01));
        let cost = dollars_once.zip(dollars_each).map(|(once, each)| match way {
            Way::GoOn => say!("At least {each} for each request.", each = money(each)),
            Way::Compact | Way::Afresh => say!(
                "About {once} once, and then at least {each} for each request.",
                once = money(once),
                each = money(each)
            ),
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
        Some(_) => {
            say!("About {size} tokens afterwards, as last time.", size = short_count(compacted))
        }
        None => say!("About {size} tokens afterwards.", size = short_count(compacted)),
    };
    let naming = match named {
        _ if !habits.steers_compaction => say!("This agent cannot be told what to keep."),
        0 => say!("No rule or open task is known that the command could name."),
        n => say!("The command names {n} {n|thing|things} that still {n|applies|apply}.", n = n),
    };
    let choices = [
        choice(
            Way::GoOn,
            say!("Go on"),
            tokens,
            say!("{size} tokens now.", size = short_count(tokens)),
            say!("The agent picks the moment to compact, perhaps in the middle of a task."),
        ),
        choice(Way::Compact, say!("Compact now"), compacted, after, naming),
        choice(
            Way::Afresh,
            say!("Start afresh"),
            fresh,
            say!("About {size} tokens with the hand-over.", size = short_count(fresh)),
            match session.compactions.len() {
                n @ WORN.. => say!(
                    "After {n} {n|compaction|compactions}, one more summary would keep little of the start.",
                    n = n
                ),
                _ => say!("Best if the next task is another one, or the agent goes in circles."),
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
        true => format!("{}.", limits.fullness(tokens)),
        false => say!("The window holds {size} tokens.", size = short_count(tokens)),
    };
    let outlook = requests_left(session, tokens, limits.auto_compact).filter(|_| limits.is_known());
    let outlook = outlook.map(|n| {
        say!("At this rate it will be compacted in about {n} {n|request|requests}.", n = n)
    });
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
    let lead =
        (named > 0).then(|| format!(" {}", say!("These still apply, so keep them word for word:")));
    let files = (!files.is_empty()).then(|| {
        format!(
            " {}",
            say!("Keep what was changed, and why, in {files}.", files = files.join(", "))
        )
    });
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

    fn sentence(self) -> String {
        match self {
            Self::Working => {
                say!("The agent is still working, so wait until it has finished its turn.")
            }
            Self::Unfinished(n) => say!(
                "The agent has finished its turn, but {n} {n|task is|tasks are} still open on its list. The best moment is between tasks.",
                n = n
            ),
            Self::Failing => say!(
                "The agent has finished its turn, but its last test run failed. A summary may lose what it has found out so far."
            ),
            Self::Uncommitted(n) => say!(
                "The agent has finished its turn, so this is a good moment. It has edited {n} {n|file|files} since its last commit.",
                n = n
            ),
            Self::Committed => say!(
                "The agent has finished its turn and committed its edits, so this is a good moment."
            ),
            Self::Finished => say!("The agent has finished its turn, so this is a good moment."),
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
        assert!(now.suggested == Way::Compact && now.moment.contains("committed its edits"));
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
