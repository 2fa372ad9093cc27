//! Tells which of some files and folders changed, whether or not they exist yet.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ctxscope_core::System;
use notify_debouncer_full::notify::event::{MetadataKind, ModifyKind};
use notify_debouncer_full::notify::{
    self, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher,
};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

/// A reply is written as several lines; they are gathered for this long.
const GATHER: Duration = Duration::from_millis(15);
/// With the usual limit of open files, macOS refuses to watch more than about twenty folders.
const MOST_ON_MACOS: usize = 16;
const POLL_EVERY: Duration = Duration::from_secs(2);
/// File systems whose changes are made elsewhere, and never announced here.
const REMOTE: [&str; 9] =
    ["nfs", "nfs4", "cifs", "smb3", "9p", "drvfs", "fuse.sshfs", "vboxsf", "virtiofs"];

pub struct Watch {
    native: Option<Debouncer<RecommendedWatcher, NoCache>>,
    poller: Option<Debouncer<PollWatcher, NoCache>>,
    /// Each watched folder: whether all below it is watched too, and whether it is polled.
    folders: BTreeMap<PathBuf, (bool, bool)>,
    /// Files that are polled although their folders are watched.
    files: BTreeSet<PathBuf>,
    changed: Handler,
}

type Handler = Arc<dyn Fn(Vec<PathBuf>) + Send + Sync>;

fn debounced<W: Watcher>(changed: Handler) -> Option<Debouncer<W, NoCache>> {
    let polling = notify::Config::default().with_poll_interval(POLL_EVERY);
    let config =
        Config::default().with_timeout(GATHER).with_tick_rate(GATHER).with_notify_config(polling);
    let handle = move |events: DebounceEventResult| {
        // Our own reading shows up as access, and that of a database as a change of its journal's owner.
        let is_reading = |kind: EventKind| {
            kind.is_access()
                || matches!(
                    kind,
                    EventKind::Modify(ModifyKind::Metadata(
                        MetadataKind::Any | MetadataKind::Ownership
                    ))
                )
        };
        let writes = events.into_iter().flatten().filter(|event| !is_reading(event.kind));
        let each: Vec<Vec<PathBuf>> = writes.map(|event| event.event.paths).collect();
        if each.iter().any(Vec::is_empty) {
            changed(Vec::new());
        } else if !each.is_empty() {
            changed(each.concat());
        }
    };
    new_debouncer_opt(config, handle, NoCache).ok()
}

impl Watch {
    /// `changed` gets the paths, or none if events were missed and anything may have changed.
    pub fn new(changed: impl Fn(Vec<PathBuf>) + Send + Sync + 'static) -> Self {
        let changed: Handler = Arc::new(changed);
        Self {
            native: debounced(changed.clone()),
            poller: None,
            folders: BTreeMap::new(),
            files: BTreeSet::new(),
            changed,
        }
    }

    /// Watches these targets and no others. Call it again after a change: a missing folder may have come.
    pub fn set_targets(&mut self, targets: &BTreeSet<PathBuf>, always_poll: bool) {
        let mut wanted = Self::folders_for(targets);
        loop {
            self.watch(wanted.clone(), always_poll);
            // A folder that was made in the meantime was announced to nobody.
            let now = Self::folders_for(targets);
            if now == wanted {
                return;
            }
            (self.changed)(now.keys().filter(|new| !wanted.contains_key(*new)).cloned().collect());
            wanted = now;
        }
    }

    /// Each with whether all below it is wanted too.
    fn folders_for(targets: &BTreeSet<PathBuf>) -> BTreeMap<PathBuf, bool> {
        let mut wanted: BTreeMap<PathBuf, bool> = BTreeMap::new();
        for target in targets {
            // A file is watched through its folder, since editors replace files.
            if let Some(folder) = target.ancestors().find(|folder| folder.is_dir()) {
                *wanted.entry(folder.to_owned()).or_default() |= folder == target;
            }
        }
        // There a whole tree costs no more than one folder. On Linux it costs a watch for each in it.
        thin_out(
            &mut wanted,
            if System::THIS == System::MacOs { MOST_ON_MACOS } else { usize::MAX },
        );
        wanted
    }

    fn watch(&mut self, wanted: BTreeMap<PathBuf, bool>, always_poll: bool) {
        for (folder, (deep, polled)) in self.folders.clone() {
            if wanted.get(&folder) != Some(&deep) || always_poll && !polled {
                match polled {
                    true => self.poller.as_mut().map(|poller| poller.unwatch(&folder)),
                    false => self.native.as_mut().map(|native| native.unwatch(&folder)),
                };
                self.folders.remove(&folder);
            }
        }
        for (folder, deep) in wanted {
            if !self.folders.contains_key(&folder) {
                let mode =
                    if deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
                let polled = always_poll
                    || is_remote(&folder)
                    || self
                        .native
                        .as_mut()
                        .is_none_or(|watcher| watcher.watch(&folder, mode).is_err());
                if polled {
                    self.poller = self.poller.take().or_else(|| debounced(self.changed.clone()));
                    self.poller.as_mut().map(|poller| poller.watch(&folder, mode));
                }
                self.folders.insert(folder, (deep, polled));
            }
        }
    }

