//! A session's working folder, which only the files around it name.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::memory::Source;
use crate::transcript::jsonl::Object;
use crate::transcript::open_plain;

/// The key under which a kept copy has it, in its first object.
pub(super) const KEY: &str = "ctxscopeFolder";

/// From `tmp/PROJECT/.project_root`, or from the list in `projects.json`. An older `PROJECT` is the
/// hash of the path.
pub(super) fn folder_of(session: &Path) -> Option<String> {
    let project = session.ancestors().find(|above| above.ends_with("chats"))?.parent()?;
    let read = |path: &Path| Source::read(path, false).map(|source| source.raw);
    let listed = || {
        let (name, list) = (
            project.file_name()?.to_str()?,
            read(&project.parent()?.with_file_name("projects.json"))?,
        );
        let mut all =
            Object::parse(&list)?.object("projects").entries().collect::<Vec<_>>().into_iter();
        let is_its = |path: &str| format!("{:x}", Sha256::digest(path)) == name;
        all.find(|(path, short)| short.string().as_deref() == Some(name) || is_its(path))
            .map(|(path, _)| path)
    };
    read(&project.join(".project_root")).map(|path| path.trim().to_owned()).or_else(listed)
}

/// The session's bytes, with its folder put in.
pub(super) fn with_folder(session: &Path) -> io::Result<Box<dyn Read>> {
    let (mut rest, mut opening) = (BufReader::new(open_plain(session)?), Vec::new());
    if let Some(folder) = folder_of(session) {
        rest.read_until(b'{', &mut opening)?;
        opening.extend(format!("\"{KEY}\":{},", serde_json::json!(folder)).bytes());
    }
    Ok(Box::new(Cursor::new(opening).chain(rest)))
}
