//! How to put one question to the user's installed Claude Code, and how to read what comes back.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::{Error, Places, Result, first_words, mask, say};

/// Where its installers put it, below the home folder.
const USUAL: [&str; 9] = [
    ".local/bin",
    ".claude/local",
    ".npm-global/bin",
    ".volta/bin",
    ".bun/bin",
    ".local/share/mise/shims",
    ".asdf/shims",
    "AppData/Roaming/npm",
    "AppData/Local/Microsoft/WinGet/Links",
];
/// One line of plain words, which Windows can also pass to a `.cmd` file.
const SYSTEM: &str =
    "You examine records of conversations, and answer in the JSON form that is asked for.";

pub struct Client {
    pub program: PathBuf,
    /// A script needs to find `node` too.
    path: OsString,
    /// Its config folder, which holds the sign-in, unless that is the usual one.
    config: Option<PathBuf>,
    /// Who pays for a question, as a sentence.
    pub payer: String,
}

pub struct Reply {
    pub answer: String,
    pub model: Option<String>,
    pub dollars: Option<f64>,
}

impl Client {
    /// On the PATH, or where an app that no shell started would miss it.
    pub fn find(places: &Places) -> Result<Self> {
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
        let program = which::which_in("claude", Some(&path), &places.home).map_err(|_| {
            Error::NotFound(say!("Claude Code was not found on this machine. Install it, or put the question to any chat model and bring back its answer."))
        })?;
        Ok(Self { program, path, config: super::folders::named(places), payer: payer(places) })
    }

    pub fn is_model(name: &str) -> bool {
        name.len() <= 200
            && name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-._:/@[]".contains(c))
    }

    /// It takes the question on standard input. It has no tools, MCP servers or memory, no hooks
    /// but those that an organisation manages, and leaves no session. `folder` should be empty.
    pub fn command(&self, model: Option<&str>, folder: &Path) -> Result<Command> {
        if let Some(name) = model.filter(|name| !Self::is_model(name)) {
            return Err(Error::Unusable(say!("“{name}” is not the name of a model", name = name)));
        }
        let mut command = Command::new(&self.program);
        command
            .args(["-p", "--tools", "", "--no-session-persistence", "--safe-mode"])
            .args(["--system-prompt", SYSTEM, "--output-format", "json"])
            .args(model.into_iter().flat_map(|model| ["--model", model]))
            .env("PATH", &self.path)
            .envs(self.config.iter().map(|folder| (super::folders::VARIABLE, folder)))
            // With this, a client refuses to start inside another.
            .env_remove("CLAUDECODE")
            .current_dir(folder);
        Ok(command)
    }

    pub fn read(succeeded: bool, output: &[u8], errors: &[u8]) -> Result<Reply> {
        let (output, errors) = (String::from_utf8_lossy(output), String::from_utf8_lossy(errors));
        let mut values = [&*output]
            .into_iter()
            .chain(output.lines().rev())
            .filter_map(|text| serde_json::from_str(text).ok());
        // With `verbose` in the user's settings, it prints a list that ends in the result.
        let reply = match values.next().unwrap_or_default() {
            Value::Array(mut all) => all.pop().unwrap_or_default(),
            one => one,
        };
        match reply["result"].as_str() {
            Some(answer) if succeeded && reply["is_error"] != true => {
                let models = reply["modelUsage"].as_object().into_iter().flatten();
                let main = models.max_by_key(|(_, usage)| usage["outputTokens"].as_u64());
                Ok(Reply {
                    answer: answer.into(),
                    model: main.map(|(name, _)| name.clone()),
                    dollars: reply["total_cost_usd"].as_f64(),
                })
            }
            said => {
                let listed =
                    reply["errors"].as_array().into_iter().flatten().filter_map(Value::as_str);
                let mut told: Vec<&str> = said.into_iter().chain(listed).collect();
                told.extend(told.is_empty().then(|| reply["subtype"].as_str().unwrap_or(&output)));
                Err(Error::Unusable(failure(&format!("{} {errors}", told.join(" ")))))
            }
        }
    }
}

