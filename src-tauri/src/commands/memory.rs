//! A project's memory files, and the checkup.

use std::path::PathBuf;

use ctxscope_core::checkup::{Advice, Costs};
use ctxscope_core::memory::{Drift, Memory};
use ctxscope_core::transcript::{Agent, SessionRef};
use tauri::AppHandle;

use super::{Answer, about, in_background};

/// The other commands here answer from what this one read.
#[tauri::command]
pub async fn memory(
    app: AppHandle,
    folder: PathBuf,
    agent: Agent,
    model: Option<String>,
) -> Answer<Memory> {
    in_background(&app, move |state| {
        let memory = Memory::of(&state.places, &folder, agent, model.as_deref())?;
        state.show_memory(memory.clone());
        Ok(memory)
    })
    .await
}

#[tauri::command]
pub async fn memory_text(app: AppHandle, path: String) -> Answer<Vec<(bool, String)>> {
    in_background(&app, move |state| {
        Ok(state
            .memory()
            .files
            .iter()
            .find(|file| file.path == path)
            .map(|file| file.parts())
            .unwrap_or_default())
    })
    .await
}

#[tauri::command]
pub async fn drift(app: AppHandle, session: SessionRef) -> Answer<Vec<Drift>> {
    about(&app, session, |analysis, state| Ok(analysis.drift(&state.memory()))).await
}

#[tauri::command]
pub async fn pulled_by(
    app: AppHandle,
    folder: PathBuf,
    agent: Agent,
    path: String,
) -> Answer<Vec<String>> {
    in_background(&app, move |state| Memory::pulled_by(&state.places, &folder, agent, &path)).await
}

#[tauri::command]
pub async fn checkup(app: AppHandle, session: SessionRef) -> Answer<Vec<Advice>> {
    about(&app, session, |analysis, state| {
        Ok(analysis.checkup(&state.settings(), &state.library().rules_beside(&analysis.session)))
    })
    .await
}

#[tauri::command]
pub async fn costs(app: AppHandle, session: SessionRef) -> Answer<Costs> {
    about(&app, session, |analysis, state| Ok(analysis.costs(&state.settings()))).await
}
