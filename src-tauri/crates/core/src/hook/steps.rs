//! What the hook says at each step of a compaction.

use std::path::Path;
use std::sync::Arc;

use super::briefing::{Briefing, Progress};
use super::markers::Marker;
use crate::agents::claude::fresh_compaction;
use crate::log::Logged;
use crate::marks::Marked;
use crate::mask::Mask;
use crate::notes::{Room, at_once, for_summary, handover, what_is_lacking};
use crate::store::write_atomically;
use crate::transcript::{Category, Origin};
use crate::{Analysis, Masked, Places, Result, User, first_words};

const STEERING: &str = include_str!("steering.txt");
/// In characters. Past 10,000 the client gives the model only the first 2,000.
const LONGEST: usize = 9600;
/// In bytes.
const LONGEST_PINS: usize = 6000;
/// In characters: the quotations that are added to the request for a summary.
const FOR_SUMMARY: usize = 5000;
/// In tokens.
const USUAL_BUDGET: u32 = 2000;
/// How far back a compaction is looked for when no hook announced one. Tool results come often.
const LOOK_AT_PROMPT: u64 = 4 << 20;
const LOOK_AT_RESULT: u64 = 1 << 20;

pub(super) struct Steps<'a> {
    pub places: &'a Places,
    pub transcript: &'a Path,
    /// The client's working folder, for its pins.
    pub folder: &'a str,
}

