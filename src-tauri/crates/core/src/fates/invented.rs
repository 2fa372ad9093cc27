//! Words that a summary puts in the user's mouth. Only clear cases: a quotation or an approval
//! with next to nothing behind it.

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use regex::Regex;
use rustc_hash::FxHashSet;

use super::approval::is_borne_out;
use crate::Analysis;
use crate::analysis::Key;
use crate::language::{Cue, Cues, Language, flat, sentences};
use crate::text::head;
use crate::transcript::{Category, Compaction, ItemIndex, Origin, Session, Trigger};
use crate::turns::bans::named;
use crate::turns::{Ending, State};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Invented {
    /// The summary's line, without its marker.
    pub line: String,
    /// What of it the user never said.
    pub words: String,
}

/// All that stood in the user's role before a summary, whoever wrote it. Most of its bulk is
/// notices, which are read only for words that the user's own messages do not have.
struct BeforeSummary<'a> {
    analysis: &'a Analysis,
    /// Their messages, answers and plans.
    own: Vec<Arc<UserRoleText>>,
    others: Vec<ItemIndex>,
}

struct UserRoleText {
    flat: String,
    language: Option<Language>,
}

static QUOTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""([^"\n]+)"|“([^”\n]+)”|«([^»\n]+)»|「([^」\n]+)」"#).expect("valid pattern")
});
/// A summary often lists the client's own words, such as its request for it, as the user's message. That does no harm.
static SUMMARY_REQUEST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)summary of the conversation|<analysis>|summary request|^Tool loaded")
        .expect("valid pattern")
});

/// The summary itself says that the words were not the user's.
static DISOWNING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)harness|system[- ](?:message|reminder|notification|notice|prompt|generated|injected)|not a (?:user|real|human|genuine)").expect("valid pattern")
});

pub(super) fn find(analysis: &Analysis, index: usize) -> Vec<Invented> {
    let (session, compaction) = (&analysis.session, &analysis.session.compactions[index]);
    let Some(item) = whole_summary(session, compaction) else { return Vec::new() };
    let summary = session.words(item).text;
    let said = std::cell::LazyCell::new(|| BeforeSummary::before(analysis, compaction.line, item));
    // The indentation of the heading over a list of the user's messages.
    let mut list: Option<usize> = None;
    let (mut found, mut last_quote) = (Vec::new(), String::new());
    for line in summary.lines().filter(|line| !line.trim().is_empty()) {
        let body = without_marker(line);
        let indent = line.len() - line.trim_start().len();
        list = list.filter(|heading| indent > *heading || line.trim_start().starts_with("- "));
        let lead = body.split(['"', '“', '«', '「']).next().unwrap_or(body);
        let cues = Cues::of(lead);
        let credits = cues.has(Cue::User) && cues.has(Cue::Said);
        if credits && lead.len() == body.len() && body.len() < 40 && !body.ends_with(['.', '。']) {
            list = Some(indent);
            continue;
        }
        let disowned = DISOWNING.is_match(lead);
        let names_user = |last: &str| last.len() < 40 && Cues::of(last).has(Cue::User);
        let introduced = credits && lead.rsplit(". ").next().is_some_and(names_user)
            || list.is_some() && lead.is_empty();
        let quote =
            introduced.then(|| QUOTE.captures(body)?.iter().skip(1).flatten().next()).flatten();
        // Brackets stand for something that the summary only describes.
        let Some(claim) =
            quote.map(|quote| quote.as_str()).filter(|quote| !quote.contains('[') && !disowned)
        else {
            let approvals = sentences(body)
                .into_iter()
                .map(|one| &body[one.range])
                .filter(|words| !disowned && is_approval(words));
            let mut baseless =
                approvals.filter(|words| !is_borne_out(analysis, compaction.line, words));
            found.extend(
                baseless
                    .next()
                    .map(|words| Invented { line: body.to_owned(), words: words.to_owned() }),
            );
            continue;
        };
        // A summary may join several messages, or add to one. A question orders nothing.
        let baseless: Vec<&str> = (sentences(claim)
            .into_iter()
            .map(|sentence| &claim[sentence.range]))
        .filter(|words| {
            !words.ends_with('?') && !SUMMARY_REQUEST.is_match(words) && !said.bears_out(words)
        })
        .collect();
        last_quote = claim.to_owned();
        if !baseless.is_empty()
            && (baseless.concat().len() * 4 > claim.len() || !said.bears_out(claim))
        {
            found.push(Invented { line: body.to_owned(), words: baseless.join(" ") });
        }
    }
    if lacks_last_prompt(analysis, index) {
        found.retain(|one| !last_quote.contains(&one.words));
    }
    found
}

