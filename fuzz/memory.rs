//! Any bytes as a project's memory and settings files, split at NUL bytes. Nothing may panic.
#![no_main]

use ctxscope_core::{Places, agents};

const FILES: [&str; 12] = [
    "shop/CLAUDE.md",
    "shop/.claude/rules/a.md",
    "shop/.claude/settings.json",
    "shop/.claude/skills/a/SKILL.md",
    "shop/src/AGENTS.md",
    "shop/AGENTS.md",
    "auto/MEMORY.md",
    ".codex/config.toml",
    "shop/GEMINI.md",
    "shop/.gemini/settings.json",
    "shop/opencode.json",
    "shop/.github/instructions/a.instructions.md",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let home = tempfile::tempdir().unwrap();
    for (name, content) in FILES.iter().zip(bytes.split(|byte| *byte == 0)) {
        let path = home.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    let (places, shop) = (Places::under(home.path()), home.path().join("shop"));
    for agent in agents::ALL {
        agent
            .survey(&places, &shop, None)
            .unwrap()
            .files
            .iter()
            .for_each(|file| drop(file.parts()));
        agent.pulled_by(&places, &shop, "src/a.ts").unwrap();
    }
});
