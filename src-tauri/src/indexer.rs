//! Keeps the search index and the kept copies up to date, in the background.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use ctxscope_core::library::{Hit, Search};
use tauri::{AppHandle, Emitter, Manager};

use crate::commands::progress;
use crate::state::{State, lock};

#[derive(Default)]
pub struct Indexer {
    busy: AtomicBool,
    /// Where the cache cannot be written, the index lives here.
    in_memory: Mutex<Option<Search>>,
}

/// Does nothing while an earlier run is still going.
pub fn run(app: &AppHandle) {
    if app.state::<Indexer>().busy.swap(true, Ordering::AcqRel) {
        return;
    }
    let app = app.clone();
    std::thread::spawn(move || {
        let (indexer, library) = (app.state::<Indexer>(), app.state::<State>().live_library());
        library.refresh_copies(&library.list(&|_, _| {}).sessions);
        let mut search = lock(&indexer.in_memory).take().unwrap_or_else(|| Search::open(&library));
        search.update(&library, &progress(app.clone(), "indexing"));
        *lock(&indexer.in_memory) = Some(search).filter(|search| !search.is_shared());
        indexer.busy.store(false, Ordering::Release);
        app.emit("indexing", (0, 0)).ok();
    });
}

/// Answers from what is indexed so far.
pub fn find(app: &AppHandle, query: &str) -> Vec<Hit> {
    match lock(&app.state::<Indexer>().in_memory).as_mut() {
        Some(search) => search.find(query),
        None => Search::open(&app.state::<State>().library()).find(query),
    }
}
