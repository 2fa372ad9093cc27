//! Helpers for this crate's tests.

use crate::sample::Script;
use crate::settings::Settings;
use crate::transcript::Session;
use crate::window::{Tile, Window};
use crate::{Analysis, Places, User};

pub fn open(bytes: impl AsRef<[u8]>) -> crate::Result<Session> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    crate::agents::open(&file.path().into())
}

/// A file of these records, one on each line.
pub fn of_lines(records: &[serde_json::Value]) -> Analysis {
    analyse(open(records.iter().map(|record| format!("{record}\n")).collect::<String>()).unwrap())
}

impl Analysis {
    /// For each request, the texts of its window, joined by `|`. The tiles must add up.
    pub(crate) fn told(&self) -> Vec<String> {
        let told = |(at, request): (usize, &crate::transcript::Request)| {
            let window = self.window(at).unwrap();
            assert_eq!(window.tokens, request.tokens());
            let texts =
                window.tiles.iter().map(|tile| self.text(tile)).filter(|text| !text.is_empty());
            texts.map(|text| crate::text::head(&text, 24).to_owned()).collect::<Vec<_>>().join("|")
        };
        self.session.requests.iter().enumerate().map(told).collect()
    }

    pub(crate) fn event_kinds(&self) -> Vec<crate::transcript::EventKind> {
        self.session.events.iter().map(|event| event.kind).collect()
    }
}

impl Desk {
    pub fn memory_of(&self, agent: &str) -> crate::memory::Memory {
        let agent = crate::agents::named(agent).unwrap();
        agent.survey(&self.places, &self.places.home.join("shop"), None).unwrap()
    }

    /// The label of each memory file that an agent loads at the start in `shop`.
    pub fn loaded_by(&self, agent: &str) -> Vec<String> {
        (self.memory_of(agent).files.into_iter())
            .filter(|file| file.loads == crate::memory::Loads::Start)
            .map(|file| file.label)
            .collect()
    }
}

/// For a user who has stored nothing.
pub fn analyse(session: Session) -> Analysis {
    Analysis::new(session, &User::load(&Places::under("/nowhere".as_ref()))).unwrap()
}

impl Script {
    pub(crate) fn analyse(&self) -> Analysis {
        analyse(open(self.jsonl()).unwrap())
    }
}

impl Analysis {
    pub(crate) fn with_settings(&self, settings: &Settings) -> Self {
        self.for_user(&User { settings: settings.clone(), ..(*self.user).clone() }.into())
    }

    pub(crate) fn last_window(&self) -> Window {
        self.window(self.session.requests.len() - 1).unwrap()
    }

    /// The texts of the last request's recorded items.
    pub(crate) fn last_texts(&self) -> Vec<String> {
        let window = self.last_window();
        window.tiles.iter().filter(|tile| tile.line.is_some()).map(|tile| self.text(tile)).collect()
    }
}

impl Window {
    /// The last tile whose label starts like this.
    pub(crate) fn tile(&self, label: &str) -> &Tile {
        let found = self.tiles.iter().rfind(|tile| tile.label.to_string().starts_with(label));
        found.unwrap_or_else(|| panic!("no {label} in {:#?}", self.tiles))
    }
}

/// Ordinary prose of about this many bytes, on lines that differ by `topic`.
pub fn prose(topic: &str, bytes: usize) -> String {
    (0..bytes / 50)
        .map(|n| format!("{n}. The {topic}{n} is checked, then it is put away.\n"))
        .collect()
}

/// The same cases on every run, and few of them.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// A home folder in a temp folder, with a project called `shop`.
pub struct Desk {
    pub places: Places,
    pub shop: std::path::PathBuf,
    _folder: tempfile::TempDir,
}

impl Desk {
    /// Paths count from the home folder.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = dunce::canonicalize(folder.path()).unwrap();
        let desk = Self { places: Places::under(&home), shop: home.join("shop"), _folder: folder };
        std::fs::create_dir(&desk.shop).unwrap();
        files.iter().for_each(|(path, text)| desk.write(path, text));
        desk
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.places.home.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn script(&self) -> Script {
        Script::new().cwd(&self.shop)
    }

    pub fn analyse(&self, script: &Script) -> Analysis {
        script.analyse().for_user(&User::load(&self.places))
    }
}
