//! What the reviewing model is asked: the instructions, and both sides of a compaction as quoted data.

use serde::Serialize;
use ts_rs::TS;

use crate::fates::{is_quotable, spoken, survivors};
use crate::mask::Mask;
use crate::transcript::{Category, Origin};
use crate::{Analysis, Masked, Result, first_words, models};

pub(super) const INSTRUCTIONS: &str = include_str!("instructions.txt");
const CLOSING: &str = "\nThe record ends here. Give the JSON object now.\n";
const CUT: &str = "\n[… the oldest messages are left out …]\n";
/// In characters.
const LONGEST: usize = 280_000;
/// The most characters of one entry of each `Weight`. The first row with which all fits is used.
const CAPS: [[usize; 4]; 6] = [
    [80_000, 40_000, 6_000, 110],
    [80_000, 40_000, 2_000, 70],
    [60_000, 20_000, 800, 0],
    [60_000, 8_000, 300, 0],
    [40_000, 2_000, 0, 0],
    [20_000, 500, 0, 0],
];
/// About what a model writes for an answer, thinking included.
const ANSWER_TOKENS: f64 = 4000.0;

#[derive(Clone, Copy)]
enum Weight {
    Summary,
    User,
    Assistant,
    Call,
}

struct Entry<Text> {
    weight: Weight,
    heading: String,
    text: Text,
}

pub struct Question {
    pub text: Masked,
    /// It was too long, so more than the middle of a very long entry is left out.
    pub shortened: bool,
    /// Even so, the oldest messages are left out.
    pub(super) lacks_start: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Estimate {
    pub tokens: u32,
    /// At API prices. None for a model with no known price.
    pub dollars: Option<f64>,
    /// The model whose price that is.
    pub model: String,
}

impl Question {
    /// `index` counts from 0.
    pub fn about(analysis: &Analysis, index: usize) -> Result<Self> {
        analysis.compaction(index)?;
        let (before, after) = (before(analysis, index), after(analysis, index));
        // Masked before they are ever cut: half a key no longer looks like one.
        let texts: Vec<&String> = before.iter().chain(&after).map(|entry| &entry.text).collect();
        let mask = analysis.mask().after_reading(&texts);
        let [before, after] = [before, after]
            .map(|side| side.into_iter().map(|entry| entry.masked(&mask)).collect::<Vec<_>>());
        let write = |caps: &[usize; 4], shown: &[Entry<Masked>]| {
            let cut = if shown.len() < before.len() { CUT } else { "" };
            let side = |entries: &[Entry<Masked>]| -> Masked {
                entries.iter().map(|entry| entry.text.shaped(|_| entry.quoted(caps))).collect()
            };
            let fixed = Masked::fixed;
            fixed(INSTRUCTIONS)
                + fixed("\n# BEFORE\n")
                + fixed(cut)
                + side(shown)
                + fixed("\n# AFTER\n")
                + side(&after)
                + fixed(CLOSING)
        };
        // After the tightest caps, the older half goes, again and again.
        let halves =
            std::iter::successors(Some(&before[..]), |rest| rest.get(rest.len() / 2 + 1..));
        let tries = CAPS
            .iter()
            .map(|caps| write(caps, &before))
            .chain(halves.map(|rest| write(&CAPS[CAPS.len() - 1], rest)));
        let fitting = tries.enumerate().find(|(_, text)| text.chars().count() <= LONGEST);
        let (tried, text) =
            fitting.unwrap_or_else(|| (CAPS.len() + 1, write(&[20_000, 0, 0, 0], &[])));
        // The client replaces `@path` with that file's content.
        Ok(Self {
            text: text.shaped(|text| text.replace('@', "＠")),
            shortened: tried > 0,
            lacks_start: tried > CAPS.len(),
        })
    }

    /// With no model named, the client will probably use the session's.
    pub fn estimate(&self, analysis: &Analysis, model: Option<&str>) -> Estimate {
        let own = analysis.model().filter(|own| own.contains("claude"));
        let model = models::by_alias(model.or(own).unwrap_or("opus"));
        let tokens = models::Tokenizer::of(&format!("claude-{model}")).estimate(&self.text);
        let chosen = analysis.user.settings.models.get(model).and_then(|chosen| chosen.price);
        let price = chosen.or(models::find(model).map(|known| known.price));
        // The client writes the question to the prompt cache.
        let dollars = price.map(|price| {
            (f64::from(tokens) * price.write_5m.max(price.input) + ANSWER_TOKENS * price.output)
                / 1e6
        });
        Estimate { tokens, dollars, model: model.into() }
    }
}

impl Entry<String> {
    fn new(weight: Weight, heading: String, text: &str) -> Self {
        Self { weight, heading, text: text.trim().into() }
    }