/// In the order in which the client prefers them.
fn payer(places: &Places) -> String {
    let config = super::Config::read(places, None);
    let clouds = [
        ("BEDROCK", "Amazon Bedrock"),
        ("VERTEX", "Google Vertex AI"),
        ("FOUNDRY", "Microsoft Foundry"),
    ];
    let cloud =
        clouds.into_iter().find(|(name, _)| config.is_on(&format!("CLAUDE_CODE_USE_{name}")));
    let is_set = |name: &&str| config.variable(name).is_some_and(|value| !value.is_empty());
    let key = ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY"].into_iter().find(is_set);
    match (cloud, key.or(config.get("/apiKeyHelper").map(|_| "apiKeyHelper"))) {
        (Some((_, name)), _) => say!("Your account with {name} is billed.", name = name),
        (_, Some(name)) => {
            say!("The API key from {name} is billed, even if you also have a plan.", name = name)
        }
        (None, None) => say!(
            "The account that Claude Code is signed in to pays. On a plan, it counts towards your usage limits."
        ),
    }
}

fn failure(said: &str) -> String {
    let lower = said.to_lowercase();
    let has = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
    let cause = if has(&["unknown option", "unknown argument"]) {
        say!("This Claude Code is too old to answer without tools and hooks. Run `claude update`.")
    } else if has(&["/login", "not logged in", "api key", "authenticat", "oauth"]) {
        say!("Claude Code is not signed in. Run `claude`, and type /login.")
    } else if has(&["too long"]) {
        say!("The question is too long for that model. Choose one with a larger window.")
    } else if has(&["limit", "credit balance", "quota", "out of extra usage"]) {
        say!("You have reached a usage limit. Try again later, or with another model.")
    } else {
        say!("Claude Code gave no answer.")
    };
    match first_words(&mask::alone(said), 200) {
        words if words.is_empty() => cause,
        words => format!("{cause} {}", say!("It said: “{words}”", words = words)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_failure_has_its_own_message() {
        let result = |text| serde_json::json!({ "is_error": true, "result": text }).to_string();
        for (output, errors, cause) in [
            (String::new(), "error: unknown option '--safe-mode'", "too old"),
            (result("Not logged in · Please run /login"), "", "not signed in"),
            (result("You've hit your limit · resets 3pm"), "", "usage limit"),
            (result("Prompt is too long"), "", "larger window"),
            ("Segmentation fault".into(), "", "gave no answer. It said: “Segmentation"),
            (r#"{"is_error":true,"errors":["No room."]}"#.into(), "", "said: “No room.”"),
        ] {
            let error = Client::read(true, output.as_bytes(), errors.as_bytes()).err().unwrap();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }

    #[test]
    fn a_key_pays_before_a_plan() {
        let desk = crate::testing::Desk::with(&[]);
        assert!(payer(&desk.places).contains("On a plan"));
        assert!(
            payer(&desk.places.clone().with_variable("ANTHROPIC_API_KEY", "k"))
                .contains("ANTHROPIC_API_KEY")
        );
        desk.write(".claude/settings.json", r#"{"env":{"CLAUDE_CODE_USE_BEDROCK":"1"}}"#);
        assert!(payer(&desk.places).contains("Bedrock"));
    }

    #[test]
    #[cfg(unix)]
    fn it_is_found_without_a_path_or_else_said_to_be_missing() {
        use std::os::unix::fs::PermissionsExt;
        let desk = crate::testing::Desk::with(&[(".nvm/versions/node/v22/bin/claude", "")]);
        assert!(Client::find(&desk.places).err().unwrap().to_string().contains("not found"));
        let program = desk.places.home.join(".nvm/versions/node/v22/bin/claude");
        std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();
        let client = Client::find(&desk.places).unwrap();
        assert_eq!(client.program, program);
        assert!(client.command(Some("--tools"), &desk.shop).is_err());
    }
}
