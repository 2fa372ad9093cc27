//! Guards: prohibitions that stop a call whatever the model remembers. Each becomes a rule in the
//! client's own settings, or where the client has none for a project, is kept by the hook.

mod proposal;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use crate::agents::permissions::{Target, UserRule};
pub(crate) use proposal::propose;

use crate::agents::hooking::Intent;
use crate::agents::permissions::{CommandGuard, RuleFile};
use crate::memory::tidy;
use crate::store::Stored;
use crate::{Error, Places, Result, Text, agents, facts, paths, turns};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Guard {
    pub agent: String,
    pub project: PathBuf,
    pub target: Target,
    /// The user is asked, and can allow the call.
    pub asks: bool,
    /// The rule that it keeps, in the user's words. It stays in ctxscope's own files.
    pub reason: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Guards {
    pub guards: Vec<Guard>,
    /// For each settings file, what was made in it for guards and goes again when it is empty.
    pub made: BTreeMap<PathBuf, Vec<String>>,
}

impl Stored for Guards {
    const FILE: &str = "guards.json";
    const VERSION: u64 = 1;
}

impl Target {
    pub fn pattern(&self) -> &str {
        let (Self::Command(pattern) | Self::Edit(pattern) | Self::Read(pattern)) = self;
        pattern
    }

    /// As it is stored. What a client's rule would read as syntax of its own is refused.
    pub(crate) fn tidied(&self, project: &Path) -> Result<Self> {
        let refuse = |cause: Text| Err(Error::Unusable(cause));
        let pattern = self.pattern().split_whitespace().collect::<Vec<_>>().join(" ");
        let glob = || {
            let inside = paths::below(&pattern, &project.to_string_lossy());
            let glob = inside
                .as_deref()
                .unwrap_or(&pattern)
                .trim_start_matches("./")
                .trim_end_matches('/');
            if glob.is_empty()
                || glob.starts_with(['/', '~'])
                || glob.contains([':', '\\', '(', ')', '{'])
                || glob.split('/').any(|part| part == "..")
            {
                return Err(Error::Unusable(facts::guard_bad_files()));
            }
            Ok(if project.join(glob).is_dir() { format!("{glob}/**") } else { glob.to_owned() })
        };
        match self {
            Self::Command(_) => match pattern.trim_end_matches(" *") {
                words
                    if words.is_empty()
                        || words.contains(|c: char| {
                            !c.is_alphanumeric() && !" -_./=:@+,".contains(c)
                        }) =>
                {
                    refuse(facts::guard_bad_command())
                }
                words => Ok(Self::Command(words.into())),
            },
            Self::Edit(_) => glob().map(Self::Edit),
            Self::Read(_) => glob().map(Self::Read),
        }
    }

    /// `is_literal` for a client's own rule. Paths count from `cwd`, and the glob from `project`.
    pub(crate) fn covers(
        &self,
        intent: &Intent,
        is_literal: bool,
        (project, cwd): (&str, &str),
    ) -> bool {
        let any = |glob: &str, files: &[String]| {
            let glob = || {
                Some(
                    globset::GlobBuilder::new(glob)
                        .literal_separator(true)
                        .build()
                        .ok()?
                        .compile_matcher(),
                )
            };
            let inside = |file: &String| {
                paths::below(&tidy(&Path::new(cwd).join(file)).to_string_lossy(), project)
            };
            files
                .iter()
                .filter_map(inside)
                .any(|file| glob().is_some_and(|glob| glob.is_match(file)))
        };
        match self {
            Self::Command(words) => {
                intent.command.as_ref().is_some_and(|script| turns::runs(script, words, is_literal))
            }
            Self::Edit(glob) => any(glob, &intent.edits),
            Self::Read(glob) => any(glob, &intent.reads),
        }
    }
}

impl Guard {
    pub fn id(&self) -> String {
        crate::text::digest(&format!("{} {:?} {:?}", self.agent, self.project, self.target))[..8]
            .into()
    }

    /// The client's own rule for it, unless the hook keeps it.
    pub fn own_rule(&self) -> Option<String> {
        agents::named(&self.agent).ok()?.own_rule(&self.target)
    }

    /// The client's own rule, where that works together with the hook.
    pub(crate) fn rule_file(&self) -> Option<RuleFile> {
        let Target::Command(words) = &self.target else { return None };
        agents::named(&self.agent).ok()?.rule_file(&self.project, words, self.asks)
    }

    /// None unless the call has the guarded command just as the guard spells it.
    pub(crate) fn as_spelt_in(&self, intent: &Intent) -> Option<CommandGuard<'_>> {
        let (Target::Command(words), Some(script)) = (&self.target, &intent.command) else {
            return None;
        };
        let guard =
            CommandGuard { words, project: &self.project, is_plain: turns::is_plain(script) };
        turns::runs(script, words, true).then_some(guard)
    }

    /// What it does not catch, and what else the user should know, as sentences.
    pub fn limits(&self) -> Result<Vec<Text>> {
        let agent = agents::named(&self.agent)?;
        let gap = match (&self.target, self.own_rule()) {
            (Target::Command(_), Some(_)) => facts::guard_misses_spelling(),
            (Target::Command(_), None) => facts::guard_misses_script(),
            (Target::Edit(_), _) => facts::guard_misses_edit(),
            (Target::Read(_), _) => facts::guard_misses_read(),
        };
        let cannot_ask = (self.asks && !agent.always_asks())
            .then(|| facts::guard_cannot_ask(agent.habits().name));
        let by_hook = self.own_rule().is_none().then(facts::guard_needs_hook);
        Ok([gap].into_iter().chain(cannot_ask).chain(by_hook).collect())
    }

    /// Of a project's guards that the hook keeps, the strictest that covers a call.
    pub(crate) fn against(
        places: &Places,
        agent: &str,
        cwd: &str,
        intent: &Intent,
    ) -> Result<Option<Self>> {
        let applies = |guard: &Self| {
            let project = guard.project.to_string_lossy();
            guard.agent == agent
                && guard.own_rule().is_none()
                && paths::below(cwd, &project).is_some()
                && guard.target.covers(intent, false, (&project, cwd))
        };
        Ok(Guards::read(places)?.guards.into_iter().filter(applies).min_by_key(|guard| guard.asks))
    }
}

#[test]
fn a_pattern_covers_what_it_names_and_brings_no_syntax() {
    let runs = |script: &str, is_literal| {
        let intent = Intent { command: Some(script.into()), ..Intent::default() };
        Target::Command("git push".into()).covers(&intent, is_literal, ("/shop", "/shop"))
    };
    let scripts = [
        "git push",
        "make && git push origin",
        "git -C . push",
        "sh -c 'git push'",
        "echo 'git push'",
        "git pushd",
    ];
    assert_eq!(scripts.map(|script| runs(script, true)), [true, true, false, false, false, false]);
    assert_eq!(scripts.map(|script| runs(script, false)), [true, true, true, true, false, false]);
    let edits = |file: &str| {
        Target::Edit("vendor/**".into()).covers(
            &Intent { edits: vec![file.into()], ..Intent::default() },
            false,
            ("/shop", "/shop/src"),
        )
    };
    assert_eq!(
        ["/shop/vendor/a/b", "../vendor/a", "vendor/a", "/other/vendor/a"].map(edits),
        [true, true, false, false]
    );
    for bad in [
        Target::Command("a) , Bash(".into()),
        Target::Command(" ".into()),
        Target::Edit("../a".into()),
        Target::Read("/etc/a".into()),
    ] {
        assert!(bad.tidied("/shop".as_ref()).is_err(), "{bad:?}");
    }
}
