//! The findings that the user dismissed or pinned, in `marks.json` in the data folder.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::language::flat;
use crate::store::Stored;
use crate::text::key;
use crate::{Places, Result, paths};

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

    pub(crate) fn change_dismissals(
        places: &Places,
        session_id: &str,
        change: impl FnOnce(&mut Vec<String>),
    ) -> Result<()> {
        Self::change(places, |marks| change_list(&mut marks.dismissed, session_id, change))
            .map(drop)
    }

    pub fn pin(places: &Places, project: &str, text: &str, pinned: bool) -> Result<Self> {
        let change = |pins: &mut Vec<String>| {
            pins.retain(|pin| flat(pin) != flat(text));
            pins.extend(pinned.then(|| text.to_owned()));
        };
        Self::change(places, |marks| {
            change_list(&mut marks.pinned, &paths::identity(project), change)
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

    pub fn dismissals(&self, session_id: &str) -> &[String] {
        self.dismissed.get(session_id).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn pinned(&self, project: &str) -> Marked {
        Marked::of(self.pins(project))
    }
}

/// Some sentences, whatever their case, punctuation and markup. It holds none of their text.
#[derive(Default, Clone, Serialize, Deserialize)]
pub(crate) struct Marked(FxHashSet<u64>);

impl Marked {
    pub fn of(texts: &[impl AsRef<str>]) -> Self {
        Self(texts.iter().map(|text| key(&flat(text.as_ref()))).collect())
    }

    pub fn and(mut self, more: &Self) -> Self {
        self.0.extend(&more.0);
        self
    }

    pub fn covers(&self, text: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&key(&flat(text)))
    }
}

fn change_list(
    lists: &mut BTreeMap<String, Vec<String>>,
    owner: &str,
    change: impl FnOnce(&mut Vec<String>),
) {
    change(lists.entry(owner.to_owned()).or_default());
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
