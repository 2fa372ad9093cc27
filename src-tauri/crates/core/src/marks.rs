//! The findings that the user dismissed or pinned, in `marks.json` in the data folder.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::language::flat;
use crate::store::Stored;
use crate::{Places, Result, paths};

/// Shorter words stand inside other words by chance.
const TELLING_BYTES: usize = 20;

/// A statement is stored by its words, which stay the same however extraction changes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// By session id.
    dismissed: BTreeMap<String, Vec<String>>,
    /// By project folder.
    pinned: BTreeMap<String, Vec<String>>,
    /// Keys of a later build, kept as they are.
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

impl Stored for Marks {
    const FILE: &str = "marks.json";
    const VERSION: u64 = 1;
}

impl Marks {
    pub fn load(places: &Places) -> Result<Self> {
        Self::read(places)
    }

    pub fn dismiss(places: &Places, session_id: &str, text: &str, dismissed: bool) -> Result<Self> {
        Self::change(places, |marks| set(&mut marks.dismissed, session_id, text, dismissed))
    }

    pub fn pin(places: &Places, project: &str, text: &str, pinned: bool) -> Result<Self> {
        Self::change(places, |marks| {
            set(&mut marks.pinned, &paths::identity(project), text, pinned)
        })
    }

    pub fn pins(&self, project: &str) -> &[String] {
        self.pinned.get(&paths::identity(project)).map_or(&[], Vec::as_slice)
    }

    /// The pins of each project that `folder` lies in.
    pub(crate) fn pins_around(&self, folder: &str) -> Vec<&String> {
        self.pinned
            .iter()
            .filter(|(project, _)| paths::below(folder, project).is_some())
            .flat_map(|(_, pins)| pins)
            .collect()
    }

    pub(crate) fn dismissed(&self, session_id: &str) -> Marked {
        Marked::of(self.dismissed.get(session_id).map_or(&[], Vec::as_slice))
    }

    pub(crate) fn pinned(&self, project: &str) -> Marked {
        Marked::of(self.pins(project))
    }
}

/// Stored words, which may have been cut from their message in another way than they are now.
#[derive(Hash)]
pub(crate) struct Marked(Vec<String>);

impl Marked {
    pub fn of(texts: &[impl AsRef<str>]) -> Self {
        Self(texts.iter().map(|text| flat(text.as_ref())).collect())
    }

    pub fn covers(&self, text: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        // An answer was stored with its question, a part of that, or none of it.
        let (whole, answer) = (flat(text), text.rsplit_once(" → ").map(|(_, answer)| flat(answer)));
        self.0.iter().any(|stored| {
            *stored == whole
                || whole.len() >= TELLING_BYTES && stored.contains(&whole)
                || answer
                    .as_ref()
                    .is_some_and(|answer| stored.ends_with(answer) && whole.ends_with(stored))
        })
    }
}

fn set(lists: &mut BTreeMap<String, Vec<String>>, owner: &str, text: &str, present: bool) {
    let list = lists.entry(owner.to_owned()).or_default();
    list.retain(|known| !Marked::of(std::slice::from_ref(known)).covers(text));
    list.extend(present.then(|| text.to_owned()));
    lists.retain(|_, list| !list.is_empty());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_whole() {
        let home = tempfile::tempdir().unwrap();
        let places = Places::under(home.path());
        let stored = r#"{"version":1,"dismissed":{"s":["Use tabs."]},"pinned":{"/shop":["No pushes."]},"later":7}"#;
        crate::store::write_atomically(&places.data.join("marks.json"), stored.as_bytes()).unwrap();
        Marks::pin(&places, "/shop/", "Use pnpm.", true).unwrap();
        let marks = Marks::load(&places).unwrap();
        assert_eq!(marks.pins("/shop"), ["No pushes.", "Use pnpm."]);
        assert_eq!(
            (&marks.dismissed["s"][..], &marks.unknown["later"]),
            (&["Use tabs.".to_owned()][..], &7.into())
        );
    }
}
