//! Installing the hook from the settings.

use std::path::PathBuf;

use ctxscope_core::hook::{Change, Wish};
use ctxscope_core::survival::Marks;
use ctxscope_core::{Error, Places, Result, say};
use tauri::AppHandle;

use super::{Answer, in_background};

fn plan(places: &Places, wish: &Wish) -> Result<Change> {
    let app = std::env::current_exe().unwrap_or_default();
    Change::plan(
        places,
        wish,
        &app.with_file_name(format!("ctxscope{}", std::env::consts::EXE_SUFFIX)),
    )
}

#[tauri::command]
pub async fn plan_hook(app: AppHandle, wish: Wish) -> Answer<Change> {
    in_background(&app, move |state| plan(&state.places, &wish)).await
}

/// Makes the change only if it is still the one that was `shown`. Answers with the backup's path.
#[tauri::command]
pub async fn change_hook(
    app: AppHandle,
    wish: Wish,
    shown: Vec<String>,
) -> Answer<Option<PathBuf>> {
    in_background(&app, move |state| match plan(&state.places, &wish)? {
        change if change.lines == shown => change.apply(),
        change => Err(Error::File {
            path: change.path,
            cause: say!("the file has changed since it was shown; try again"),
        }),
    })
    .await
}

#[tauri::command]
pub async fn pins(app: AppHandle, project: String) -> Answer<Vec<String>> {
    in_background(&app, move |state| Ok(Marks::load(&state.places)?.pins(&project).to_vec())).await
}
