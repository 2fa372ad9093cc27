//! What `guard` prints with `--json`.

use serde::Serialize;

#[derive(Serialize)]
pub struct Guards {
    pub guards: Vec<Guard>,
}

#[derive(Serialize)]
pub struct Guard {
    pub id: String,
    pub agent: String,
    pub kind: &'static str,
    pub pattern: String,
    pub ask: bool,
    pub reason: String,
    pub in_force: bool,
}

#[derive(Serialize)]
pub struct GuardId {
    pub id: String,
}

#[derive(Serialize)]
pub struct PastCalls {
    pub calls: Vec<PastCall>,
}

#[derive(Serialize)]
pub struct PastCall {
    pub path: String,
    pub line: u32,
    pub text: String,
}
