//! What has been worked out about a session. It holds nothing that depends on the user's settings,
//! marks, reviews or language.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::transcript::{ItemIndex, Session};

/// Names a result. Compactions count from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Mask,
    Replay,
    LastWindows,
    FilesOnDisk,
    Changes,
    TokenCounts,
    Message(ItemIndex),
    Actions(ItemIndex),
    Letters(ItemIndex),
    UserRoleText(ItemIndex),
    Comparison(usize),
    Survivors(usize),
    Diff(usize),
    Inventions(usize),
    SaidAfter(usize),
    Afterwards(usize),
}

#[derive(Default)]
pub(super) struct Cache(Mutex<FxHashMap<Key, Arc<Slot>>>);

#[derive(Default)]
struct Slot {
    value: OnceLock<Arc<dyn Any + Send + Sync>>,
    /// Held while the value is made.
    turn: Mutex<()>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    pub fn known<T: Any + Send + Sync>(&self, key: Key) -> Option<Arc<T>> {
        lock(&self.0).get(&key)?.value.get()?.clone().downcast().ok()
    }

    /// Requests that want the same result wait for the first. A thread of the pool does not, since
    /// the first may be waiting for the pool.
    pub fn get<T: Any + Send + Sync>(&self, key: Key, make: impl FnOnce() -> T) -> Arc<T> {
        self.known(key).unwrap_or_else(|| {
            let slot = lock(&self.0).entry(key).or_default().clone();
            let _turn = rayon::current_thread_index().is_none().then(|| lock(&slot.turn));
            let value = slot.value.get().cloned().unwrap_or_else(|| Arc::new(make()));
            let value = slot.value.get_or_init(|| value).clone();
            value.downcast().expect("each key has one type")
        })
    }

    /// All that the growth from `old` to `new` cannot have changed.
    pub fn after_growth(&self, old: &Session, new: &Session) -> Self {
        // A queued prompt becomes an item only later, which moves those after it.
        let only_grew = old.items.len() <= new.items.len()
            && old.items.iter().zip(&new.items).all(|(a, b)| (a.line, a.part) == (b.line, b.part));
        // In a database, the text of the last ones may have grown in its place.
        let same = old.items.iter().zip(&new.items).take_while(|(a, b)| a.bulk == b.bulk).count();
        let lasts = |key: Key| match key {
            Key::Mask | Key::Replay | Key::LastWindows | Key::FilesOnDisk | Key::Changes => false,
            Key::TokenCounts => same == old.items.len(),
            Key::Message(at) | Key::Actions(at) | Key::Letters(at) | Key::UserRoleText(at) => {
                at < same
            }
            // The tools of a window are written down only after its first reply.
            Key::Comparison(index)
            | Key::Survivors(index)
            | Key::Diff(index)
            | Key::Inventions(index) => {
                let before = &old.compactions[index];
                Some(before) == new.compactions.get(index)
                    && before.next_request().is_some_and(|next| next + 1 < old.requests.len())
            }
            Key::SaidAfter(index) | Key::Afterwards(index) => index + 1 < old.compactions.len(),
        };
        let mut slots = lock(&self.0).clone();
        slots.retain(|key, _| only_grew && lasts(*key));
        Self(slots.into())
    }
}

#[test]
fn requests_at_the_same_time_share_one_result() {
    let (cache, runs) = (Cache::default(), Mutex::new(0));
    let make = || {
        std::thread::sleep(std::time::Duration::from_millis(5));
        *lock(&runs) += 1;
    };
    std::thread::scope(|all| (0..4).for_each(|_| _ = all.spawn(|| cache.get(Key::Mask, make))));
    assert_eq!(*lock(&runs), 1);
}
