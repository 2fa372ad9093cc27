//! What the model is asked: the instructions, and a record of the session as quoted data.

use serde::Serialize;
use ts_rs::TS;

use super::record::{Entry, Weight, after, before, earlier, followed, said_earlier};
use crate::review_store::Topic;
use crate::{Analysis, Masked, Result, first_words, models};

pub(super) const REVIEW: &str = include_str!("review.txt");
pub(super) const BRIEF: &str = include_str!("brief.txt");
const CLOSING: &str = "\nThe record ends here. Give the JSON object now.\n";
const CUT: &str = "\n[… the oldest messages are left out …]\n";
/// In characters.
const LONGEST: usize = 280_000;
/// The most characters of one entry of each `Weight`. The first row with which all fits is used.
const CAPS: [[usize; 6]; 6] = [
    [80_000, 40_000, 2_500, 6_000, 600, 110],
    [80_000, 40_000, 1_500, 2_000, 300, 70],
    [60_000, 20_000, 900, 800, 150, 0],
    [60_000, 8_000, 600, 300, 0, 0],
    [40_000, 2_000, 400, 0, 0, 0],
    [20_000, 500, 300, 0, 0, 0],
];
/// About what a model writes for an answer, thinking included.
const ANSWER_TOKENS: f64 = 4000.0;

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
    pub fn about(analysis: &Analysis, topic: Topic) -> Result<Self> {
        analysis.check(topic)?;
        let session = &analysis.session;
        let (instructions, mut sections) = match topic {
            Topic::Rules(()) => {
                let (text, shortened) = super::project::question(analysis)?;
                return Ok(Self {
                    text: harmless(&(text + Masked::fixed(CLOSING))),
                    shortened,
                    lacks_start: false,
                });
            }
            Topic::Review(index) => (
                REVIEW,
                vec![
                    (
                        "\n# EARLIER: the user's messages from before the last compaction, for consequences only\n",
                        said_earlier(session, index),
                    ),
                    ("\n# BEFORE\n", before(session, index)),
                    ("\n# AFTER\n", after(analysis, index)),
                    ("\n# FOLLOWED\n", followed(session, index)),
                ],
            ),
            Topic::Brief(index) => (
                BRIEF,
                vec![
                    (
                        "\n# EARLIER, and in the summary below only in part\n",
                        earlier(analysis, index),
                    ),
                    ("\n# THE CONVERSATION\n", before(session, index)),
                ],
            ),
        };
        sections.retain(|(name, entries)| !entries.is_empty() || !name.contains("EARLIER"));
        // Masked before they are ever cut: half a key no longer looks like one.
        let texts: Vec<&String> =
            sections.iter().flat_map(|(_, entries)| entries).map(|entry| &entry.text).collect();
        let mask = analysis.mask().after_reading(&texts);
        let masked = |Entry { weight, heading, text }: Entry<String>| Entry {
            weight,
            heading,
            text: mask.hide_known(&text),
        };
        let sections: Vec<(&str, Vec<_>)> = sections
            .into_iter()
            .map(|(name, all)| (name, all.into_iter().map(masked).collect()))
            .collect();
        // Of each section, `halved` times the older half goes. The summary and the last brief stay.
        let write = |caps: &[usize; 6], halved: u32| {
            let section = |(name, entries): &(&'static str, Vec<Entry<Masked>>)| {
                let first = entries.len() - (entries.len() >> halved);
                let is_shown = |(at, entry): &(usize, &Entry<Masked>)| {
                    *at >= first || matches!(entry.weight, Weight::Summary)
                };
                let shown = entries
                    .iter()
                    .enumerate()
                    .filter(is_shown)
                    .map(|(_, entry)| entry.text.shaped(|_| entry.quoted(caps)));
                Masked::fixed(name)
                    + Masked::fixed(if first > 0 { CUT } else { "" })
                    + shown.collect()
            };
            Masked::fixed(instructions)
                + sections.iter().map(section).collect()
                + Masked::fixed(CLOSING)
        };
        let tries = CAPS
            .iter()
            .map(|caps| write(caps, 0))
            .chain((1..20).map(|halved| write(&CAPS[CAPS.len() - 1], halved)));
        let fitting = tries.enumerate().find(|(_, text)| text.chars().count() <= LONGEST);
        let (tried, text) =
            fitting.unwrap_or_else(|| (CAPS.len(), write(&[2000, 0, 0, 0, 0, 0], 0)));
        Ok(Self { text: harmless(&text), shortened: tried > 0, lacks_start: tried >= CAPS.len() })
    }

    /// With no model named, the client will probably use the session's.
    pub fn estimate(&self, analysis: &Analysis, model: Option<&str>) -> Estimate {
        let model = models::by_alias(model.or(analysis.model()).unwrap_or("opus"));
        let tokens = models::Tokenizer::of(model).estimate(&self.text);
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

/// Clients replace `@path` with that file's content.
fn harmless(text: &Masked) -> Masked {
    text.shaped(|text| text.replace('@', "＠"))
}

impl Entry<Masked> {
    /// No line of the text can pass for a heading, or for the instructions.
    fn quoted(&self, caps: &[usize; 6]) -> String {
        let (cap, length) = (caps[self.weight as usize], self.text.chars().count());
        let text = match self.weight {
            _ if cap == 0 || length == 0 => return String::new(),
            Weight::Call => {
                return format!("[{}] > {}\n", self.heading, first_words(&self.text, cap));
            }
            _ if length <= cap => self.text.to_string(),
            Weight::Summary | Weight::User | Weight::Aside | Weight::Assistant | Weight::Later => {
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
