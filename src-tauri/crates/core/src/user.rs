//! All that the user brings to an analysis besides the session.

use std::path::PathBuf;
use std::sync::Arc;

use crate::settings::Settings;
use crate::store::Stored;
use crate::{Error, Marks, Places};

#[derive(Debug, Clone)]
pub struct User {
    pub places: Places,
    pub settings: Settings,
    pub marks: Marks,
}

impl User {
    /// Those that `load` reads.
    pub fn files(places: &Places) -> [PathBuf; 2] {
        [Settings::FILE, Marks::FILE].map(|name| places.data.join(name))
    }

    /// A stored file that cannot be read counts as empty.
    pub fn load(places: &Places) -> Arc<Self> {
        Self::load_or_tell(places, |error| crate::log::failed("reading a stored file", error))
    }

    pub fn load_or_tell(places: &Places, tell: impl Fn(&Error)) -> Arc<Self> {
        Arc::new(Self {
            settings: Settings::load(places).inspect_err(&tell).unwrap_or_default(),
            marks: Marks::load(places).inspect_err(&tell).unwrap_or_default(),
            places: places.clone(),
        })
    }
}
