//! Memory that an older client sent without recording it, taken from today's disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Basis, Tile, TileId, TileSource, Unrecorded};
use crate::analysis::Key;
use crate::memory::{FileKind, Loads, MemoryFile, UnrecordedFiles};
use crate::transcript::{Category, ItemIndex, Origin};
use crate::{Analysis, facts};

/// A file in a window, and the read that brought it in.
pub(crate) type Inferred = (Arc<MemoryFile>, Option<ItemIndex>);

impl Analysis {
    fn disk(&self) -> Arc<UnrecordedFiles> {
        self.cached(Key::FilesOnDisk, || {
            let reads =
                || (0..self.session.items.len()).filter_map(|at| self.file_read(at)).collect();
            let read = |folder| {
                self.agent.unrecorded(&self.user.places, folder, &self.session.info, &reads)
            };
            self.folder().map(read).unwrap_or_default()
        })
    }

    /// Where the file that an item read lies now.
    fn file_read(&self, index: ItemIndex) -> Option<PathBuf> {
        let item = &self.session.items[index];
        let path = item.path.as_ref().filter(|_| {
            item.category == Category::File && item.origin == Origin::Result && !item.failed
        })?;
        Some(self.path_now(path))
    }

    /// The unrecorded files of a window that holds these items.
    pub(crate) fn inferred(&self, items: &[ItemIndex]) -> Vec<Inferred> {
        let (disk, all) = (self.disk(), &self.session.items);
        if disk.files.is_empty() {
            return Vec::new();
        }
        let compacted = items.iter().any(|at| all[*at].category == Category::Summary);
        let reads: Vec<(ItemIndex, PathBuf)> =
            items.iter().filter_map(|at| Some((*at, self.file_read(*at)?))).collect();
        let memory = items.iter().filter(|at| all[**at].category == Category::Memory);
        let recorded: Vec<PathBuf> =
            memory.filter_map(|at| Some(self.path_now(all[*at].path.as_ref()?))).collect();
        let unrecorded = disk
            .files
            .iter()
            .filter(|file| !recorded.iter().any(|path| path == Path::new(&file.path)));
        unrecorded
            .filter_map(|file| match file.loads {
                Loads::Start
                    if file.kind == FileKind::Skill && compacted && !disk.relists_skills =>
                {
                    None
                }
                Loads::Start => Some((file.clone(), None)),
                Loads::OnDemand | Loads::Never => reads
                    .iter()
                    .find(|(_, path)| file.is_pulled_by(path))
                    .map(|(read, _)| (file.clone(), Some(*read))),
            })
            .collect()
    }

    /// The bytes of start-up memory that the transcript lacks.
    pub(super) fn inferred_bytes(&self) -> usize {
        self.inferred(&[])
            .iter()
            .filter(|(file, _)| file.is_instructions())
            .map(|(file, _)| file.text.len())
            .sum()
    }

    /// Gives the inferred files tiles out of what is unrecorded, so that the sum stays the same.
    pub(super) fn carve(
        &self,
        tiles: &mut Vec<Tile>,
        opened: usize,
        estimate: impl Fn(&str) -> u32,
    ) {
        let items: Vec<ItemIndex> = tiles.iter().filter_map(|tile| tile.index).collect();
        for (file, read) in self.inferred(&items) {
            let wanted = estimate(&file.text);
            let mut tokens = 0;
            let gaps = if read.is_some() {
                [Unrecorded::Hidden, Unrecorded::PutBack]
            } else {
                [Unrecorded::Startup, Unrecorded::History]
            };
            for tile in tiles.iter_mut() {
                // A small nested file hides in the measured size of the read that brought it.
                let spare = match tile.source {
                    TileSource::Unrecorded(gap) if gaps.contains(&gap) => tile.tokens,
                    TileSource::Item(item) if Some(item) == read => tile.tokens / 8,
                    TileSource::Item(_) | TileSource::Unrecorded(_) | TileSource::Disk(_) => 0,
                };
                let taken = spare.min(wanted - tokens);
                (tile.tokens, tokens) = (tile.tokens - taken, tokens + taken);
            }
            let category =
                if file.is_instructions() { Category::Memory } else { Category::Listing };
            tiles.push(Tile {
                id: TileId::on_disk(&file.path),
                index: None,
                line: None,
                category,
                family: category.family(),
                origin: if read.is_some() { Origin::OnDemand } else { Origin::Startup },
                label: (&file.label).into(),
                group: Some(if file.is_instructions() {
                    (&file.label).into()
                } else if file.kind == FileKind::Skill {
                    facts::label_skill_list()
                } else {
                    facts::label_agent_list()
                }),
                tokens,
                basis: Basis::Estimated,
                shrunk: false,
                from_disk: true,
                since: read.map_or(opened, |read| self.session.first_sent(read)),
                source: TileSource::Disk(file),
            });
        }
        tiles.retain(|tile| tile.tokens > 0 || !matches!(tile.source, TileSource::Unrecorded(_)));
    }
}
