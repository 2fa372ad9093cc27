//! Faults in the project's memory files.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Advice, AdviceKind, Adviser, Pointer, Target, Urgency};
use crate::language::{Cue, Cues, Form, Term, letters, sentences, terms};
use crate::memory::{FileKind, Loads, MemoryFile};
use crate::{Text, facts, first_words};

const ADVISED_LINES: usize = 200;
/// A line with fewer letters is too plain to count as a repeat.
const TELLING_LETTERS: usize = 25;

fn pointer(file: &MemoryFile, what: &str) -> Pointer {
    pointer_with(file, first_words(what, 140).into())
}

fn pointer_with(file: &MemoryFile, what: Text) -> Pointer {
    let label = Text::join([(&file.label).into(), what], ": ");
    Pointer { label, line: None, target: Target::File(file.path.clone()) }
}

fn list(evidence: &[Pointer]) -> Text {
    Text::join(evidence.iter().take(20).map(|pointer| Text::fixed("\n- ") + &pointer.label), "")
}

impl Adviser<'_> {
    pub(super) fn memory(&mut self) {
        let all = std::mem::take(&mut self.memory.files);
        let loading: Vec<&MemoryFile> = all
            .iter()
            .filter(|file| file.is_instructions() && file.loads != Loads::Never)
            .collect();
        let at_start: Vec<&MemoryFile> =
            loading.iter().copied().filter(|file| file.loads == Loads::Start).collect();
        at_start.iter().for_each(|file| self.length(file));
        self.repeats(&at_start);
        self.missing_paths(&loading);
        self.idle_globs(&loading);
        self.compact_instructions(&at_start);
        self.memory.files = all;
    }

    fn length(&mut self, file: &MemoryFile) {
        let (name, lines) = (&file.label, file.text.lines().count());
        if let Some(cut) = file.source.cut {
            let rest = &file.source.raw[cut..];
            self.report(Advice {
                kind: AdviceKind::MemoryCut,
                urgency: Urgency::High,
                title: facts::advice_memory_cut(name),
                detail: facts::advice_memory_cut_detail(rest.trim().lines().count()),
                tokens: Some(self.analysis.tokenizer().estimate(rest)),
                remedy: facts::advice_memory_cut_remedy(&file.path),
                evidence: vec![pointer(file, rest)],
                dollars: None,
                more: 0,
            });
        } else if lines > ADVISED_LINES {
            let largest = file
                .sections
                .iter()
                .filter(|(title, size)| !title.is_empty() && *size > file.tokens / 2);
            let largest = largest.map(|(title, size)| {
                pointer_with(
                    file,
                    facts::advice_large_section(
                        title,
                        u64::from(*size) * 100 / u64::from(file.tokens),
                    ),
                )
            });
            self.report(Advice {
                kind: AdviceKind::LongMemory,
                urgency: Urgency::Medium,
                title: facts::advice_long_memory(name, lines),
                detail: facts::advice_long_memory_detail(),
                tokens: Some(file.tokens),
                remedy: match self.habits.memory.rules_folder {
                    Some(folder) => facts::advice_long_memory_remedy_rules(name, folder),
                    None => facts::advice_long_memory_remedy(name),
                },
                evidence: largest.chain([pointer(file, "")]).take(1).collect(),
                dollars: None,
                more: 0,
            });
        }
    }

    /// Sentences said twice, and sentences with the same terms of which one forbids what the other asks.
    fn repeats(&mut self, files: &[&MemoryFile]) {
        let mut seen = FxHashSet::default();
        let mut by_terms: FxHashMap<Vec<u64>, (&MemoryFile, &str, bool)> = FxHashMap::default();
        let (mut repeated, mut contradicting, mut tokens) = (Vec::new(), Vec::new(), 0);
        for file in files {
            for sentence in sentences(&file.text)
                .into_iter()
                .filter(|sentence| matches!(sentence.form, Form::Prose | Form::ListItem))
            {
                let text = &file.text[sentence.range];
                let plain = letters(text);
                if plain.len() >= TELLING_LETTERS && !seen.insert(plain) {
                    repeated.push(pointer(file, text));
                    tokens += self.analysis.tokenizer().estimate(text);
                }
                // In some languages "always" and "never" are terms like any other.
                let is_subject = |term: &Term| {
                    let cues = Cues::of(&text[term.range.clone()]);
                    ![Cue::Standing, Cue::Negation].iter().any(|cue| cues.has(*cue))
                };
                let (keys, cues): (Vec<u64>, _) = (
                    terms(text).into_iter().filter(is_subject).map(|term| term.key).collect(),
                    Cues::of(text),
                );
                // Under "Don't:" a bare item is a prohibition too.
                let forbids = cues.has(Cue::Negation)
                    || sentence
                        .under
                        .is_some_and(|under| Cues::of(&file.text[under]).has(Cue::Negation));
                if (keys.len() >= 2 || keys.len() == 1 && cues.has(Cue::Standing))
                    && !cues.has(Cue::Condition)
                {
                    let (other, other_text, other_forbids) =
                        *by_terms.entry(keys).or_insert((file, text, forbids));
                    if other_forbids != forbids && letters(other_text) != letters(text) {
                        contradicting.extend([pointer(other, other_text), pointer(file, text)]);
                    }
                }
            }
        }
        if !repeated.is_empty() {
            self.report(Advice {
                kind: AdviceKind::RepeatedLines,
                urgency: Urgency::Low,
                title: facts::advice_repeated(repeated.len()),
                detail: facts::advice_repeated_detail(),
                tokens: Some(tokens),
                remedy: facts::advice_repeated_remedy() + list(&repeated),
                evidence: repeated,
                dollars: None,
                more: 0,
            });
        }
        if !contradicting.is_empty() {
            self.report(Advice {
                kind: AdviceKind::Contradiction,
                urgency: Urgency::High,
                title: facts::advice_contradiction(),
                detail: facts::advice_contradiction_detail(),
                tokens: None,
                remedy: facts::advice_contradiction_remedy() + list(&contradicting),
                evidence: contradicting,
                dollars: None,
                more: 0,
            });
        }
    }

    fn missing_paths(&mut self, files: &[&MemoryFile]) {
        let mut seen = FxHashSet::default();
        let mut missing = Vec::new();
        for file in files.iter().filter(|file| {
            Path::new(&file.path).starts_with(&self.memory.folder)
                || file.kind == FileKind::AutoMemory
        }) {
            let bases = [
                &self.memory.folder,
                Path::new(&file.path).parent().unwrap_or(&self.memory.folder),
            ];
            for path in file.text.split('`').skip(1).step_by(2) {
                let plain = path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
                let Some((top, _)) = path
                    .trim_start_matches("./")
                    .split_once('/')
                    .filter(|(top, _)| plain && !top.is_empty())
                else {
                    continue;
                };
                // `origin/main` and `text/html` are no paths; one that starts in a real folder is.
                if bases.iter().any(|base| base.join(top).is_dir())
                    && !bases.iter().any(|base| base.join(path).exists())
                    && seen.insert(path)
                {
                    missing.push(pointer(file, path));
                }
            }
        }
        if !missing.is_empty() {
            self.report(Advice {
                kind: AdviceKind::MissingPaths,
                urgency: Urgency::Medium,
                title: facts::advice_missing_paths(missing.len()),
                detail: facts::advice_missing_paths_detail(),
                tokens: None,
                remedy: facts::advice_missing_paths_remedy() + list(&missing),
                evidence: missing,
                dollars: None,
                more: 0,
            });
        }
    }

    fn idle_globs(&mut self, files: &[&MemoryFile]) {
        let idle = files.iter().filter(|file| {
            file.matches_nothing && Path::new(&file.path).starts_with(&self.memory.folder)
        });
        let idle: Vec<Pointer> = idle
            .filter_map(|file| Some(pointer(file, &file.trigger.as_ref()?.patterns.join(", "))))
            .collect();
        if !idle.is_empty() {
            self.report(Advice {
                kind: AdviceKind::IdleGlobs,
                urgency: Urgency::Medium,
                title: facts::advice_idle_rules(idle.len()),
                detail: facts::advice_idle_rules_detail(),
                tokens: None,
                remedy: facts::advice_idle_rules_remedy() + list(&idle),
                evidence: idle,
                dollars: None,
                more: 0,
            });
        }
    }

    fn compact_instructions(&mut self, files: &[&MemoryFile]) {
        let session = &self.analysis.session;
        let headings = self.habits.steering_headings;
        let steers = |file: &&MemoryFile| {
            let text = file.text.to_lowercase();
            headings.iter().any(|words| text.contains(words.to_lowercase().trim_end_matches('s')))
        };
        let could_have = self.analysis.folder().is_some() && !headings.is_empty();
        if could_have && !session.compactions.is_empty() && !files.iter().any(steers) {
            self.report(Advice {
                kind: AdviceKind::NoCompactInstructions,
                urgency: Urgency::Low,
                title: facts::advice_no_steering(),
                detail: facts::advice_no_steering_detail(self.habits.memory.main_file),
                tokens: None,
                remedy: Text::from(format!("## {}\n", headings[0]))
                    + facts::advice_no_steering_remedy(),
                evidence: vec![self.compaction(session.compactions.len() - 1)],
                dollars: None,
                more: 0,
            });
        }
    }
}
