//! The user's installed client, through which a question is put.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::agents::asking::{IS_QUESTION, Reply, Setup};
use crate::agents::{self, Agent};
use crate::error::At;
use crate::{Analysis, Error, Places, Result, Text, facts};

/// Where installers put such programs, below the home folder.
const USUAL: [&str; 10] = [
    ".local/bin",
    ".claude/local",
    ".opencode/bin",
    ".npm-global/bin",
    ".volta/bin",
    ".bun/bin",
    ".local/share/mise/shims",
    ".asdf/shims",
    "AppData/Roaming/npm",
    "AppData/Local/Microsoft/WinGet/Links",
];
/// Of what a client says on standard error, the cause is within this many last lines.
const LAST_LINES: usize = 3;

pub struct Client {
    pub agent: &'static dyn Agent,
    pub program: PathBuf,
    /// Who pays for a question, as a sentence.
    pub payer: Text,
    /// None leaves it to the client.
    pub model: Option<String>,
    provider: Option<String>,
    /// A script needs to find `node` too.
    path: OsString,
    places: Places,
}

impl Client {
    /// The session's own agent, model and provider, unless the user has chosen others here or in
    /// the settings.
    pub fn of(analysis: &Analysis, through: Option<&str>, model: Option<&str>) -> Result<Self> {
        let (chosen, info) = (&analysis.user.settings.review, &analysis.session.info);
        let through = through.or(chosen.through.as_deref());
        let agent = through.map_or(Ok(analysis.agent), agents::named)?;
        let is_own = agent.habits().id == info.agent;
        if is_own && !agent.can_be_asked(info) {
            return Err(Error::NotFound(agent.if_refused(agent.habits().name)));
        }
        // A model's name may start with a provider of its own.
        let provider = info
            .provider
            .as_deref()
            .filter(|_| is_own && model.is_none_or(|name| !name.contains('/')));
        let places = &analysis.user.places;
        if through.is_none()
            && info.provider.as_ref().is_some_and(|own| agent.has_other_provider(places, own))
        {
            return Err(Error::NotFound(facts::ask_other_provider(agent.habits().name)));
        }
        let model = match model {
            Some(model) => Some(model),
            None if agent.takes_chosen_model() => chosen.model.as_deref(),
            None => analysis.model().filter(|own| is_own && !own.is_empty()),
        };
        if let Some(name) = model.into_iter().chain(provider).find(|name| !Self::is_model(name)) {
            return Err(Error::Unusable(facts::ask_bad_model(name)));
        }
        let client = Self::find(places, agent)?;
        Ok(Self { model: model.map(String::from), provider: provider.map(String::from), ..client })
    }

    /// On the PATH, or where an app that no shell started would miss it.
    pub fn find(places: &Places, agent: &'static dyn Agent) -> Result<Self> {
        let path: Vec<PathBuf> =
            places.variable("PATH").iter().flat_map(std::env::split_paths).collect();
        let nodes =
            places.home.join(".nvm/versions/node").read_dir().into_iter().flatten().flatten();
        let folders = (path.into_iter())
            .chain(USUAL.map(|folder| places.home.join(folder)))
            .chain(places.programs.clone())
            .chain(nodes.map(|node| node.path().join("bin")))
            // A relative one would find a program that a project brought along.
            .filter(|folder| folder.is_absolute() && std::env::join_paths([folder]).is_ok());
        let path = std::env::join_paths(folders).unwrap_or_default();
        let name = agent.habits().name;
        let program = which::which_in(agent.program(), Some(&path), &places.home)
            .map_err(|_| Error::NotFound(facts::ask_no_agent(name)))?;
        let payer = agent.payer(places).unwrap_or_else(|| facts::ask_payer(name));
        Ok(Self {
            agent,
            program,
            payer,
            model: None,
            provider: None,
            path,
            places: places.clone(),
        })
    }

    pub fn is_model(name: &str) -> bool {
        name.len() <= 200
            && name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._:/@[]".contains(c))
    }

    /// It takes the question on standard input. `folder` should be empty.
    pub fn command(&self, folder: &Path) -> Result<Command> {
        let mut command = Command::new(&self.program);
        command
            .env("PATH", &self.path)
            .env(IS_QUESTION, "1")
            .env("PWD", folder)
            .current_dir(folder);
        let (model, provider) = (self.model.as_deref(), self.provider.as_deref());
        self.agent
            .prepare(&Setup { places: &self.places, model, provider, folder }, &mut command)
            .at(&self.program)?;
        Ok(command)
    }

    pub fn read(&self, succeeded: bool, output: &[u8], errors: &[u8]) -> Result<Reply> {
        self.agent.reply(succeeded, &String::from_utf8_lossy(output)).map_err(|said| {
            // Some clients repeat the whole question there.
            let errors = String::from_utf8_lossy(errors);
            let lines: Vec<&str> = errors.lines().filter(|line| !line.trim().is_empty()).collect();
            let last = lines[lines.len().saturating_sub(LAST_LINES)..].join(" ");
            Error::Unusable(
                self.agent.failure(&format!("{} {last}", crate::text::head(&said, 300))),
            )
        })
    }
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::testing::Desk;

    fn install(desk: &Desk, name: &str) -> PathBuf {
        let name = format!(".nvm/versions/node/v22/bin/{name}");
        desk.write(&name, "");
        let program = desk.places.home.join(name);
        std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();
        program
    }

    #[test]
    fn each_is_found_without_a_path_or_else_said_to_be_missing() {
        for agent in agents::ALL {
            let desk = Desk::with(&[]);
            let missing = Client::find(&desk.places, agent).err().unwrap().to_string();
            assert!(missing.starts_with(&format!("{} was not found", agent.habits().name)));
            let program = install(&desk, agent.program());
            assert_eq!(Client::find(&desk.places, agent).unwrap().program, program);
        }
    }

    #[test]
    fn each_failure_has_its_own_message() {
        let desk = Desk::with(&[]);
        install(&desk, "claude");
        let client = Client::find(&desk.places, agents::ALL[0]).unwrap();
        let result = |text| serde_json::json!({ "is_error": true, "result": text }).to_string();
        for (output, errors, cause) in [
            (String::new(), "error: unknown option '--safe-mode'", "too old"),
            (result("Not logged in · Please run /login"), "", "not signed in"),
            (result("You've hit your limit · resets 3pm"), "", "usage limit"),
            (result("Prompt is too long"), "", "larger context"),
            ("Segmentation fault".into(), "", "gave no answer. It said: “Segmentation"),
            (r#"{"is_error":true,"errors":["No room."]}"#.into(), "", "said: “No room.”"),
        ] {
            let error = client.read(true, output.as_bytes(), errors.as_bytes()).err().unwrap();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
