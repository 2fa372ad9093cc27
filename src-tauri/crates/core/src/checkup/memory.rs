//! Faults in the project's memory files.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Advice, AdviceKind, Exam, Pointer, Target, Urgency};
use crate::language::{Cue, Cues, Form, Term, letters, sentences, terms};
use crate::memory::{FileKind, Loads, MemoryFile};
use crate::{first_words, say};

const ADVISED_LINES: usize = 200;
/// A line with fewer letters is too plain to count as a repeat.
const TELLING_LETTERS: usize = 25;

fn pointer(file: &MemoryFile, what: &str) -> Pointer {
    let label = if what.is_empty() {
        file.label.clone()
    } else {
        format!("{}: {}", file.label, first_words(what, 140))
    };
    Pointer { label, line: None, target: Target::File(file.path.clone()) }
}

fn list(evidence: &[Pointer]) -> String {
    evidence.iter().take(20).map(|pointer| format!("\n- {}", pointer.label)).collect()
}

impl Exam<'_> {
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
                title: say!("The end of {name} is cut off", name = name),
                detail: say!("Its last {n} {n|line|lines} never reach the model. Ask the assistant to shorten it.", n = rest.trim().lines().count()),
                tokens: Some(self.analysis.tokenizer().estimate(rest)),
                remedy: say!("{path} is too long to load whole. Keep one short line for each entry, and move the detail into other files.", path = file.path),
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
                pointer(
                    file,
                    &say!(
                        "“{title}” is {share}% of it",
                        title = title,
                        share = u64::from(*size) * 100 / u64::from(file.tokens)
                    ),
                )
            });
            self.report(Advice {
                kind: AdviceKind::LongMemory,
                urgency: Urgency::Medium,
                title: say!("{name} has {n} {n|line|lines}", name = name, n = lines),
                detail: say!("All of it is sent with every request, and long files are followed less well. Ask the assistant to shorten it."),
                tokens: Some(file.tokens),
                remedy: match self.habits.memory.rules_folder {
                    Some(folder) => say!("Shorten {name} to under 200 lines. Move what concerns only some files into {folder} with `paths`, and procedures into skills.", name = name, folder = folder),
                    None => say!("Shorten {name} to under 200 lines. Move what concerns only one folder into a file of that name there.", name = name),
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
                title: say!(
                    "{n} {n|line is|lines are} repeated in the memory files",
                    n = repeated.len()
                ),
                detail: say!("The model gets every copy, and copies drift apart."),
                tokens: Some(tokens),
                remedy: say!("Remove these lines, which the memory files already have:")
                    + &list(&repeated),
                evidence: repeated,
                dollars: None,
                more: 0,
            });
        }
        if !contradicting.is_empty() {
            self.report(Advice {
                kind: AdviceKind::Contradiction,
                urgency: Urgency::High,
                title: say!("Memory files contradict each other"),
                detail: say!("No file overrides another. The model gets both lines and picks one."),
                tokens: None,
                remedy: say!(
                    "These lines contradict each other. Ask me which holds, and remove the other:"
                ) + &list(&contradicting),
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
                title: say!(
                    "Memory files name {n} {n|path that does|paths that do} not exist",
                    n = missing.len()
                ),
                detail: say!("The assistant will look for them, or trust what is said about them."),
                tokens: None,
                remedy: say!(
                    "These paths no longer exist. Find where each went, and correct or remove it:"
                ) + &list(&missing),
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
                title: say!("{n} {n|rule matches|rules match} no file", n = idle.len()),
                detail: say!("A rule loads only when a file that matches its paths is read. `*.md` means the top folder only; `**/*.md` means any."),
                tokens: None,
                remedy: say!("The `paths` of these rules match no file. Correct them, or remove the rules:") + &list(&idle),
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
                title: say!("Nothing tells a compaction what to keep"),
                detail: say!("This project's sessions compact. A section like this in {file} steers every summary.", file = self.habits.memory.main_file),
                tokens: None,
                remedy: format!("## {}\n{}", headings[0], say!("Keep my rules word for word, each decision with its reason, and the open tasks.")),
                evidence: vec![self.compaction(session.compactions.len() - 1)],
                dollars: None,
                more: 0,
            });
        }
    }
}
