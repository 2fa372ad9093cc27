//! Opens an agent's database while the agent is using it.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

/// With a write-ahead log beside it, a reader holds up no writer. Without one nobody is
/// writing, and it is read as it lies, which takes no lock and leaves no file behind.
pub(super) fn open(path: &Path) -> rusqlite::Result<Connection> {
    // The log lies beside the file itself, not beside a link to it.
    let path = crate::paths::real(path);
    let is_in_use = Path::new(&format!("{}-wal", path.display())).exists();
    let name = path.to_string_lossy().replace('%', "%25").replace('?', "%3f").replace('#', "%23");
    let address = format!("file:{name}?{}", if is_in_use { "mode=ro" } else { "immutable=1" });
    let db = Connection::open_with_flags(
        address,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
    )?;
    db.busy_timeout(Duration::from_secs(2))?;
    // One snapshot for all that follows.
    db.execute_batch("PRAGMA trusted_schema = OFF; BEGIN")?;
    Ok(db)
}
