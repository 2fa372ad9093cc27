//! What an agent must tell for one question to be put to its installed client.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::transcript::SessionInfo;
use crate::{Places, Text, facts, first_words, mask, paths};

/// One line of plain words, which Windows can also pass to a `.cmd` file.
pub(super) const SYSTEM: &str =
    "You examine records of conversations, and answer in the JSON form that is asked for.";
/// Set for a client that answers a question, so that ctxscope's hook keeps quiet in it.
pub(crate) const IS_QUESTION: &str = "CTXSCOPE_QUESTION";
/// How the name of the folder starts in which a client answers.
pub const FOLDER_PREFIX: &str = "ctxscope-question-";

pub struct Setup<'a> {
    pub places: &'a Places,
    pub model: Option<&'a str>,
    /// That of the session, unless the user has named another.
    pub provider: Option<&'a str>,
    /// An empty one, in which the client runs.
    pub folder: &'a Path,
}

pub struct Reply {
    pub answer: String,
    pub model: Option<String>,
    pub dollars: Option<f64>,
}

pub trait Askable {
    /// The name of its command.
    fn program(&self) -> &'static str;

    /// Whether the client that wrote this session can be asked without being given any tool.
    fn can_be_asked(&self, _info: &SessionInfo) -> bool {
        true
    }

    /// Whether the client, started from here, would turn to another provider than the session's.
    /// It is for a client that takes its provider from the environment, and from no option.
    fn has_other_provider(&self, _places: &Places, _provider: &str) -> bool {
        false
    }

    /// Whether the model that is chosen in the settings is named as this client names models.
    fn takes_chosen_model(&self) -> bool {
        false
    }

    /// Makes it take the question on standard input, with nothing to run, read or write with.
    fn prepare(&self, setup: &Setup, command: &mut Command) -> io::Result<()>;

    /// Its reply, or what it said in the place of one.
    fn reply(&self, succeeded: bool, output: &str) -> Result<Reply, String> {
        match succeeded && !output.trim().is_empty() {
            true => Ok(Reply { answer: output.into(), model: None, dollars: None }),
            false => Err(output.into()),
        }
    }

    /// Who pays, as a sentence, if more is known than that it is the user's account.
    fn payer(&self, _places: &Places) -> Option<Text> {
        None
    }

    /// A sentence on what to do if the client refuses our options.
    fn if_refused(&self, name: &str) -> Text {
        facts::ask_too_old(name)
    }
}

impl SessionInfo {
    /// Some clients keep a session of each question that ctxscope puts to them.
    pub fn is_question(&self) -> bool {
        paths::file_name(&self.project).starts_with(FOLDER_PREFIX)
    }
}

impl dyn super::Agent {
    /// Why its client gave no answer, from what it said.
    pub(crate) fn failure(&self, said: &str) -> Text {
        let (lower, name) = (said.to_lowercase(), self.habits().name);
        let has = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
        let cause = if has(&[
            "unknown option",
            "unknown argument",
            "unexpected argument",
            "unrecognized flag",
        ]) {
            self.if_refused(name)
        } else if has(&[
            "/login",
            "not logged in",
            "api key",
            "authenticat",
            "oauth",
            "unauthorized",
        ]) {
            facts::ask_signed_out(name, self.program())
        } else if has(&["too long"]) {
            facts::ask_too_long()
        } else if has(&["limit", "credit balance", "quota", "out of extra usage"]) {
            facts::ask_usage_limit()
        } else {
            facts::ask_no_answer(name)
        };
        match first_words(&mask::alone(said), 200) {
            words if words.is_empty() => cause,
            words => Text::join([cause, facts::ask_it_said(words)], " "),
        }
    }
}

/// An option with its value, if there is one.
pub(super) fn option<'a>(name: &'a str, value: Option<&'a str>) -> impl Iterator<Item = &'a str> {
    value.into_iter().flat_map(move |value| [name, value])
}