    fn masked(self, mask: &Mask) -> Entry<Masked> {
        Entry { weight: self.weight, heading: self.heading, text: mask.hide_known(&self.text) }
    }
}

impl Entry<Masked> {
    /// No line of the text can pass for a heading, or for the instructions.
    fn quoted(&self, caps: &[usize; 4]) -> String {
        let (cap, length) = (caps[self.weight as usize], self.text.chars().count());
        let text = match self.weight {
            _ if cap == 0 || length == 0 => return String::new(),
            Weight::Call => {
                return format!("[{}] > {}\n", self.heading, first_words(&self.text, cap));
            }
            _ if length <= cap => self.text.to_string(),
            _ => {
                let start: String = self.text.chars().take(cap * 2 / 3).collect();
                let end: String = self.text.chars().skip(length - cap / 3).collect();
                format!("{start}\n[… {} characters are left out …]\n{end}", length - cap)
            }
        };
        let lines = text.split(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}']);
        let lines: String = lines
            .filter(|line| !line.trim().is_empty())
            .flat_map(|line| ["> ", line, "\n"])
            .collect();
        format!("\n[{}]\n{lines}", self.heading)
    }
}

fn before(analysis: &Analysis, index: usize) -> Vec<Entry<String>> {
    let session = &analysis.session;
    let mut items = session.items_in(&session.compactions[index].before);
    items.sort_unstable();
    let entry = |at: usize| {
        let item = &session.items[at];
        let (weight, who) = match (item.category, item.origin) {
            (Category::User, Origin::Queued) => {
                (Weight::User, "USER, typed while the assistant worked")
            }
            (Category::User, Origin::Answer) => {
                (Weight::User, "USER, answering the assistant's questions")
            }
            (Category::User, Origin::Rejection) => (Weight::User, "USER, refusing a tool call"),
            (Category::User, _) => (Weight::User, "USER"),
            (Category::Summary, _) => (Weight::User, "assistant, an earlier summary"),
            (Category::Plan, _) if is_quotable(session, at) => {
                (Weight::User, "assistant, a plan or task list")
            }
            _ if is_quotable(session, at) => (Weight::Assistant, "assistant"),
            (_, Origin::Call) => {
                let call =
                    format!("{} {}", item.tool.as_deref().unwrap_or_default(), session.label(at));
                return Some(Entry::new(Weight::Call, "tool call".into(), &call));
            }
            _ => return None,
        };
        Some(Entry::new(weight, format!("line {}: {who}", item.line), &spoken(session, at)))
    };
    items.into_iter().filter_map(entry).collect()
}

fn after(analysis: &Analysis, index: usize) -> Vec<Entry<String>> {
    let (session, window) = (&analysis.session, survivors(analysis, index));
    let entries = window.holders.iter().filter_map(|holder| {
        let item = holder.index.map(|at| &session.items[at]);
        let named = || format!("{}\n{}", holder.label, holder.text);
        let (weight, heading, text) = match item.map(|item| (item.category, item.origin)) {
            Some((Category::Summary, _)) if holder.text.is_empty() => (
                Weight::Summary,
                "the summary",
                "(It is encrypted. Assume that it keeps what a good summary would.)".into(),
            ),
            Some((Category::Summary, _)) => (Weight::Summary, "the summary", holder.text.clone()),
            Some((Category::User, _)) => {
                (Weight::User, "a message of the user's, kept", holder.text.clone())
            }
            Some((Category::Reply, _)) => (Weight::Assistant, "a reply, kept", holder.text.clone()),
            Some((Category::Plan, _)) => (Weight::User, "a plan or task list", holder.text.clone()),
            None | Some((Category::Memory, _)) => {
                (Weight::Assistant, "an instruction file", named())
            }
            Some((_, Origin::Pointer)) => {
                (Weight::Call, "a file, by name only", holder.label.clone())
            }
            Some((Category::Skill, _) | (_, Origin::PutBack | Origin::Result)) => {
                (Weight::Call, "a file or output that it has, not shown here", holder.label.clone())
            }
            _ => return None,
        };
        Some(Entry::new(weight, heading.into(), &text))
    });
    entries.collect()
}
