//! A brief: what still applied at one point of a conversation, as a model picked it and as the
//! transcript bears it out.

use serde::Serialize;
use ts_rs::TS;

use super::claims::{Located, locate_among};
use crate::Analysis;
use crate::review_store::{Claim, Source, StoredBrief};
use crate::transcript::{Category, ItemIndex, Millis};
use crate::turns::{Changes, LaterWords, dismissed, messages};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Brief {
    pub time: Millis,
    pub source: Source,
    pub model: Option<String>,
    /// In the model's order, which has the most important first.
    pub entries: Vec<Applies>,
    pub thrown_out: usize,
    /// The last message that the model saw.
    pub until: ItemIndex,
    /// How many messages of the user's came after that.
    pub said_since: usize,
    /// Nothing at all was said after it, so there is nothing new to ask.
    pub is_current: bool,
    #[serde(skip)]
    pub(crate) subject: String,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Applies {
    pub index: ItemIndex,
    pub line: u32,
    /// The whole sentences, as the transcript has them.
    pub text: String,
    pub kind: Matter,
    pub by_user: bool,
    /// What the user said later that may change it.
    pub later: Vec<LaterWords>,
    pub dismissed: bool,
    pub pinned: bool,
    /// Its places in its message, if that is the user's.
    #[serde(skip)]
    pub(crate) parts: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Matter {
    Rule,
    Task,
    Decision,
    Rejected,
    Finding,
    Fact,
}

impl Matter {
    /// What the assistant said is never a rule.
    fn of(claim: &Claim, by_user: bool) -> Self {
        match &*claim.kind {
            "rule" if by_user => Self::Rule,
            "task" => Self::Task,
            "rejected" => Self::Rejected,
            "finding" => Self::Finding,
            "fact" => Self::Fact,
            _ => Self::Decision,
        }
    }
}

impl Brief {
    /// The last one made before compaction `index`, or for the number of compactions by now.
    /// One on a branch that the user rewound does not count.
    pub fn latest(analysis: &Analysis, index: usize) -> Option<Self> {
        Self::before(analysis, index, ItemIndex::MAX)
    }

    /// The last one that saw only what came before the item `end`.
    pub(crate) fn before(analysis: &Analysis, index: usize, end: ItemIndex) -> Option<Self> {
        let (session, stored) = (&analysis.session, &analysis.reviews().ok()?.briefs);
        let mut history = if stored.is_empty() { return None } else { session.history(index) };
        let is_message = |at: &ItemIndex| {
            matches!(session.items[*at].category, Category::User | Category::Reply)
        };
        let (until, stored) =
            history.iter().copied().rev().filter(|at| *at < end).filter(is_message).find_map(
                |at| Some((at, stored.iter().rfind(|brief| brief.anchor.is(session, at))?)),
            )?;
        let since = &history[history.partition_point(|at| *at <= until)..];
        let said_since =
            since.iter().filter(|at| session.items[**at].category == Category::User).count();
        let is_current = !since.iter().any(is_message);
        // A plan or a task list may follow the last message.
        let seen = since.iter().copied().find(is_message).unwrap_or(ItemIndex::MAX);
        history.retain(|at| *at < seen);
        let entries = entries(analysis, stored, &history);
        Some(Self {
            time: stored.time,
            source: stored.source,
            model: stored.model.clone(),
            thrown_out: stored.thrown_out.saturating_add(stored.entries.len() - entries.len()),
            subject: stored.subject.clone(),
            entries,
            until,
            said_since,
            is_current,
        })
    }
}

fn entries(analysis: &Analysis, stored: &StoredBrief, history: &[ItemIndex]) -> Vec<Applies> {
    let session = &analysis.session;
    let (dismissed, pinned) =
        (dismissed(analysis), analysis.user.marks.pinned(&session.info.project));
    let entry = |claim: &Claim| {
        let (at, _) = locate_among(analysis, history.to_vec(), claim)?;
        let message = messages(analysis, [at.item]).pop();
        let parts: Vec<usize> = message.iter().flat_map(|message| at.parts(message)).collect();
        let Located { item, mut text, .. } = at;
        let by_user = session.items[item].category == Category::User;
        let (mut later, mut is_unticked) = (Vec::new(), false);
        if let Some(message) = message {
            // An answer means something only with its question.
            if let Some(question) = parts
                .first()
                .and_then(|at| message.question(*at))
                .filter(|question| !text.contains(question))
            {
                text = format!("{question} → {text}");
            }
            later.extend(
                parts.iter().flat_map(|at| Changes::of(analysis).words(analysis, &message, *at)),
            );
            later.retain(|one| !text.contains(&one.text));
            later.sort_by_key(|one| one.index);
            later.dedup();
            is_unticked =
                !parts.is_empty() && parts.iter().all(|at| dismissed.covers(&message.quote(*at)));
        }
        Some(Applies {
            index: item,
            line: session.items[item].line,
            kind: Matter::of(claim, by_user),
            dismissed: is_unticked || dismissed.covers(&text),
            pinned: pinned.covers(&text),
            by_user,
            later,
            parts,
            text,
        })
    };
    stored.entries.iter().filter_map(entry).collect()
}

terms!(Matter => "matter");
