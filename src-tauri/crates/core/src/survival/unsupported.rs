//! Words that a summary puts in the user's mouth. Only clear cases: a quotation or an approval
//! with next to nothing behind it.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use crate::Analysis;
use crate::language::{Cue, Cues, Language, letters, term_keys, terms};
use crate::text::{first_words, head};
use crate::transcript::{Category, Compaction, ItemIndex, Origin};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Unsupported {
    /// The summary's line.
    pub text: String,
    /// It is the client's own instruction to write the summary.
    pub from_client: bool,
}

static QUOTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""([^"\n]+)"|“([^”\n]+)”|«([^»\n]+)»|「([^」\n]+)」"#).expect("valid pattern")
});
static CLIENT_PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)text only|(?:no|not call any|not use any) tool|detailed summary of the conversation|<analysis>|(?:this|the) summary request").expect("valid pattern")
});

/// Everything that stood in the user's role before the compaction.
struct Said {
    /// Each message's letters and terms.
    messages: Vec<(String, FxHashSet<u64>)>,
    /// Each message's words in lower case, between spaces.
    words: String,
    languages: Vec<Language>,
    assented: bool,
}

impl Analysis {
    pub(super) fn unsupported(&self, compaction: &Compaction) -> Vec<Unsupported> {
        let session = &self.session;
        // Without the start of the conversation, anything may have been said there.
        let Some(summary) = compaction
            .summary
            .filter(|_| !session.about.starts_midway && compaction.before.base.is_some())
        else {
            return Vec::new();
        };
        let said = self.said_up_to(compaction, summary);
        let summary = session.content(summary).text;
        // The indentation of the heading over a list of the user's messages.
        let mut list: Option<usize> = None;
        let mut found = Vec::new();
        for line in summary.lines().filter(|line| !line.trim().is_empty()) {
            let body = line.trim_start_matches(|c: char| {
                c.is_whitespace() || c.is_ascii_digit() || "-*#.".contains(c)
            });
            let indent = line.len() - line.trim_start().len();
            let bullet = line.trim_start().starts_with("- ");
            list = list.filter(|heading| indent > *heading || bullet);
            let lead = body.split(['"', '“', '«', '「']).next().unwrap_or(body);
            let cues = Cues::of(lead);
            let credits = cues.has(Cue::User) && cues.has(Cue::Said);
            if credits && lead.len() == body.len() && body.len() < 40 {
                list = Some(indent);
                continue;
            }
            let disowned = ["harness", "system", "not a "].iter().any(|word| body.contains(word));
            let from_client = (credits || list.is_some())
                && !disowned
                && CLIENT_PROMPT.find(body).is_some_and(|words| !said.has(words.as_str()));
            let introduced = credits
                && lead
                    .rsplit(". ")
                    .next()
                    .is_some_and(|last| last.len() < 40 && Cues::of(last).has(Cue::User))
                || list.is_some() && lead.is_empty();
            let quote = QUOTE
                .captures(body)
                .and_then(|groups| groups.iter().skip(1).flatten().next())
                .filter(|_| introduced);
            let approval = cues.has(Cue::User)
                && cues.has(Cue::Approved)
                && !cues.has(Cue::Negation)
                && !said.assented;
            // Brackets stand for something that the summary only describes.
            let claim = quote
                .map(|quote| quote.as_str())
                .filter(|quote| !quote.contains('['))
                .or(approval.then_some(body));
            if from_client || claim.is_some_and(|claim| !said.supports(claim)) {
                found.push(Unsupported { text: first_words(body, 300), from_client });
            }
        }
        found
    }

    fn said_up_to(&self, compaction: &Compaction, summary: ItemIndex) -> Said {
        let session = &self.session;
        let counts = |at: &ItemIndex| {
            let item = &session.items[*at];
            let in_role = matches!(
                item.origin,
                Origin::UserCommand
                    | Origin::Notice
                    | Origin::Client
                    | Origin::OnDemand
                    | Origin::Hook
            );
            let unseen_start = item.category == Category::Summary && session.first_sent(*at) == 0;
            item.line < compaction.line
                && (item.category == Category::User || in_role || unseen_start)
                || *at > summary && *at < summary + 4 && item.origin == Origin::SlashCommand
        };
        let items: Vec<ItemIndex> = (0..session.items.len()).filter(counts).collect();
        let mut texts: Vec<String> = session
            .contents(&items)
            .into_iter()
            .map(|content| head(&content.text, 60_000).to_owned())
            .collect();
        texts.extend(session.queued_before(compaction.line));
        let typed = || {
            items
                .iter()
                .zip(&texts)
                .filter(|(at, _)| session.items[**at].category == Category::User)
                .map(|(_, text)| text)
        };
        let approves_plan = |item: &crate::transcript::Item| {
            item.category == Category::Plan
                && item.tool.as_deref().is_some_and(|tool| tool.contains("Plan"))
        };
        Said {
            messages: texts.iter().map(|text| (letters(text), term_keys(text).collect())).collect(),
            words: typed().map(|text| spaced(text)).collect(),
            languages: typed().map(|text| Language::of(text)).collect(),
            assented: typed().any(|text| Cues::of(head(text, 200)).opens_with(Cue::Assent))
                || session.items[..summary].iter().any(approves_plan),
        }
    }
}

fn spaced(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
}

impl Said {
    fn has(&self, text: &str) -> bool {
        let wanted = letters(text);
        self.messages.iter().any(|(letters, _)| letters.contains(&wanted))
    }

    fn supports(&self, claim: &str) -> bool {
        // Into another language, a summary may have translated it.
        let language = Language::of(claim);
        if self.languages.iter().filter(|own| !own.is_like(language)).count() * 4
            > self.languages.len()
        {
            return true;
        }
        if claim.is_ascii() && claim.len() < 8 {
            return self.words.contains(&spaced(claim));
        }
        let terms = terms(claim);
        let shares = |(_, keys): &(String, FxHashSet<u64>)| {
            terms.iter().filter(|term| keys.contains(&term.key)).count() * 5 > terms.len() * 3
        };
        self.has(claim) || self.messages.iter().any(shares)
    }
}
