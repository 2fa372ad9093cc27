//! Every command and flag, with its help.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use ctxscope_core::agents;

const EXAMPLES: &str = "\
Examples:
  ctxscope sessions --project .      the sessions of this folder
  ctxscope context                   what fills the newest session's window
  ctxscope diff --compaction last    what its last compaction kept and lost
  ctxscope review                    ask your model which of its losses matter
  ctxscope brief                     ask it what still applies, before a compaction
  ctxscope knows 'port 8443'         whether that is still in the window
  ctxscope recover                   a note that puts back what was lost
  ctxscope memory                    which instruction files load here, and why
  ctxscope checkup                   what to change
  ctxscope search tax rounding       where that came up, in any session
  ctxscope export -o report.html     a report to share, with secrets masked
  ctxscope hook install              put back losses from inside your agent
  ctxscope timeline 3f2a --json      one session, by the start of its id
  ctxscope open .                    this folder in the desktop app
  ctxscope serve                     the app in a browser, where no window opens";

/// See what is in a coding agent's context window, and what each compaction kept and lost.
#[derive(Parser)]
#[command(name = "ctxscope", version, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// Print JSON in place of a report
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// List sessions, the most recent first
    Sessions {
        /// Only those of this folder, its subfolders and its git worktrees
        #[arg(long, value_name = "DIR")]
        project: Option<PathBuf>,
    },
    /// Show the window's size over a session, and its compactions
    Timeline(Transcript),
    /// Show what one request's window holds
    Context {
        #[command(flatten)]
        transcript: Transcript,
        /// Its number as the app shows it, or its id from `timeline --json` [default: the last]
        #[arg(long, value_name = "N|ID")]
        request: Option<String>,
        /// Include each item's whole text
        #[arg(long)]
        text: bool,
    },
    /// Show what a compaction kept and lost
    Diff {
        #[command(flatten)]
        transcript: Transcript,
        /// Its number, from 1, or `last` [default: every one]
        #[arg(long, value_name = "N|last", value_parser = which)]
        compaction: Option<Which>,
    },
    /// Ask a model what a compaction lost that matters, and verify its answer
    Review(Review),
    /// Ask a model what still applies in a session, and verify its answer
    Brief(Brief),
    /// Tell whether a phrase, a file name or a value is still in the window
    Knows {
        phrase: String,
        #[command(flatten)]
        transcript: Transcript,
        /// Its number or its id [default: the window as it is now]
        #[arg(long, value_name = "N|ID")]
        request: Option<String>,
    },
    /// Print a note with your own words that compactions have dropped
    Recover {
        #[command(flatten)]
        transcript: Transcript,
        /// Only what this one took: its number, from 1, or `last` [default: all that is missing now]
        #[arg(long, value_name = "N|last", value_parser = which)]
        compaction: Option<Which>,
        /// Print the missing standing rules as lines for CLAUDE.md
        #[arg(long)]
        claude_md: bool,
    },
    /// Print what a fresh session needs to take over from this one
    Handover(Transcript),
    /// List the memory files of a project: what loads, when and why
    Memory {
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// Include each file's text, as the model gets it
        #[arg(long)]
        text: bool,
        /// Follow Codex's rules in place of Claude Code's
        #[arg(long)]
        codex: bool,
        /// Follow this agent's rules
        #[arg(long, conflicts_with = "codex", default_value = "claude-code", value_parser = agents::ALL.map(|agent| agent.habits().id))]
        agent: String,
    },
    /// Find what wastes or spoils a session's window, and what the session cost
    Checkup(Transcript),
    /// Search the prompts, replies, summaries, paths and commands of all sessions
    Search {
        /// Each must occur, whole or as the start of a word; those in double quotes as a phrase
        #[arg(required = true)]
        words: Vec<String>,
        #[command(flatten)]
        among: Among,
    },
    /// Write a report to share: a session as one HTML file, or a compaction as Markdown
    Export(Export),
    /// Answer an agent's hook on standard input; or install or uninstall the hook
    #[command(args_conflicts_with_subcommands = true)]
    Hook {
        /// The agent that is calling
        #[arg(long, value_name = "ID", default_value = agents::ALL[0].habits().id, value_parser = agents::ALL.map(|agent| agent.habits().id))]
        agent: String,
        /// The event, for an agent whose input does not name it
        #[arg(long, value_name = "NAME")]
        event: Option<String>,
        #[command(subcommand)]
        change: Option<HookChange>,
    },
    /// Stop the agent from running a command or touching files, whatever it remembers
    #[command(subcommand)]
    Guard(GuardCommand),
    /// Run the MCP server with which Claude Code can look up what has left its window
    Mcp,
    /// Print a status line for Claude Code, from its JSON on standard input
    Statusline,
    /// Serve the app as a page on this machine's loopback, for SSH, WSL and containers
    Serve {
        /// A project folder, a config folder or a transcript [default: the last project]
        path: Option<PathBuf>,
        /// [default: any free one]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Open a project folder, a config folder or a transcript in the desktop app
    Open {
        #[arg(default_value = ".")]
        path: PathBuf,
    },
}

