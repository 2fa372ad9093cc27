//! Instructions from files that a compaction lost or cut, and when each came back.

use serde::Serialize;
use ts_rs::TS;

use super::Route;
use crate::transcript::{Category, ItemIndex, Millis, Origin};
use crate::window::Tile;
use crate::{Analysis, say};

#[derive(Debug, Clone, Serialize, TS)]
pub struct LostInstruction {
    /// That of its tile in the window before.
    pub id: String,
    pub label: String,
    pub path: Option<String>,
    /// What it is, and what brings it back.
    pub about: String,
    pub cut: bool,
    pub back: Option<Return>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Return {
    pub index: ItemIndex,
    pub request: usize,
    pub time: Option<Millis>,
}

impl Analysis {
    pub(super) fn lost_instructions(&self, index: usize) -> Vec<LostInstruction> {
        let Ok(diff) = self.diff(index) else { return Vec::new() };
        let provisional = self.session.compactions[index].next_request().is_none();
        let mut lost: Vec<LostInstruction> = Vec::new();
        for routed in diff
            .items
            .iter()
            .rev()
            .filter(|item| item.route >= Route::CutShort && item.route != Route::Unknown)
        {
            let (tile, cut) = (&routed.tile, routed.route == Route::CutShort);
            let about = match (tile.category, tile.origin) {
                (Category::Memory, Origin::OnDemand)
                    if tile.label.replace('\\', "/").contains(".claude/rules/") =>
                {
                    say!("Path rule · returns when a matching file is read")
                }
                (Category::Memory, Origin::OnDemand) => {
                    say!("Nested memory file · returns when a file beside it is read")
                }
                (Category::Skill, Origin::OnDemand | Origin::PutBack) if tile.group.is_some() => {
                    say!("Skill · returns whole when it is used again")
                }
                // Before the next request, the client has not yet said which lists it sends again.
                (Category::Listing, _) if !provisional => {
                    say!("List · returns when the session is resumed")
                }
                _ => continue,
            };
            let label = tile
                .group
                .clone()
                .filter(|_| tile.category == Category::Listing)
                .unwrap_or(tile.label.clone());
            if lost.iter().all(|known| known.label != label) {
                let path = (tile.category == Category::Memory).then(|| tile.label.clone());
                lost.push(LostInstruction {
                    id: tile.id.clone(),
                    label,
                    path,
                    about,
                    cut,
                    back: self.return_of(tile, index),
                });
            }
        }
        lost.reverse();
        lost
    }

    fn return_of(&self, tile: &Tile, compaction: usize) -> Option<Return> {
        let session = &self.session;
        let mut later = self.items_after(compaction);
        let index = later.find(|at| {
            let item = &session.items[*at];
            self.would_load(*at, tile)
                || item.category == tile.category
                    && matches!(item.origin, Origin::OnDemand | Origin::Startup)
                    && session.label(*at) == tile.label
        })?;
        Some(Return { index, request: session.first_sent(index), time: session.items[index].time })
    }
}
