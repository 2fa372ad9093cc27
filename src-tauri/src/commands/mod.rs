//! The commands that the page can call. `ui/src/lib/backend.ts` lists the same ones.

pub mod export;
pub mod history;
pub mod hook;
pub mod library;
pub mod memory;
pub mod session;
pub mod survival;
pub mod system;

use ctxscope_core::transcript::SessionRef;
use ctxscope_core::{Analysis, Result, say};
use tauri::{AppHandle, Emitter, Manager};

use crate::state::State;

/// A value, or a message for the user.
type Answer<T> = std::result::Result<T, String>;

/// Runs `work` off the main thread. A panic in it becomes a message.
async fn in_background<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce(&State) -> Result<T> + Send + 'static,
) -> Answer<T> {
    let app = app.clone();
    match tauri::async_runtime::spawn_blocking(move || work(&app.state::<State>())).await {
        Ok(outcome) => outcome.map_err(|error| error.to_string()),
        Err(panic) => Err(say!("ctxscope failed on this, which is a bug: {cause}", cause = panic)),
    }
}

async fn about<T: Send + 'static>(
    app: &AppHandle,
    session: SessionRef,
    work: impl FnOnce(&Analysis, &State) -> Result<T> + Send + 'static,
) -> Answer<T> {
    in_background(app, move |state| work(&*state.analysis(&session)?, state)).await
}

/// Tells the page how many files are done, at most a hundred times.
pub fn progress(app: AppHandle, event: &'static str) -> impl Fn(usize, usize) + Sync {
    move |done, all| {
        if done == all || done % all.div_ceil(100) == 0 {
            app.emit(event, (done, all)).ok();
        }
    }
}
