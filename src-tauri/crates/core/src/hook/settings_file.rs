//! Edits a client's JSON settings. All that is not ours stays as it was written, down to its spacing.

use std::path::Path;

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Value, json};

use crate::agents::hooking::entry::{self, Program};
use crate::{Error, Result, facts};

/// The byte order mark, if there is one, and the rest. It must be JSON that the client can read.
pub(crate) fn parse<'a>(
    path: &Path,
    bytes: &'a [u8],
    allows_comments: bool,
) -> Result<(&'a str, CstRootNode)> {
    let refuse = |line: usize| Error::file(path, facts::protection_unreadable_settings(line));
    let text = std::str::from_utf8(bytes).map_err(|_| refuse(1))?;
    let (mark, text) = text.split_at(text.len() - text.trim_start_matches('\u{feff}').len());
    if !text.trim().is_empty() && !allows_comments {
        serde_json::from_str::<serde_json::Map<_, _>>(text)
            .map_err(|error| refuse(error.line()))?;
    }
    let root = CstRootNode::parse(text, &Default::default())
        .map_err(|error| refuse(error.line_display()))?;
    match root.value().is_none_or(|value| value.as_object().is_some()) {
        true => Ok((mark, root)),
        false => Err(refuse(1)),
    }
}

/// Leaves exactly one entry of ours for each event, or with no program none. Returns what changed.
pub(super) fn set_hooks(
    settings: &CstObject,
    events: &[(&str, Option<&str>)],
    wanted: Option<&Program>,
    program: &Path,
) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    let present =
        settings.get("hooks").map_or(Some(json!({})), |hooks| hooks.value()?.to_serde_value())?;
    present.as_object()?.values().try_for_each(|groups| groups.as_array().map(drop))?;
    for &(event, matcher) in events {
        let groups = settings.object_value("hooks").and_then(|hooks| hooks.array_value(event));
        let groups = groups.map(|groups| groups.elements()).unwrap_or_default();
        let entries =
            |group: &CstNode| group.as_object()?.array_value("hooks").map(|hooks| hooks.elements());
        let ours: Vec<(&CstNode, CstNode, Value)> = (groups.iter())
            .flat_map(|group| {
                entries(group).unwrap_or_default().into_iter().map(move |node| (group, node))
            })
            .filter_map(|(group, node)| Some((group, node.clone(), node.to_serde_value()?)))
            .filter(|(.., value)| entry::is_ours(value, "hook", program))
            .collect();
        let hook = wanted.map(Program::hook);
        if ours.iter().map(|(.., value)| entry::words(value)).eq(hook.iter().map(entry::words)) {
            continue;
        }
        for (group, node, value) in ours {
            lines.push(format!("- {event}: {}", entry::shown(&value)));
            node.remove();
            if entries(group).is_some_and(|left| left.is_empty()) {
                group.clone().remove();
            }
        }
        let hooks = settings.object_value_or_set("hooks");
        if let Some(hook) = hook {
            lines.push(format!("+ {event}: {}", entry::shown(&hook)));
            let group = matcher.map_or(
                json!({ "hooks": [&hook] }),
                |matcher| json!({ "matcher": matcher, "hooks": [&hook] }),
            );
            hooks.array_value_or_set(event).append(input(&group));
        } else if hooks.array_value(event)?.elements().is_empty() {
            hooks.get(event)?.remove();
        }
        if hooks.properties().is_empty() {
            settings.get("hooks")?.remove();
        }
    }
    Some(lines)
}

pub(super) fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(values) => CstInputValue::Array(values.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(key, value)| (key.clone(), input(value))).collect(),
        ),
    }
}