    /// For a system that announces no change while the writer holds a file open, as Codex does.
    pub fn poll_files(&mut self, files: BTreeSet<PathBuf>) {
        self.poller = self.poller.take().or_else(|| debounced(self.changed.clone()));
        let Some(poller) = &mut self.poller else { return };
        self.files.difference(&files).for_each(|file| _ = poller.unwatch(file));
        files
            .difference(&self.files)
            .for_each(|file| _ = poller.watch(file, RecursiveMode::NonRecursive));
        self.files = files;
    }

    /// A folder that was deleted loses its watch, even if another takes its name at once.
    pub fn renew(&mut self, folder: &Path) {
        if self.folders.get(folder).is_some_and(|(_, polled)| !polled) {
            self.folders.remove(folder);
        }
    }

    pub fn polls(&self) -> bool {
        self.folders.values().any(|(_, polled)| *polled)
    }
}

/// Leaves out what lies in a folder that is watched with all below it. While more than `most` are
/// left, the two that are nearest each other give way to the folder that holds both.
fn thin_out(folders: &mut BTreeMap<PathBuf, bool>, most: usize) {
    loop {
        let mut tree: Option<PathBuf> = None;
        folders.retain(|folder, deep| {
            let is_covered = tree.as_ref().is_some_and(|tree| folder.starts_with(tree));
            if *deep && !is_covered {
                tree = Some(folder.clone());
            }
            !is_covered
        });
        let pairs = folders.keys().zip(folders.keys().skip(1)).filter(|_| folders.len() > most);
        let parents = pairs.filter_map(|(a, b)| a.ancestors().find(|above| b.starts_with(above)));
        let Some(parent) = parents.max_by_key(|parent| parent.components().count()) else { return };
        folders.insert(parent.to_owned(), true);
    }
}

fn is_share(os: System, name: &str) -> bool {
    name.starts_with(r"\\") && !name.starts_with(r"\\?\")
        || os == System::MacOs && name.starts_with("/Volumes/")
}

fn is_remote(folder: &Path) -> bool {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    is_share(System::THIS, &folder.to_string_lossy())
        || std::fs::read_to_string("/proc/mounts")
            .is_ok_and(|mounts| is_mounted_remotely(&real, &mounts))
}

fn is_mounted_remotely(folder: &Path, mounts: &str) -> bool {
    let mounts = mounts.lines().filter_map(|line| {
        let mut fields = line.split(' ').skip(1);
        Some((fields.next()?.replace(r"\040", " "), fields.next()?))
    });
    let nearest =
        mounts.filter(|(point, _)| folder.starts_with(point)).max_by_key(|(point, _)| point.len());
    nearest.is_some_and(|(_, kind)| REMOTE.contains(&kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_folders_give_way_to_the_few_that_hold_them() {
        let skills = (0..40).map(|n| (format!("/me/.claude/skills/{n}").into(), false));
        let others = [("/me", false), ("/me/shop", true), ("/me/shop/api", false)];
        let mut folders = skills.chain(others.map(|(path, deep)| (path.into(), deep))).collect();
        thin_out(&mut folders, MOST_ON_MACOS);
        let left: Vec<_> =
            folders.iter().map(|(path, deep)| (path.to_str().unwrap(), *deep)).collect();
        assert_eq!(left, [("/me", false), ("/me/.claude/skills", true), ("/me/shop", true)]);
    }

    #[test]
    fn a_polled_file_tells_of_its_change_with_no_watch_on_its_folder() {
        let (file, (tell, told)) =
            (tempfile::NamedTempFile::new().unwrap(), std::sync::mpsc::channel());
        let mut watch = Watch::new(move |paths| _ = tell.send(paths));
        watch.poll_files([file.path().to_owned()].into());
        file.as_file()
            .set_modified(std::time::SystemTime::now() + Duration::from_secs(60))
            .unwrap();
        assert_eq!(told.recv_timeout(POLL_EVERY * 30).unwrap(), [file.path()]);
    }

    #[test]
    fn shares_are_polled() {
        assert!(
            is_share(System::Windows, r"\\wsl$\Debian")
                && !is_share(System::Windows, r"\\?\C:\shop")
        );
        assert!(
            is_share(System::MacOs, "/Volumes/nas") && !is_share(System::Linux, "/Volumes/nas")
        );
    }

    #[test]
    fn the_nearest_mount_decides() {
        let mounts =
            "/dev/sda / ext4 rw\nC: /mnt/my\\040drive 9p rw\ntmpfs /mnt/my\\040drive/tmp tmpfs rw";
        let remote = ["/home/a", "/mnt/my drive/shop", "/mnt/my drive/tmp/x"]
            .map(|path| is_mounted_remotely(Path::new(path), mounts));
        assert_eq!(remote, [false, true, false]);
    }
}