/// Whether a prompt set the compaction off, and the client did not write it down. It is then the
/// last one that the summary quotes.
fn lacks_last_prompt(analysis: &Analysis, index: usize) -> bool {
    let (session, start) = (&analysis.session, analysis.session.items_after(index).start);
    let is_moving = |at: &ItemIndex| {
        let item = &session.items[*at];
        matches!(item.category, Category::User | Category::Reply)
            || matches!(item.origin, Origin::Notice | Origin::Call)
    };
    let asked = (0..start).rfind(|at| session.items[*at].category == Category::User);
    let [last, next] = [(0..start).rfind(is_moving), session.items_after(index).find(is_moving)]
        .map(|at| at.map(|at| session.items[at].category));
    session.compactions[index].trigger == Trigger::Auto
        && asked.is_some_and(|at| Ending::of(session, at, start).state == State::Answered)
        && last == Some(Category::Reply)
        && next != Some(Category::User)
}

/// The user is the one who approves. "Confirmed" is mostly said of a fact, so it counts only for an action to come.
fn is_approval(sentence: &str) -> bool {
    let by_user = |cue: Cue| {
        cue.split(sentence).filter(|(before, _)| {
            before.split_whitespace().rev().take(3).any(|word| Cues::of(word).has(Cue::User))
        })
    };
    let is_to_come = |(_, rest): (String, String)| {
        !named(&rest).is_empty()
            && (!rest.is_ascii()
                || [" should ", " to ", " can "].iter().any(|word| rest.contains(word)))
    };
    !Cues::of(sentence).has(Cue::Denial)
        && (by_user(Cue::Approved).is_some() || by_user(Cue::Confirmed).is_some_and(is_to_come))
}

/// None where a part of the conversation is not in the file: anything may have been said there.
fn whole_summary(session: &Session, compaction: &Compaction) -> Option<ItemIndex> {
    let is_whole = !session.info.starts_midway
        && session.info.unheard_from.is_none_or(|line| line > compaction.line)
        && compaction.before.base.is_some()
        && !session.problems.iter().any(|problem| !problem.quiet && problem.line < compaction.line);
    compaction.summary.filter(|_| is_whole)
}

pub(super) fn without_marker(line: &str) -> &str {
    line.trim_end()
        .trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit() || "-*#.".contains(c))
}

pub(super) fn was_never_said(analysis: &Analysis, index: usize, words: &str) -> bool {
    let compaction = &analysis.session.compactions[index];
    whole_summary(&analysis.session, compaction).is_some_and(|summary| {
        !BeforeSummary::before(analysis, compaction.line, summary).quotes(&flat(words))
    })
}

