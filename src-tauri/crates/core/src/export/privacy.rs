//! What of a session's text goes into a report.

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::mask;
use crate::transcript::Category;

/// Keys whose strings are ctxscope's own words. Any other string is taken for the session's, so a
/// field that is added later is private until it is listed here.
const OWN_WORDS: [&str; 20] = [
    "agent",
    "auto_compact_source",
    "basis",
    "category",
    "caveats",
    "family",
    "fate",
    "id",
    "judge",
    "kind",
    "lack",
    "layers",
    "lives",
    "memory_file",
    "origin",
    "route",
    "state",
    "trigger",
    "verdict",
    "window_source",
];
/// Lists that mean nothing without their text.
const ALL_TEXT: [&str; 10] = [
    "actions",
    "files",
    "failed_again",
    "findings",
    "instructions",
    "inventions",
    "pieces",
    "problems",
    "read_again",
    "texts",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Privacy {
    /// Without secrets, mail addresses and the names of home folders.
    Masked,
    Unmasked,
    SizesOnly,
}

impl Privacy {
    pub fn text(self, text: &str) -> String {
        match self {
            Self::Masked => mask::private(text),
            Self::Unmasked => text.to_owned(),
            Self::SizesOnly => String::new(),
        }
    }

    /// Returns the session's texts that are left.
    pub(super) fn apply(self, data: &mut Value) -> IndexSet<String> {
        let mut left = IndexSet::new();
        self.walk(data, &mut left);
        left
    }

    fn walk(self, value: &mut Value, left: &mut IndexSet<String>) {
        match value {
            Value::String(text) => {
                *text = self.text(text);
                left.extend((!text.is_empty()).then(|| text.clone()));
            }
            Value::Array(values) => values.iter_mut().for_each(|value| self.walk(value, left)),
            Value::Object(fields) => {
                for (key, value) in fields.iter_mut() {
                    match value {
                        Value::Array(list)
                            if self == Self::SizesOnly && ALL_TEXT.contains(&&**key) =>
                        {
                            list.clear()
                        }
                        // The id of a file from the disk is its path.
                        Value::String(id) if key == "id" && id.starts_with("disk:") => {
                            *id = format!("disk:{:x}", crate::text::key(id) as u32)
                        }
                        Value::Array(pieces) if key == "pieces" => self.walk_pieces(pieces, left),
                        _ if OWN_WORDS.contains(&&**key) => {}
                        _ => self.walk(value, left),
                    }
                }
                let category = fields
                    .get("category")
                    .and_then(|category| Category::deserialize(category).ok());
                if let Some(category) = category.filter(|_| self == Self::SizesOnly) {
                    fields.extend([
                        ("label".into(), category.name().into()),
                        ("group".into(), Value::Null),
                    ]);
                }
            }
            _ => {}
        }
    }

    /// A secret may run across the pieces of a message, which is then shown as one.
    fn walk_pieces(self, pieces: &mut Vec<Value>, left: &mut IndexSet<String>) {
        let joined = |pieces: &[Value]| {
            pieces.iter().filter_map(|piece| piece[1].as_str()).collect::<String>()
        };
        let whole = self.text(&joined(pieces));
        pieces.iter_mut().for_each(|piece| self.walk(&mut piece[1], &mut IndexSet::new()));
        if joined(pieces) != whole {
            *pieces = vec![json!(["plain", whole, null])];
        }
        left.insert(whole);
    }
}
