//! All that `--json` prints. Programs depend on it: add keys, but never rename or remove one.
//! No type of the core appears here.

pub mod guards;
mod words;

use serde::Serialize;

pub use words::{Word, Worded};

macro_rules! shapes {
    ($($name:ident { $($(#[$option:meta])* $key:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Serialize)]
        pub struct $name { $($(#[$option])* pub $key: $kind),* }
    )*};
}

shapes! {
    Sessions { sessions: Vec<Session> }
    Session {
        path: String,
        id: String,
        agent: String,
        project: String,
        title: String,
        requests: usize,
        compactions: usize,
    }

    Timeline { requests: Vec<Request>, events: Vec<Event>, problems: Vec<Problem>, window: u32, auto_compact: u32, window_known: bool, estimated: bool }
    Request { id: String, line: u32, tokens: u32 }
    Event { kind: Word, line: u32, before: Option<u32>, after: Option<u32> }
    Problem { line: u32, message: String }

    Window { tokens: u32, items: Vec<Item> }
    Item {
        id: String,
        line: Option<u32>,
        category: Word,
        label: String,
        tokens: u32,
        basis: Word,
        from_disk: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    }

    Diff { compactions: Vec<Compaction> }
    Compaction {
        line: u32,
        before: Option<u32>,
        after: Option<u32>,
        status: Word,
        verdict: String,
        judge: Word,
        caveats: Vec<Word>,
        messages: Vec<Message>,
        afterwards: Vec<Afterwards>,
        findings: Vec<Finding>,
        unsupported: Vec<String>,
        items: Vec<Routed>,
    }
    Afterwards { kind: Word, line: u32, text: String, earlier: Option<u32>, held: Option<bool> }
    Message { line: u32, fate: Word, missing: Vec<String>, state: Word, outcome: Outcome }
    Outcome { files: Vec<String>, actions: Vec<Action>, reply: Option<String> }
    Action { line: u32, kind: Word, text: String }
    Later { line: u32, text: String }
    Finding {
        line: u32,
        kind: Word,
        text: String,
        fate: Word,
        moot: bool,
        later: Vec<Later>,
        important: bool,
        restored: bool,
        evidence: Option<String>,
        judge: Word,
        why: Option<String>,
    }
    Routed { id: String, line: Option<u32>, label: String, tokens: u32, route: Word }

    Review { status: Word, verdict: String, thrown_out: usize, findings: Vec<Finding>, unsupported: Vec<String> }

    Brief { applies: Vec<Applies>, thrown_out: usize }
    Applies { line: u32, text: String, kind: Word, by: Word }

    Knows { presence: Word, left_at: Option<Departure>, places: Vec<Place>, more: usize }
    Departure { kind: Word, line: u32 }
    Place { line: Option<u32>, label: String, held: bool, text: String }

    Note { text: String, tokens: u32 }

    Memory { files: Vec<MemoryFile>, servers: Vec<String> }
    MemoryFile {
        path: String,
        loads: Word,
        reason: String,
        tokens: u32,
        returns: bool,
        problems: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    }

    Checkup { findings: Vec<Advice>, cost: Costs, now: Option<WhatNow> }
    WhatNow { good_moment: bool, suggested: Word, choices: Vec<Choice>, compact: String }
    Choice { way: Word, tokens: u32, cost_once: Option<f64>, cost_each: Option<f64> }
    Advice {
        kind: Word,
        urgency: Word,
        title: String,
        detail: String,
        tokens: Option<u32>,
        remedy: String,
        evidence: Vec<Pointer>,
        more: usize,
    }
    Pointer { label: String, line: Option<u32> }
    Costs { total: Option<Cost>, requests: Vec<Option<Cost>>, compactions: Vec<Option<Cost>> }
    Cost { input: f64, output: f64, cache_read: f64, cache_write: f64 }

    Search { hits: Vec<Hit>, total: usize }
    Hit {
        path: String,
        id: Option<String>,
        title: String,
        line: u32,
        category: Word,
        held: bool,
        text: String,
    }

    Written { path: String }
    Preview { text: String }
    HookChange { path: String, changed: bool }
    Serving { url: String }
    Nothing {}
}