impl Steps<'_> {
    /// The request for a good summary goes out even if the transcript cannot be read.
    pub fn before_summary(
        &self,
        start_brief: &dyn Fn(&Path, usize) -> std::io::Result<()>,
    ) -> Masked {
        self.marker("expected").write(&self.length());
        self.marker("given").remove();
        self.briefing().forget();
        let (user, analysis) = self.open();
        let (pins, pinned) = self.pins(&user, analysis.as_ref());
        let request = Masked::fixed(STEERING) + pinned;
        let Some(analysis) = analysis else { return request };
        if user.settings.review.briefs {
            self.briefing().begin();
            if let Err(error) = start_brief(self.transcript, analysis.session.compactions.len()) {
                self.briefing().end(Some(error.to_string()));
            }
        }
        self.save_handover(&analysis);
        let quoted = for_summary(&analysis, &pins, FOR_SUMMARY.min(LONGEST - request.len()));
        let lead = "\nThese words are from the conversation, and the quoted messages are the user's. Some may no longer apply, so judge each by the conversation.\n";
        request + Masked::fixed(if quoted.is_empty() { "" } else { lead }) + quoted
    }

    fn open(&self) -> (Arc<User>, Option<Analysis>) {
        let user = User::load(self.places);
        let analysis =
            Analysis::open(&self.transcript.into(), &user).or_log("reading the hook's transcript");
        (user, analysis)
    }

    fn save_handover(&self, analysis: &Analysis) {
        let session = &analysis.session;
        let is_plain = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
        let id: String = session.about.id.chars().filter(is_plain).take(100).collect();
        let name = format!("{id}-{}.md", session.compactions.len() + 1);
        let note = format!("<!-- ctxscope hand-over, format 1 -->\n{}", handover(analysis).text);
        write_atomically(&self.places.data.join("handovers").join(name), note.as_bytes())
            .or_log("saving a hand-over");
    }

    /// The summary is not on disk yet, so nothing is taken to be in it.
    pub fn first_request(&self, give: impl FnOnce(&Masked) -> Result<()>) -> Result<()> {
        self.briefing().wait();
        // Known before the brief is read, so that one which comes in between counts as late.
        let has_brief = self.briefing().progress() == Some(Progress::Ready);
        let (user, analysis) = self.open();
        let (pins, pinned) = self.pins(&user, analysis.as_ref());
        // The pins go out even if the transcript cannot be read.
        let Some(analysis) = analysis else { return give(&pinned) };
        let Room { tokens, characters } = room(&user);
        let tokens = tokens.saturating_sub(analysis.tokenizer().estimate(&pinned));
        let (note, quoted) =
            at_once(&analysis, &pins, Room { tokens, characters: characters - pinned.len() });
        give(&(note + pinned))?;
        if has_brief {
            self.briefing().forget();
        }
        // Older clients do not write a hook's answer down.
        self.marker("given")
            .write(&(analysis.session.compactions.len(), pins.and(&Marked::of(&quoted))));
        Ok(())
    }

    pub fn at_prompt(
        &self,
        can_write: bool,
        give: impl FnOnce(&Masked) -> Result<()>,
    ) -> Result<()> {
        // Where nothing can be written, no compaction could be announced.
        self.once_summarised(if can_write { LOOK_AT_PROMPT } else { u64::MAX }, None, give)?;
        self.marker("expected").remove();
        Ok(())
    }

    pub fn at_tool_result(
        &self,
        tool: &str,
        give: impl FnOnce(&Masked) -> Result<()>,
    ) -> Result<()> {
        self.once_summarised(LOOK_AT_RESULT, Some(tool), give)
    }

    /// Gives what neither the summary nor the first step has, once for each compaction,
    /// and once more if the brief comes later than that.
    fn once_summarised(
        &self,
        reach: u64,
        tool: Option<&str>,
        give: impl FnOnce(&Masked) -> Result<()>,
    ) -> Result<()> {
        let expected = self.marker("expected");
        let announced = expected.read::<u64>();
        let reach = announced
            .map_or(reach, |from| reach.saturating_add(self.length().saturating_sub(from)));
        let (offset, progress) =
            (fresh_compaction(self.transcript, reach)?, self.briefing().progress());
        let has_news =
            matches!(progress, Some(Progress::Ready | Progress::Failed { is_told: false, .. }));
        // A task can go on until the brief comes, but the answer to a new message should not.
        let waits = tool.is_some() && matches!(progress, Some(Progress::Pending(_)));
        if waits || offset.is_none() && !has_news {
            return Ok(());
        }
        // Without a marker nothing comes twice either, once the client has written the answer down.
        let done = offset.map(|offset| self.marker(&offset.to_string()));
        let _turn = self.marker("turn").open().inspect(|file| _ = file.lock());
        let is_late = self.briefing().progress() == Some(Progress::Ready);
        if !is_late && done.as_ref().is_none_or(|done| done.read::<bool>().is_some()) {
            return give(&Masked::default());
        }
        let user = User::load(self.places);
        let analysis = Analysis::open(&self.transcript.into(), &user)?;
        if tool.is_some_and(|tool| is_too_early(&analysis, tool)) {
            return Ok(());
        }
        let given = self.marker("given").read::<(usize, Marked)>();
        let given = given.filter(|(earlier, _)| earlier + 1 == analysis.session.compactions.len());
        let (earlier, given) = given
            .unwrap_or((analysis.session.compactions.len().saturating_sub(1), Marked::default()));
        let (note, quoted) = what_is_lacking(&analysis, &given, room(&user));
        give(&note)?;
        // Only now, so that a hook that was killed is made up for.
        done.iter().for_each(|done| done.write(&true));
        self.marker("given").write(&(earlier, given.and(&Marked::of(&quoted))));
        if is_late {
            self.briefing().forget();
        }
        expected.remove();
        Ok(())
    }

    /// The pins, and as many of them as fit as a list.
    fn pins(&self, user: &User, analysis: Option<&Analysis>) -> (Marked, Masked) {
        let pins = user.marks.pins_around(self.folder);
        if pins.is_empty() {
            return Default::default();
        }
        let mask = analysis.map_or_else(Arc::<Mask>::default, Analysis::mask).after_reading(&pins);
        let mut text = Masked::fixed(
            "\nThe user has pinned these statements from earlier in this project. They still hold:\n",
        );
        let mut left_out = 0;
        for pin in &pins {
            let line = mask
                .hide_known(pin)
                .shaped(|pin| format!("- {}\n", first_words(pin, LONGEST_PINS)));
            match text.len() + line.len() <= LONGEST_PINS - 40 {
                true => text = text + line,
                false => left_out += 1,
            }
        }
        let closing =
            (left_out > 0).then(|| mask.hide_known(&format!("({left_out} more did not fit.)\n")));
        (Marked::of(&pins), text + closing.unwrap_or_default())
    }

    fn briefing(&self) -> Briefing {
        Briefing::of(self.places, self.transcript)
    }

    fn marker(&self, what: &str) -> Marker {
        Marker::of(self.places, self.transcript, what)
    }

    fn length(&self) -> u64 {
        self.transcript.metadata().map_or(0, |about| about.len())
    }
}

fn room(user: &User) -> Room {
    Room { tokens: user.settings.hook_budget.unwrap_or(USUAL_BUDGET), characters: LONGEST }
}

/// The summary is not written yet, or the result may be a subagent's: older clients do not say.
fn is_too_early(analysis: &Analysis, tool: &str) -> bool {
    let session = &analysis.session;
    let is_waiting = session
        .items
        .last()
        .is_some_and(|last| (last.category, last.origin) == (Category::Subagent, Origin::Call));
    session.compactions.last().is_none_or(|last| last.summary.is_none())
        || is_waiting && !analysis.agent.habits().spawning_tools.contains(&tool)
}
