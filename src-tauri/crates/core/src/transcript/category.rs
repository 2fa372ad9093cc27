//! What an item is, and the few families that the first level of a chart shows.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::say;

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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, TS)]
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

    pub fn name(self) -> String {
        match self {
            Self::System => say!("System prompt"),
            Self::ToolSchema => say!("Tool schemas"),
            Self::Listing => say!("Skill and agent lists"),
            Self::Memory => say!("Memory files"),
            Self::Skill => say!("Skills"),
            Self::Summary => say!("Summary"),
            Self::User => say!("Your words"),
            Self::Image => say!("Images"),
            Self::Reply => say!("Replies"),
            Self::Thinking => say!("Thinking"),
            Self::Edit => say!("Edits"),
            Self::Plan => say!("Plans and tasks"),
            Self::File => say!("Files read"),
            Self::Search => say!("Searches"),
            Self::Command => say!("Command output"),
            Self::Web => say!("Web"),
            Self::Mcp => say!("MCP results"),
            Self::OtherTool => say!("Other tools"),
            Self::Subagent => say!("Subagent reports"),
            Self::Reminder => say!("Hooks and reminders"),
            Self::Unrecorded => say!("Unrecorded"),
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

    pub fn name(self) -> String {
        match self {
            Self::Unrecorded => say!("Unrecorded"),
            Self::Setup => say!("Setup"),
            Self::Memory => say!("Memory"),
            Self::Summary => say!("Summary"),
            Self::You => say!("You"),
            Self::Assistant => say!("Assistant"),
            Self::Files => say!("Files"),
            Self::Commands => say!("Commands"),
            Self::External => say!("Web and MCP"),
            Self::Agents => say!("Subagents"),
            Self::Reminders => say!("Reminders"),
        }
    }
}
