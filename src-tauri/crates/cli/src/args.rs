//! Every command and flag. Their help is in help.ftl.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use ctxscope_core::{Error, agents, facts};

#[derive(Parser)]
#[command(name = "ctxscope", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Sessions {
        #[arg(long, value_name = "DIR")]
        project: Option<PathBuf>,
    },
    Timeline(Transcript),
    Context {
        #[command(flatten)]
        transcript: Transcript,
        #[arg(long, value_name = "N|ID")]
        request: Option<String>,
        #[arg(long)]
        text: bool,
    },
    Diff {
        #[command(flatten)]
        transcript: Transcript,
        #[arg(long, value_name = "N|last", value_parser = which)]
        compaction: Option<Which>,
    },
    Review(Review),
    Brief(Brief),
    Knows {
        phrase: String,
        #[command(flatten)]
        transcript: Transcript,
        #[arg(long, value_name = "N|ID")]
        request: Option<String>,
    },
    Recover {
        #[command(flatten)]
        transcript: Transcript,
        #[arg(long, value_name = "N|last", value_parser = which)]
        compaction: Option<Which>,
        #[arg(long)]
        claude_md: bool,
    },
    Handover(Transcript),
    Memory {
        #[arg(default_value = ".")]
        dir: PathBuf,
        #[arg(long)]
        text: bool,
        #[arg(long)]
        codex: bool,
        #[arg(long, conflicts_with = "codex", default_value = "claude-code", value_parser = agents::ALL.map(|agent| agent.habits().id))]
        agent: String,
    },
    Checkup(Transcript),
    Search {
        #[arg(required = true)]
        words: Vec<String>,
        #[command(flatten)]
        among: Among,
    },
    Export(Export),
    #[command(args_conflicts_with_subcommands = true)]
    Hook {
        #[arg(long, value_name = "ID", default_value = agents::ALL[0].habits().id, value_parser = agents::ALL.map(|agent| agent.habits().id))]
        agent: String,
        #[arg(long, value_name = "NAME")]
        event: Option<String>,
        #[command(subcommand)]
        change: Option<HookChange>,
    },
    #[command(subcommand)]
    Guard(GuardCommand),
    Mcp,
    Statusline,
    Serve {
        path: Option<PathBuf>,
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    Completions {
        shell: clap_complete::Shell,
    },
    Open {
        #[arg(default_value = ".")]
        path: PathBuf,
    },
}

#[derive(clap::Args)]
pub struct Among {
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    pub session: Option<PathBuf>,
    #[arg(long, value_enum)]
    pub speaker: Option<Speaker>,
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
    #[arg(long, value_name = "N|last", value_parser = which, default_value = "last")]
    pub compaction: Which,
    #[command(flatten)]
    pub asking: Asking,
}

#[derive(clap::Args)]
pub struct Brief {
    #[command(flatten)]
    pub transcript: Transcript,
    #[arg(long, value_name = "N|last", value_parser = which)]
    pub compaction: Option<Which>,
    #[command(flatten)]
    pub asking: Asking,
}

#[derive(clap::Args)]
pub struct Asking {
    #[arg(long, value_name = "ID", value_parser = agents::ALL.map(|agent| agent.habits().id))]
    pub through: Option<String>,
    #[arg(long, value_name = "M")]
    pub model: Option<String>,
    #[arg(long, short)]
    pub yes: bool,
    #[arg(long, conflicts_with = "answer")]
    pub print: bool,
    #[arg(long, value_name = "PATH|-")]
    pub answer: Option<PathBuf>,
    #[arg(long, conflicts_with_all = ["answer", "print"])]
    pub remove: bool,
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    pub transcript: Transcript,
    #[arg(long, short, value_name = "PATH")]
    pub output: Option<PathBuf>,
    #[arg(long)]
    pub markdown: bool,
    #[arg(long, value_name = "N|last", value_parser = which)]
    pub compaction: Option<Which>,
    #[arg(long, conflicts_with = "unmasked")]
    pub sizes_only: bool,
    #[arg(long)]
    pub unmasked: bool,
    #[arg(long, value_name = "WORD")]
    pub hide: Vec<String>,
    #[arg(long)]
    pub force: bool,
    #[arg(long)]
    pub preview: bool,
}

#[derive(Subcommand)]
pub enum HookChange {
    Install {
        #[command(flatten)]
        target: Target,
        #[arg(long)]
        replace_statusline: bool,
        #[arg(long)]
        brief: bool,
        #[arg(long, conflicts_with = "brief")]
        no_brief: bool,
        #[arg(long)]
        pause: bool,
        #[arg(long, conflicts_with = "pause")]
        no_pause: bool,
    },
    Uninstall(Target),
}

#[derive(clap::Subcommand)]
pub enum GuardCommand {
    Add {
        #[command(flatten)]
        guarded: Guarded,
        #[arg(long)]
        ask: bool,
        #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
        reason: String,
        #[arg(long, short)]
        yes: bool,
    },
    Try(Guarded),
    List(InProject),
    Remove {
        id: String,
        #[command(flatten)]
        project: InProject,
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(clap::Args)]
pub struct Guarded {
    #[command(flatten)]
    pub what: Pattern,
    #[arg(long, value_name = "ID", default_value = agents::ALL[0].habits().id, value_parser = agents::ALL.map(|agent| agent.habits().id))]
    pub agent: String,
    #[command(flatten)]
    pub project: InProject,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Pattern {
    #[arg(long, value_name = "WORDS")]
    pub command: Option<String>,
    #[arg(long, value_name = "GLOB")]
    pub edit: Option<String>,
    #[arg(long, value_name = "GLOB")]
    pub read: Option<String>,
}

#[derive(clap::Args)]
pub struct InProject {
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub project: PathBuf,
}

#[derive(clap::Args)]
pub struct Target {
    #[arg(long, value_name = "ID", default_value = agents::ALL[0].habits().id, value_parser = agents::ALL.map(|agent| agent.habits().id))]
    pub agent: String,
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    #[arg(long, short)]
    pub yes: bool,
}

#[derive(clap::Args)]
pub struct Transcript {
    pub file: Option<PathBuf>,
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

fn which(text: &str) -> Result<Which, Error> {
    match text.parse() {
        Ok(number @ 1..) => Ok(Which::Number(number)),
        _ if text == "last" => Ok(Which::Last),
        _ => Err(Error::Unusable(facts::usage_bad_compaction())),
    }
}