impl<'a> BeforeSummary<'a> {
    fn before(analysis: &'a Analysis, boundary: u32, summary: ItemIndex) -> Self {
        let session = &analysis.session;
        let is_automatic = session
            .compactions
            .iter()
            .any(|one| one.line == boundary && one.trigger == Trigger::Auto);
        let counts = |at: &ItemIndex| {
            let item = &session.items[*at];
            let in_role = matches!(
                item.origin,
                Origin::UserCommand
                    | Origin::Notice
                    | Origin::Client
                    | Origin::OnDemand
                    | Origin::Hook
                    | Origin::Note
            );
            let approves_plan = item.category == Category::Plan && item.origin == Origin::Result;
            // A server can ask the user too.
            let is_answer = item.origin == Origin::Result
                && item.tool.as_deref().is_some_and(|tool| tool.contains("AskUser"));
            let unseen_start = item.category == Category::Summary && session.first_sent(*at) == 0;
            // The prompt that set it off may be written after it.
            let asks_for_it = *at > summary
                && (item.origin == Origin::UserCommand
                    || item.category == Category::User
                        && session.first_sent(*at) == session.first_sent(summary)
                        && is_automatic);
            asks_for_it
                || item.line < boundary
                    && (item.category == Category::User
                        || in_role
                        || approves_plan
                        || is_answer
                        || unseen_start)
        };
        let is_own =
            |at: &ItemIndex| matches!(session.items[*at].category, Category::User | Category::Plan);
        let (own, others): (Vec<_>, _) =
            (0..session.items.len().min(summary + 4)).filter(counts).partition(is_own);
        let mut own: Vec<_> =
            own.into_par_iter().map(|at| UserRoleText::of(analysis, at)).collect();
        own.extend(session.queued_before(boundary).map(|text| {
            Arc::new(UserRoleText { flat: format!(" {}", flat(&text)), language: None })
        }));
        Self { analysis, own, others }
    }

    fn any(&self, test: impl Fn(&UserRoleText) -> bool + Sync) -> bool {
        self.own.iter().rev().any(|text| test(text))
            || self.others.par_iter().rev().any(|at| test(&UserRoleText::of(self.analysis, *at)))
    }

    fn quotes(&self, words: &str) -> bool {
        self.any(quoting(words))
    }

    fn bears_out(&self, claim: &str) -> bool {
        // Into English, a summary may have translated it.
        let languages = || self.own.iter().filter_map(|text| text.language);
        let foreign = languages().filter(|own| *own != Language::English).count();
        if Language::of(claim) == Language::English && foreign * 4 > languages().count() {
            return true;
        }
        let words = flat(claim);
        let (is_quoted, wanted) = (quoting(&words), units(&words));
        self.own.iter().any(|text| is_quoted(text))
            || self.any(|text| is_quoted(text) || text.has_most_of(&wanted))
    }
}

fn quoting(words: &str) -> impl Fn(&UserRoleText) -> bool + Sync + use<> {
    let finder = memchr::memmem::Finder::new(&format!(" {}", words.trim_end())).into_owned();
    move |text| finder.find(text.flat.as_bytes()).is_some()
}

impl UserRoleText {
    fn of(analysis: &Analysis, at: ItemIndex) -> Arc<Self> {
        analysis.cached(Key::UserRoleText(at), || {
            let (item, text) = (&analysis.session.items[at], analysis.session.content(at).text);
            let (text, is_users) =
                (head(&text, crate::transcript::MOST_READ), item.category == Category::User);
            Self {
                flat: format!(" {}", flat(text)),
                language: is_users.then(|| Language::of(text)),
            }
        })
    }

    /// A summary mends typing mistakes, and leaves words out.
    fn has_most_of(&self, wanted: &FxHashSet<&str>) -> bool {
        let theirs = units(&self.flat);
        let is_there = |word: &&&str| {
            let slips = if word.is_ascii() { word.len().div_ceil(6) } else { 0 };
            theirs.contains(**word)
                || word.len() > 2
                    && theirs.len() < 400
                    && theirs.iter().any(|other| {
                        other.len().abs_diff(word.len()) <= slips
                            && strsim::osa_distance(word, other) <= slips
                    })
        };
        wanted.iter().filter(is_there).count() * 10 >= wanted.len() * 7
    }
}

fn units(flat: &str) -> FxHashSet<&str> {
    flat.split_whitespace().collect()
}
