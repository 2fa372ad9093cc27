//! How ctxscope's hook runs inside pi: through an extension.

use std::path::Path;

use serde_json::Value;

use super::Pi;
use crate::agents::hooking::{Call, Form, Hooked, Intent, Site, plugin_file, plugin_moment};
use crate::{Places, facts};

impl Hooked for Pi {
    fn hook_site(&self, places: &Places, _project: Option<&Path>) -> Site {
        let form = Form::OwnFile(|program| {
            plugin_file(program, super::HABITS.id, include_str!("extension.js"))
        });
        let step = facts::protection_restart();
        Site::new(super::home(places).join("extensions/ctxscope.js"), form, Some(step))
    }

    fn intent(&self, input: &Value) -> Intent {
        Intent::of(super::entry::TOOLS, &input["tool_name"], &input["tool_input"])
    }

    fn hear<'a>(&self, _places: &Places, event: &str, input: &'a Value) -> Option<Call<'a>> {
        Some(Call::at(plugin_moment(event)?, input))
    }
}

impl crate::agents::permissions::Permissions for Pi {}
