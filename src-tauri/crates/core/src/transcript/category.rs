//! What an item is, and the few families that the first level of a chart shows.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    System,
    ToolSchema,
    Listing,
    Memory,
    Skill,
    Summary,
    User,
    Image,
    Reply,
    Thinking,
    Edit,
    Plan,
    File,
    Search,
    Command,
    Web,
    Mcp,
    OtherTool,
    Subagent,
    Reminder,
    Unrecorded,
}

/// In stacking order, from the bottom.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, serde::Deserialize, TS,
)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    Unrecorded,
    Setup,
    Memory,
    Summary,
    You,
    Assistant,
    Files,
    Commands,
    External,
    Agents,
    Reminders,
}

impl Category {
    pub fn family(self) -> Family {
        match self {
            Self::System | Self::ToolSchema | Self::Listing => Family::Setup,
            Self::Memory | Self::Skill => Family::Memory,
            Self::Summary => Family::Summary,
            Self::User | Self::Image => Family::You,
            Self::Reply | Self::Thinking | Self::Edit | Self::Plan => Family::Assistant,
            Self::File | Self::Search => Family::Files,
            Self::Command => Family::Commands,
            Self::Web | Self::Mcp | Self::OtherTool => Family::External,
            Self::Subagent => Family::Agents,
            Self::Reminder => Family::Reminders,
            Self::Unrecorded => Family::Unrecorded,
        }
    }
}

impl Family {
    pub const ALL: [Self; 11] = [
        Self::Unrecorded,
        Self::Setup,
        Self::Memory,
        Self::Summary,
        Self::You,
        Self::Assistant,
        Self::Files,
        Self::Commands,
        Self::External,
        Self::Agents,
        Self::Reminders,
    ];
}

terms!(Category => "category", Family => "family");
