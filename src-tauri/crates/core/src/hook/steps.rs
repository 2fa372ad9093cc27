//! What the hook says at each step of a compaction.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::StartBrief;
use super::briefing::{Briefing, Progress};
use super::markers::Marker;
use crate::agents::Agent;
use crate::agents::hooking::Moment;
use crate::log::Logged;
use crate::marks::Marked;
use crate::mask::Mask;
use crate::notes::{Room, at_once, for_summary, handover, what_is_lacking};
use crate::store::write_atomically;
use crate::transcript::{Category, NOTE_TAG, Origin, SessionKey};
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
/// How long a call waits for a client that writes its summary late, and for how long calls do so.
const WAIT_FOR_SUMMARY: Duration = Duration::from_millis(2500);
const LONGEST_COMPACTION: Duration = Duration::from_secs(180);

pub(super) struct Steps<'a> {
    pub places: &'a Places,
    pub agent: &'a dyn Agent,
    pub session: &'a SessionKey,
    /// The client's working folder, for its pins.
    pub folder: &'a str,
    pub start_brief: StartBrief<'a>,
}

impl Steps<'_> {
    /// The request for a good summary goes out even if the transcript cannot be read.
    pub fn before_summary(&self, give: impl FnOnce(&Masked) -> Result<()>) -> Result<()> {
        self.marker("expected").write(&self.length());
        self.marker("given").remove();
        self.marker("holds").remove();
        self.briefing().forget();
        let (user, analysis) = self.open();
        let (pins, pinned) = self.pins(&user, analysis.as_ref());
        let request = Masked::fixed(STEERING) + pinned;
        let Some(analysis) = analysis else { return give(&request) };
        self.ask_for_brief(&user, analysis.session.compactions.len());
        self.save_handover(&analysis);
        let quoted = for_summary(&analysis, &pins, FOR_SUMMARY.min(LONGEST - request.len()));
        let lead = "\nThese words are from the conversation, and the quoted messages are the user's. Some may no longer apply, so judge each by the conversation.\n";
        give(&(request + Masked::fixed(if quoted.is_empty() { "" } else { lead }) + quoted))
    }

    fn ask_for_brief(&self, user: &User, index: usize) {
        if user.settings.review.briefs {
            self.briefing().begin();
            if let Err(error) = (self.start_brief)(self.session, index) {
                self.briefing().end(Some(error.to_string()));
            }
        }
    }

    fn open(&self) -> (Arc<User>, Option<Analysis>) {
        let user = User::load(self.places);
        let analysis = Analysis::open(self.session, &user).or_log("reading the hook's transcript");
        (user, analysis)
    }

    fn save_handover(&self, analysis: &Analysis) {
        let session = &analysis.session;
        let is_plain = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
        let id: String = session.info.id.chars().filter(is_plain).take(100).collect();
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
        let (note, quoted) = at_once(&analysis, &pins, room_beside(&analysis, &pinned));
        give(&(note + pinned))?;
        if user.settings.pause {
            self.marker("holds").write(&super::vetoes::all_holds(&analysis));
        }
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
        let (offset, has_news) = (self.look_back(reach)?, self.briefing().has_news());
        // A task can go on until the brief comes, but the answer to a new message should not.
        let waits = tool.is_some() && self.briefing().is_pending();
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
        let analysis = Analysis::open(self.session, &user)?;
        if tool.is_some_and(|tool| is_too_early(&analysis, tool)) {
            return Ok(());
        }
        let given = self.marker("given").read::<(usize, Marked)>();
        let given = given.filter(|(earlier, _)| earlier + 1 == analysis.session.compactions.len());
        let (earlier, given) = given
            .unwrap_or((analysis.session.compactions.len().saturating_sub(1), Marked::default()));
        let (note, quoted) = what_is_lacking(&analysis, &given, room_beside(&analysis, ""));
        give(&note)?;
        if user.settings.pause {
            // The pause has no time to read a long session.
            self.marker("holds").write(&super::vetoes::lost_holds(&analysis));
        }
        // Only now, so that a hook that was killed is made up for.
        done.iter().for_each(|done| done.write(&true));
        self.marker("given").write(&(earlier, given.and(&Marked::of(&quoted))));
        if is_late {
            self.briefing().forget();
        }
        expected.remove();
        Ok(())
    }

    /// The offset of the last compaction within `reach`, or since one was announced.
    fn look_back(&self, reach: u64) -> Result<Option<u64>> {
        let since = self
            .marker("expected")
            .read::<u64>()
            .map_or(0, |from| self.length().saturating_sub(from));
        self.agent.unannounced_compaction(&self.session.path, reach.saturating_add(since))
    }

    /// The marker of a compaction that no event announced, if the hook has not dealt with it.
    fn unseen_compaction(&self) -> Result<Option<Marker>> {
        let is_due = self.agent.hook_habits().writes_late
            && self.marker("expected").age().is_some_and(|age| age < LONGEST_COMPACTION);
        let start = Instant::now();
        loop {
            let done =
                self.look_back(LOOK_AT_RESULT)?.map(|offset| self.marker(&offset.to_string()));
            let unseen = done.filter(|done| done.read::<bool>().is_none());
            if unseen.is_some() || !is_due || start.elapsed() > WAIT_FOR_SUMMARY {
                return Ok(unseen);
            }
            std::thread::sleep(WAIT_FOR_SUMMARY / 50);
        }
    }

    /// For an agent whose summary can be read before its next request: the pins and all that the
    /// window lacks, once for each compaction, and once more if the brief comes later than that.
    pub fn in_one_step(
        &self,
        moment: Moment,
        give: impl FnOnce(&Masked) -> Result<()>,
    ) -> Result<()> {
        let unseen = self.unseen_compaction()?;
        if moment != Moment::Summarised && unseen.is_none() && !self.briefing().has_news() {
            return give(&Masked::default());
        }
        let _turn = self.marker("turn").open().inspect(|file| _ = file.lock());
        let user = User::load(self.places);
        let analysis = Analysis::open(self.session, &user)?;
        let index = analysis.session.compactions.len().checked_sub(1);
        let is_over = moment == Moment::Summarised
            || unseen.is_some()
            || self.marker("expected").age().is_none();
        let Some(index) = index.filter(|_| is_over) else {
            unseen.iter().for_each(|done| done.write(&true));
            return give(&Masked::default());
        };
        if self.marker("met").read() != Some(index) {
            self.marker("met").write(&index);
            if self.marker("expected").age().is_none() {
                self.briefing().forget();
                self.ask_for_brief(&user, index);
            }
            self.briefing().wait();
        }
        let has_brief = self.briefing().progress() == Some(Progress::Ready);
        let given = self.marker("given").read::<(usize, Marked)>().filter(|(own, _)| *own == index);
        let wants_note = has_brief || given.is_none();
        let (given, pinned) = given.map_or_else(
            || self.pins(&user, Some(&analysis)),
            |(_, given)| (given, Masked::default()),
        );
        let (note, quoted) = match wants_note {
            true => what_is_lacking(&analysis, &given, room_beside(&analysis, &pinned)),
            false => Default::default(),
        };
        // By its tags the text is known again in the transcript.
        give(&match note.is_empty() && !pinned.is_empty() {
            true => pinned.shaped(|pins| format!("<{NOTE_TAG}>{pins}</{NOTE_TAG}>")),
            false => note + pinned,
        })?;
        if moment != Moment::OneRequest || !wants_note {
            unseen.iter().for_each(|done| done.write(&true));
            self.marker("given").write(&(index, given.and(&Marked::of(&quoted))));
            self.marker("expected").remove();
            has_brief.then(|| self.briefing().forget());
        }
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
        Briefing::of(self.places, self.session)
    }

    fn marker(&self, what: &str) -> Marker {
        Marker::of(self.places, self.session, what)
    }

    fn length(&self) -> u64 {
        self.session.path.metadata().map_or(0, |metadata| metadata.len())
    }
}

fn room_beside(analysis: &Analysis, pinned: &str) -> Room {
    let budget = analysis.user.settings.hook_budget.unwrap_or(USUAL_BUDGET);
    Room {
        tokens: budget.saturating_sub(analysis.tokenizer().estimate(pinned)),
        characters: LONGEST - pinned.len(),
    }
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
