//! What of a session's text goes into a report. It goes by type: every string is the session's,
//! unless it is [`Own`](crate::Own). So a field that is added later is private without being listed.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use serde_content::{Data, Serializer, Value};
use ts_rs::TS;

use crate::mask::Mask;
use crate::{Analysis, Error, Masked, Result};

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
pub struct Privacy {
    pub level: Level,
    /// Further words to hide.
    pub hidden: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "PrivacyLevel")]
pub enum Level {
    /// Without secrets, mail addresses and the user's name.
    Masked,
    Unmasked,
    SizesOnly,
}

impl Privacy {
    /// For texts that go out together, such as the labels of a picture.
    pub fn hide(&self, analysis: &Analysis, texts: &[String]) -> Vec<Masked> {
        let mask = match self.level {
            Level::SizesOnly => return vec![Masked::default(); texts.len()],
            Level::Unmasked => Mask::lifted(),
            Level::Masked => analysis.mask().after_reading(texts).hiding_owners(
                &analysis.session.info.project,
                &analysis.user.places.home.to_string_lossy(),
            ),
        };
        let mask = mask.hiding_words(&self.hidden);
        texts.iter().map(|text| mask.hide_known(text)).collect()
    }

    /// The data as JSON, and each text of the session's that is in that JSON, on lines of its own.
    pub(super) fn apply(
        &self,
        analysis: &Analysis,
        data: impl Serialize,
    ) -> Result<(Masked, Masked)> {
        let bug = |error: &dyn std::error::Error| Error::Unusable(error.to_string().into());
        let mut data =
            Serializer::new().human_readable().serialize(data).map_err(|error| bug(&error))?;
        let mut texts = IndexSet::new();
        each_text(&mut data, &mut |text| _ = texts.insert(text.clone()));
        let hidden = self.hide(analysis, &texts.iter().cloned().collect::<Vec<_>>());
        each_text(&mut data, &mut |text| {
            *text = texts.get_index_of(text).map(|at| hidden[at].to_string()).unwrap_or_default();
        });
        let json = serde_json::to_string(&data).map_err(|error| bug(&error))?;
        let mut seen = IndexSet::new();
        let shown =
            hidden.iter().filter(|text| !text.trim().is_empty() && seen.insert(text.trim()));
        let preview = shown.map(|text| text.shaped(|text| format!("{}\n", text.trim()))).collect();
        Ok((Masked::default().shaped(|_| json), preview))
    }
}

/// The names of fields and of variants are no texts.
fn each_text(value: &mut Value, visit: &mut impl FnMut(&mut String)) {
    let data = match value {
        Value::String(text) => return visit(text.to_mut()),
        Value::Seq(all) | Value::Tuple(all) => {
            return all.iter_mut().for_each(|one| each_text(one, visit));
        }
        Value::Map(all) => return all.iter_mut().for_each(|(_, one)| each_text(one, visit)),
        Value::Option(one) => return one.iter_mut().for_each(|one| each_text(one, visit)),
        Value::Struct(own) if own.name == "Own" => return,
        Value::Struct(other) => &mut other.data,
        Value::Enum(variant) => &mut variant.data,
        Value::Unit | Value::Bool(_) | Value::Number(_) | Value::Char(_) | Value::Bytes(_) => {
            return;
        }
    };
    match data {
        Data::Unit => {}
        Data::NewType { value } => each_text(value, visit),
        Data::Tuple { values } => values.iter_mut().for_each(|one| each_text(one, visit)),
        Data::Struct { fields } => fields.iter_mut().for_each(|(_, one)| each_text(one, visit)),
    }
}