#[derive(clap::Args)]
pub struct Among {
    /// Only the sessions of this folder
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Only this session: its path or its id
    #[arg(long, value_name = "FILE")]
    pub session: Option<PathBuf>,
    /// Only what one of these said
    #[arg(long, value_enum)]
    pub speaker: Option<Speaker>,
    /// Which 60 hits to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..1_000_000))]
    pub page: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Speaker {
    User,
    Assistant,
    Summary,
    Tool,
}

#[derive(clap::Args)]
pub struct Review {
    #[command(flatten)]
    pub transcript: Transcript,
    /// Its number, from 1, or `last`
    #[arg(long, value_name = "N|last", value_parser = which, default_value = "last")]
    pub compaction: Which,
    #[command(flatten)]
    pub asking: Asking,
}

#[derive(clap::Args)]
pub struct Brief {
    #[command(flatten)]
    pub transcript: Transcript,
    /// As things stood just before this one: its number, from 1, or `last` [default: now]
    #[arg(long, value_name = "N|last", value_parser = which)]
    pub compaction: Option<Which>,
    #[command(flatten)]
    pub asking: Asking,
}

#[derive(clap::Args)]
pub struct Asking {
    /// The agent through which the question goes [default: the one chosen in the app, or the session's own]
    #[arg(long, value_name = "ID", value_parser = agents::ALL.map(|agent| agent.habits().id))]
    pub through: Option<String>,
    /// As that agent names it, such as `sonnet` [default: the one chosen in the app, or the session's own]
    #[arg(long, value_name = "M")]
    pub model: Option<String>,
    /// Send the question without asking first
    #[arg(long, short)]
    pub yes: bool,
    /// Print the question, for any chat model, and send nothing
    #[arg(long, conflicts_with = "answer")]
    pub print: bool,
    /// Take the answer from this file, or from standard input, and send nothing
    #[arg(long, value_name = "PATH|-")]
    pub answer: Option<PathBuf>,
    /// Delete the stored answer, and send nothing
    #[arg(long, conflicts_with_all = ["answer", "print"])]
    pub remove: bool,
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    pub transcript: Transcript,
    /// The file to write; a name that ends in .md means Markdown [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Markdown about the last compaction, in place of HTML
    #[arg(long)]
    pub markdown: bool,
    /// Markdown about this compaction
    #[arg(long, value_name = "N|last", value_parser = which)]
    pub compaction: Option<Which>,
    /// Leave out all of the session's text
    #[arg(long, conflicts_with = "unmasked")]
    pub sizes_only: bool,
    /// Keep secrets, mail addresses and your name as they are
    #[arg(long)]
    pub unmasked: bool,
    /// Hide this word too; give it once for each word
    #[arg(long, value_name = "WORD")]
    pub hide: Vec<String>,
    /// Replace the file even if it is no earlier report
    #[arg(long)]
    pub force: bool,
    /// Print the texts that the report would hold, and write nothing
    #[arg(long)]
    pub preview: bool,
}

#[derive(Subcommand)]
pub enum HookChange {
    /// Add the hook to an agent's settings, and to Claude Code's a status line, after showing the change
    Install {
        #[command(flatten)]
        target: Target,
        /// Replace a status line that is already set
        #[arg(long)]
        replace_statusline: bool,
        /// Before each compaction, ask your model what still applies. Each time is a paid request
        #[arg(long)]
        brief: bool,
        /// Stop asking for that
        #[arg(long, conflicts_with = "brief")]
        no_brief: bool,
        /// Between an automatic compaction and your next message, ask before a lasting action
        #[arg(long)]
        pause: bool,
        /// Stop doing that
        #[arg(long, conflicts_with = "pause")]
        no_pause: bool,
    },
    /// Take them out again
    Uninstall(Target),
}

#[derive(clap::Subcommand)]
pub enum GuardCommand {
    /// Set a guard, after showing the change and the past calls that it would have stopped
    Add {
        #[command(flatten)]
        guarded: Guarded,
        /// Ask each time, and do not refuse
        #[arg(long)]
        ask: bool,
        /// The rule that it keeps
        #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
        reason: String,
        /// Make the change without asking first
        #[arg(long, short)]
        yes: bool,
    },
    /// List the past calls that such a guard would have stopped
    Try(Guarded),
    /// List a project's guards, and your own rules
    List(InProject),
    /// Remove a guard
    Remove {
        id: String,
        #[command(flatten)]
        project: InProject,
        /// Make the change without asking first
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(clap::Args)]
pub struct Guarded {
    #[command(flatten)]
    pub what: Pattern,
    /// The agent to guard
    #[arg(long, value_name = "ID", default_value = agents::ALL[0].habits().id, value_parser = agents::ALL.map(|agent| agent.habits().id))]
    pub agent: String,
    #[command(flatten)]
    pub project: InProject,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Pattern {
    /// The first words of a command, such as "git push"
    #[arg(long, value_name = "WORDS")]
    pub command: Option<String>,
    /// Files that must not be changed, from the project's folder
    #[arg(long, value_name = "GLOB")]
    pub edit: Option<String>,
    /// Files that must not be read
    #[arg(long, value_name = "GLOB")]
    pub read: Option<String>,
}

#[derive(clap::Args)]
pub struct InProject {
    /// The project's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub project: PathBuf,
}

#[derive(clap::Args)]
pub struct Target {
    /// The agent whose settings change
    #[arg(long, value_name = "ID", default_value = agents::ALL[0].habits().id, value_parser = agents::ALL.map(|agent| agent.habits().id))]
    pub agent: String,
    /// Change this project's local settings [default: the user's, for all projects]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Do not ask
    #[arg(long, short)]
    pub yes: bool,
}

#[derive(clap::Args)]
pub struct Transcript {
    /// A transcript's path or a session id [default: the newest session of the current folder]
    pub file: Option<PathBuf>,
    /// Where the session's working folder is now, if it has moved
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub enum Which {
    Number(usize),
    Last,
}

impl Which {
    /// The index among `count` compactions. None only for the last of none.
    pub fn index(self, count: usize) -> Option<usize> {
        match self {
            Self::Number(number) => Some(number - 1),
            Self::Last => count.checked_sub(1),
        }
    }
}

fn which(text: &str) -> Result<Which, &'static str> {
    match text.parse() {
        Ok(number @ 1..) => Ok(Which::Number(number)),
        _ if text == "last" => Ok(Which::Last),
        _ => Err("give a number from 1, or `last`"),
    }
}
