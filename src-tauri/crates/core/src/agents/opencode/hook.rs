//! How ctxscope's hook runs inside OpenCode: through one plugin for both major versions.

use std::path::Path;

use serde_json::Value;

use super::{OpenCode, database};
use crate::agents::Agent;
use crate::agents::hooking::{Call, Form, Hooked, Intent, Site, plugin_file, plugin_moment};
use crate::transcript::SessionKey;
use crate::{Places, facts};

impl Hooked for OpenCode {
    fn hook_site(&self, places: &Places, _project: Option<&Path>) -> Site {
        let form = Form::OwnFile(|program| {
            plugin_file(program, super::HABITS.id, include_str!("plugin.js"))
        });
        let file = super::folder(places, "XDG_CONFIG_HOME", ".config").join("plugins/ctxscope.js");
        Site::new(file, form, Some(facts::protection_restart()))
    }

    fn intent(&self, input: &Value) -> Intent {
        Intent::of(super::message::TOOLS, &input["tool_name"], &input["tool_input"])
    }

    fn hear<'a>(&self, places: &Places, event: &str, input: &'a Value) -> Option<Call<'a>> {
        let (moment, id) = (plugin_moment(event)?, input["session_id"].as_str()?);
        let mut locations =
            self.extra_locations(places).into_iter().chain(self.locations(&super::data(places)));
        let path = locations.find(|location| location.is_file() && database::has(location, id))?;
        Some(Call { moment, session: SessionKey { path, part: Some(id.into()) }, input })
    }
}
