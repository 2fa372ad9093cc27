//! How to put one question to Claude Code, and how to read what comes back.

use std::io;
use std::process::Command;

use serde_json::Value;

use super::Claude;
use crate::agents::asking::{Askable, Reply, SYSTEM, Setup, option};
use crate::{Places, Text, facts};

impl Askable for Claude {
    fn program(&self) -> &'static str {
        "claude"
    }

    fn takes_chosen_model(&self) -> bool {
        true
    }

    /// A gateway may lead to any cloud.
    fn has_other_provider(&self, places: &Places, cloud: &str) -> bool {
        let config = super::Config::read(places, None);
        !config.is_on(&format!("CLAUDE_CODE_USE_{cloud}"))
            && config.variable("ANTHROPIC_BASE_URL").is_none_or(|url| url.is_empty())
    }

    /// It has no tools, MCP servers or memory, no hooks but those that an organisation manages,
    /// and leaves no session.
    fn prepare(&self, setup: &Setup, command: &mut Command) -> io::Result<()> {
        command
            .args(["-p", "--tools", "", "--no-session-persistence", "--safe-mode"])
            .args(["--system-prompt", SYSTEM, "--output-format", "json"])
            .args(option("--model", setup.model))
            // Its config folder holds the sign-in.
            .envs(
                super::folders::named(setup.places)
                    .map(|folder| (super::folders::VARIABLE, folder)),
            )
            // With this, a client refuses to start inside another.
            .env_remove("CLAUDECODE");
        Ok(())
    }

    fn reply(&self, succeeded: bool, output: &str) -> Result<Reply, String> {
        let mut values = [output]
            .into_iter()
            .chain(output.lines().rev())
            .filter_map(|text| serde_json::from_str(text).ok());
        // With `verbose` in the user's settings, it prints a list that ends in the result.
        let mut first: Value = values.next().unwrap_or_default();
        let reply = first.as_array_mut().and_then(Vec::pop).unwrap_or(first);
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
                told.extend(told.is_empty().then(|| reply["subtype"].as_str().unwrap_or(output)));
                Err(told.join(" "))
            }
        }
    }

    fn payer(&self, places: &Places) -> Option<Text> {
        Some(payer(places))
    }
}

/// The cloud that gave a reply this id, as the client's variables name it.
pub(super) fn cloud(reply: &str) -> Option<String> {
    let clouds = [("msg_bdrk_", "BEDROCK"), ("msg_vrtx_", "VERTEX")];
    clouds.into_iter().find(|(start, _)| reply.starts_with(start)).map(|(_, name)| name.into())
}

/// In the order in which the client prefers them.
fn payer(places: &Places) -> Text {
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
        (Some((_, name)), _) => facts::ask_payer_cloud(name),
        (_, Some(name)) => facts::ask_payer_key(name),
        (None, None) => facts::ask_payer_plan(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_pays_before_a_plan() {
        let desk = crate::testing::Desk::with(&[]);
        assert!(payer(&desk.places).to_string().contains("On a subscription"));
        assert!(
            payer(&desk.places.clone().with_variable("ANTHROPIC_API_KEY", "k"))
                .to_string()
                .contains("ANTHROPIC_API_KEY")
        );
        desk.write(".claude/settings.json", r#"{"env":{"CLAUDE_CODE_USE_BEDROCK":"1"}}"#);
        assert!(payer(&desk.places).to_string().contains("Bedrock"));
    }
}
