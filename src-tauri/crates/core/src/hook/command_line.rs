//! Whether a terminal finds `ctxscope`, and a link that makes it.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use crate::error::At;
use crate::{Error, Places, Result, facts};

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum OnPath {
    At(PathBuf),
    /// It lies in the user's own folder of programs, which this process's PATH lacks.
    Maybe(PathBuf),
    No,
}

fn own_folder(places: &Places) -> PathBuf {
    places.home.join(".local/bin")
}

/// An app that no shell started has a short PATH, so the usual folders count too.
pub fn on_path(places: &Places) -> OnPath {
    let path = places.variable("PATH").into_iter().flat_map(std::env::split_paths);
    let find = |folder: PathBuf| which::which_in("ctxscope", Some(folder), &places.home).ok();
    let sure =
        path.chain(places.programs.clone()).filter(|folder| folder.is_absolute()).find_map(find);
    sure.map(OnPath::At)
        .or_else(|| find(own_folder(places)).map(OnPath::Maybe))
        .unwrap_or(OnPath::No)
}

/// Links to `program` from the first folder of programs that the user may write to. It replaces
/// nothing but a link that leads nowhere.
pub fn link(places: &Places, program: &Path) -> Result<()> {
    crate::agents::hooking::entry::check_program(program)?;
    let link_in = |folder: &Path| {
        let link = folder.join(program.file_name().unwrap_or_default());
        if link.is_symlink() && !link.exists() {
            std::fs::remove_file(&link).at(&link)?;
        }
        #[cfg(unix)]
        let made = std::os::unix::fs::symlink(program, &link);
        #[cfg(windows)]
        let made = std::os::windows::fs::symlink_file(program, &link);
        made.map_err(|error| Error::file(&link, facts::error_link(crate::error::io_cause(&error))))
    };
    if places.programs.iter().any(|folder| link_in(folder).is_ok()) {
        return Ok(());
    }
    std::fs::create_dir_all(own_folder(places)).at(&own_folder(places))?;
    link_in(&own_folder(places))
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Desk;

    #[test]
    fn a_link_goes_into_the_first_folder_that_takes_it() {
        let mut desk = Desk::with(&[("app/ctxscope", ""), ("brew/other", "")]);
        let (home, program) = (desk.places.home.clone(), desk.places.home.join("app/ctxscope"));
        std::fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .unwrap();
        assert_eq!(on_path(&desk.places), OnPath::No);
        link(&desk.places, &program).unwrap();
        assert_eq!(on_path(&desk.places), OnPath::Maybe(home.join(".local/bin/ctxscope")));
        desk.places.programs = vec![home.join("missing"), home.join("brew")];
        link(&desk.places, &program).unwrap();
        assert_eq!(on_path(&desk.places), OnPath::At(home.join("brew/ctxscope")));
    }
}
