//! Keeps the search index and the kept copies up to date, in the background.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use ctxscope_core::Text;
use ctxscope_core::library::{Hits, Library, Search, Wanted};

use crate::requests::contained;
use crate::{Event, Service, lock};

#[derive(Default)]
pub struct Indexer {
    busy: AtomicBool,
    /// Where the cache cannot be written, the index lives here.
    in_memory: Mutex<Option<Search>>,
    /// Why the last run fell short.
    warning: Mutex<Option<Text>>,
}

impl Indexer {
    /// Does nothing while an earlier run is still going.
    pub fn run(&self, service: &Service) {
        if self.busy.swap(true, Ordering::AcqRel) {
            return;
        }
        let outcome = contained(|| {
            let library = service.library();
            library.refresh_copies(&library.list(&|_, _| {}).sessions);
            let mut search = lock(&self.in_memory).take().unwrap_or_else(|| Search::open(&library));
            search.update(&library, &service.progress(Event::Indexing));
            let warning = search.warning();
            *lock(&self.in_memory) = Some(search).filter(|search| !search.is_shared());
            Ok(warning)
        });
        *lock(&self.warning) = outcome.unwrap_or_else(|bug| Some(bug.message));
        self.busy.store(false, Ordering::Release);
        service.tell(Event::Indexing(0, 0));
    }

    /// Answers from what is indexed so far.
    pub fn find(&self, library: &Library, wanted: &Wanted) -> Hits {
        let found = match lock(&self.in_memory).as_mut() {
            Some(search) => search.find(library, wanted),
            None => Search::open(library).find(library, wanted),
        };
        Hits { warning: lock(&self.warning).clone().or(found.warning), ..found }
    }
}
