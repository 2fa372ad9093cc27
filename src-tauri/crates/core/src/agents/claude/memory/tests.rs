use std::path::Path;

use super::*;
use crate::agents::claude::Claude;
use crate::agents::{Agent, named};
use crate::memory::{MemoryFile, Source};
use crate::testing::Desk;
use crate::transcript::{Category, Origin};
use crate::window::drift;

const CLAUDE: &dyn Agent = &Claude;

impl Desk {
    fn memory(&self) -> Memory {
        CLAUDE.survey(&self.places, &self.shop, None).unwrap()
    }

    fn labels(&self, loads: Loads) -> Vec<String> {
        self.memory()
            .files
            .into_iter()
            .filter(|file| file.loads == loads)
            .map(|file| file.label)
            .collect()
    }

    fn file(&self, label: &str) -> MemoryFile {
        self.memory()
            .files
            .into_iter()
            .find(|file| file.label == label)
            .unwrap_or_else(|| panic!("no {label}"))
    }

    fn auto_memory(&self) -> String {
        format!(
            ".claude/projects/{}/memory",
            crate::agents::claude::folders::folder_name(&self.shop.to_string_lossy())
        )
    }
}

const API_RULE: &str = "---\npaths:\n  - \"src/api/**/*.{ts,js}\"\n---\nValidate bodies.";

#[test]
fn sources_load_in_the_clients_order() {
    let desk = Desk::with(&[
        ("system/claude-code/CLAUDE.md", "m"),
        (".claude/CLAUDE.md", "u @~/notes.md"),
        ("notes.md", "n"),
        (".claude/rules/mine.md", "r"),
        ("CLAUDE.md", "a"),
        ("shop/CLAUDE.local.md", "l"),
        ("shop/CLAUDE.md", "p"),
        ("shop/AGENTS.md", "ignored"),
        ("shop/.claude/rules/team/style.md", "s"),
        ("shop/.claude/rules/old.md", "o"),
        ("shop/.claude/settings.json", r#"{"claudeMdExcludes":["**/old.md"]}"#),
    ]);
    desk.write(&format!("{}/MEMORY.md", desk.auto_memory()), "i");
    let order = [
        "~/system/claude-code/CLAUDE.md",
        "~/.claude/CLAUDE.md",
        "~/notes.md",
        "~/.claude/rules/mine.md",
        "~/CLAUDE.md",
        "CLAUDE.md",
        ".claude/rules/team/style.md",
        "CLAUDE.local.md",
        "memory/MEMORY.md",
    ];
    assert_eq!(desk.labels(Loads::Start), order);
    assert_eq!(desk.labels(Loads::Never), ["AGENTS.md", ".claude/rules/old.md"]);
}

#[test]
fn agents_md_loads_alone_or_when_imported() {
    let desk = Desk::with(&[("shop/AGENTS.md", "a"), (".claude/CLAUDE.md", "u")]);
    assert_eq!(desk.file("AGENTS.md").loads, Loads::Start);
    desk.write("shop/CLAUDE.local.md", "@AGENTS.md");
    assert_eq!(
        (desk.labels(Loads::Never).len(), desk.file("AGENTS.md").kind),
        (0, FileKind::Import)
    );
}

#[test]
fn imports_stop_at_code_depth_cycles_and_the_projects_edge() {
    let desk = Desk::with(&[
        (
            "shop/CLAUDE.md",
            "@d1.md `@span.md` @alice @gone.md @~/secret.md @my\\ notes.md\n```\n@span.md\n```",
        ),
        ("shop/span.md", "x"),
        ("shop/my notes.md", "@CLAUDE.md"),
        ("secret.md", "hush"),
    ]);
    (1..=5).for_each(|n| desk.write(&format!("shop/d{n}.md"), format!("@d{}.md", n + 1)));
    assert_eq!(
        desk.labels(Loads::Start),
        ["CLAUDE.md", "d1.md", "d2.md", "d3.md", "d4.md", "my notes.md"]
    );
    assert_eq!(desk.labels(Loads::Never), ["d5.md", "gone.md", "~/secret.md"]);
    assert_eq!(desk.file("d2.md").reason, "Imported by CLAUDE.md → d1.md.");
    assert!(
        desk.file("my notes.md").problems[0].to_string().contains("in turn")
            && desk.file("~/secret.md").parts().is_empty()
    );
    desk.write(".claude.json", serde_json::json!({ "projects": { desk.shop.to_str().unwrap(): { "hasClaudeMdExternalIncludesApproved": true } } }).to_string());
    assert_eq!(desk.file("~/secret.md").text, "hush");
}

#[test]
fn what_the_model_does_not_get_is_marked() {
    let desk = Desk::with(&[(
        "shop/CLAUDE.md",
        "---\na: b\n---\nOne <!-- inline -->\n\n<!-- block -->\n\nTwo",
    )]);
    let hidden = |file: MemoryFile| {
        file.parts().into_iter().filter(|(sent, _)| !sent).map(|(_, text)| text).collect::<Vec<_>>()
    };
    assert_eq!(hidden(desk.file("CLAUDE.md")), ["---\na: b\n---\n", "<!-- block -->\n\n"]);
    let index = format!("{}/MEMORY.md", desk.auto_memory());
    desk.write(
        &index,
        format!("<!-- c -->\n{}", (1..=201).map(|n| format!("- {n}\n")).collect::<String>()),
    );
    assert_eq!(hidden(desk.file("memory/MEMORY.md")), ["<!-- c -->\n", "- 201\n"]);
    desk.write(&index, format!("{}\n", "é".repeat(5000)).repeat(3));
    assert_eq!(desk.file("memory/MEMORY.md").text.lines().count(), 2);
}

#[test]
fn a_path_pulls_in_its_rules_and_nested_files() {
    let desk = Desk::with(&[
        ("shop/.claude/rules/api.md", API_RULE),
        ("shop/.claude/rules/docs.md", "---\npaths: \"*.md, docs/**\"\n---\nd"),
        ("shop/src/CLAUDE.local.md", "@more.md"),
        ("shop/src/more.md", "m"),
        ("shop/build/CLAUDE.md", "ignored by git"),
        ("shop/.gitignore", "build\nCLAUDE.local.md"),
    ]);
    assert_eq!(
        desk.labels(Loads::OnDemand),
        [".claude/rules/api.md", ".claude/rules/docs.md", "src/CLAUDE.local.md", "src/more.md"]
    );
    let pulled = |path| {
        CLAUDE
            .pulled_by(&desk.places, &desk.shop, path)
            .unwrap()
            .iter()
            .map(|path| crate::paths::file_name(path).to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(pulled("./src/api/v1/new.ts"), ["api.md", "CLAUDE.local.md", "more.md"]);
    assert_eq!((pulled("README.md"), pulled("lib/README.md").len()), (vec!["docs.md".into()], 0));
}

#[test]
fn skills_agents_and_servers_are_listed_without_secrets() {
    let desk = Desk::with(&[
        ("shop/.claude/skills/lint/SKILL.md", "---\ndescription: Lints.\n---\nBody"),
        ("shop/.claude/skills/ship/SKILL.md", "---\ndisable-model-invocation: true\n---\nBody"),
        (
            "shop/.claude/agents/r.md",
            "---\nname: reviewer\ndescription: Use when: asked\n---\nPrompt",
        ),
        (".claude/plugins/cache/market/kit/1.0/commands/go.md", "Goes."),
        (".claude/settings.json", r#"{"enabledPlugins":{"kit@market":true}}"#),
        ("shop/.mcp.json", r#"{"mcpServers":{"stock":{"env":{"KEY":"hunter2"}}}}"#),
        ("shop/.claude/settings.json", r#"{"env":{"KEY":hunter2}}"#),
    ]);
    assert_eq!(
        ["lint", "kit:go", "reviewer"].map(|name| desk.file(name).text),
        ["- lint: Lints.", "- kit:go: Goes.", "- reviewer: Use when: asked"]
    );
    assert_eq!(
        (desk.file("ship").loads, desk.memory().servers),
        (Loads::OnDemand, vec!["stock".into()])
    );
    assert!(
        desk.file(".claude/settings.json").reason.to_string().contains("line 1")
            && !format!("{:?}", desk.memory()).contains("hunter2")
    );
}

#[test]
fn odd_files_each_get_a_row() {
    let utf16: Vec<u8> = "\u{feff}Привіт".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let desk = Desk::with(&[]);
    for (bytes, loads, text, problem) in [
        (&utf16[..], Loads::Start, "Привіт", "UTF-16"),
        (b"\xef\xbb\xbf---\r\npaths: a\r\n---\r\nx", Loads::OnDemand, "x", "BOM"),
        (b"a\r\nb", Loads::Start, "a\nb", "line endings"),
        (b"---\npaths: [a\n---\nx", Loads::Start, "x", "as YAML"),
        (b"---\npaths: \"a[\"\n---\nx", Loads::OnDemand, "x", "a mistake"),
        (&vec![b'a'; 5 << 20], Loads::Never, "", "over 4 MiB"),
        (
            "@a.md ".repeat(600).as_bytes(),
            Loads::Start,
            "@a.md ".repeat(600).trim(),
            "over 500 imports",
        ),
    ] {
        desk.write("shop/.claude/rules/r.md", bytes);
        let file = desk.file(".claude/rules/r.md");
        assert!(
            (file.loads, file.text.as_str()) == (loads, text)
                && file.problems[0].to_string().contains(problem),
            "{problem}: {:?}",
            file.problems
        );
    }
}

#[cfg(unix)]
#[test]
fn link_loops_end() {
    let desk = Desk::with(&[("shop/.claude/rules/a.md", "a")]);
    std::os::unix::fs::symlink("CLAUDE.md", desk.shop.join("CLAUDE.md")).unwrap();
    std::os::unix::fs::symlink(".", desk.shop.join(".claude/rules/again")).unwrap();
    assert_eq!(desk.labels(Loads::Start), [".claude/rules/a.md"]);
    assert!(
        ["CLAUDE.md", ".claude/rules/again"].iter().all(|label| desk
            .file(label)
            .reason
            .to_string()
            .contains("loop"))
    );
}

#[test]
fn worktrees_share_auto_memory() {
    let desk = Desk::with(&[
        ("shop/.git/worktrees/w/commondir", "../.."),
        ("w/.git", "gitdir: ../shop/.git/worktrees/w"),
    ]);
    desk.write(&format!("{}/MEMORY.md", desk.auto_memory()), "shared");
    assert_eq!(
        CLAUDE.survey(&desk.places, &desk.places.home.join("w"), None).unwrap().files[0].text,
        "shared"
    );
}

#[test]
fn codex_takes_one_file_a_folder_within_its_budget() {
    let desk = Desk::with(&[
        (".codex/AGENTS.md", "mine"),
        (".codex/config.toml", "project_doc_max_bytes = 8\n[mcp_servers.docs]\ncommand = 'x'"),
        ("AGENTS.md", "above the root"),
        ("shop/.git/HEAD", ""),
        ("shop/AGENTS.override.md", "one\n"),
        ("shop/AGENTS.md", "overridden"),
        ("shop/web/AGENTS.md", "two\nthree"),
    ]);
    let memory =
        named("codex").unwrap().survey(&desk.places, &desk.shop.join("web"), None).unwrap();
    let loaded: Vec<_> = memory
        .files
        .iter()
        .filter(|file| file.loads == Loads::Start)
        .map(|file| &*file.text)
        .collect();
    assert_eq!(
        (loaded, memory.files.len(), &*memory.servers[0]),
        (vec!["mine", "one", "two"], 4, "docs")
    );
}

#[test]
fn an_old_clients_memory_is_carved_from_the_unrecorded_tile() {
    let desk = Desk::with(&[
        ("shop/CLAUDE.md", "Never push to main.\n\n<!-- note -->"),
        ("shop/.claude/rules/api.md", API_RULE),
    ]);
    let script = |version| {
        desk.script()
            .version(version)
            .prompt("Never push to main.")
            .read("src/api/a.ts", "let a")
            .reply("ok")
    };
    let on_disk = |version| {
        let analysis = desk.analyse(&script(version));
        let window = analysis.last_window();
        assert_eq!(window.tokens, analysis.session.requests[1].tokens());
        window
            .tiles
            .iter()
            .filter(|tile| tile.from_disk && tile.category == Category::Memory)
            .map(|tile| (tile.origin, analysis.text(tile)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        on_disk("2.1.90"),
        [
            (Origin::Startup, "Never push to main.".into()),
            (Origin::OnDemand, "Validate bodies.".into())
        ]
    );
    assert_eq!(
        on_disk("2.0.76"),
        [
            (Origin::Startup, "Never push to main.\n\n<!-- note -->".into()),
            (Origin::Startup, "Validate bodies.".into())
        ]
    );

    let later = script("2.1.90")
        .compact("The API is being mended.")
        .reply("ok")
        .read("src/api/b.ts", "let b")
        .reply("ok");
    let findings = crate::fates::words(&desk.analyse(&later), 0).unwrap();
    assert_eq!(
        (
            findings.verdict.alarms,
            &*findings.instructions[0].label,
            findings.instructions[0].back.is_some()
        ),
        (0, ".claude/rules/api.md", true)
    );
}

#[test]
fn a_file_edited_mid_session_is_stale_until_it_is_loaded_again() {
    let desk = Desk::with(&[("shop/CLAUDE.md", "Use pnpm.\nUse tabs.")]);
    let script = desk
        .script()
        .prompt("Hi")
        .memory("CLAUDE.md", "Use npm.\nUse tabs.")
        .edit("CLAUDE.md", "npm", "pnpm")
        .reply("ok");
    let drift_of = |script| drift(&desk.analyse(script), &desk.memory()).remove(0);
    let drift = drift_of(&script);
    assert_eq!(
        (drift.stale, drift.lines.join("|"), Path::new(&drift.path)),
        (true, "-Use npm.|+Use pnpm.| Use tabs.".into(), &*desk.shop.join("CLAUDE.md"))
    );
    let reloaded =
        script.clone().compact("s").memory("CLAUDE.md", "Use pnpm.\nUse tabs.").reply("ok");
    let drift = drift_of(&reloaded);
    assert!(!drift.stale && drift.lines.is_empty());
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(200))]
    #[test]
    fn the_parts_of_any_file_make_it_up(text in "(---\n|<!--|-->|\n|é|@a |`|> |- | ){0,30}", lines in 0usize..6, bytes in 0usize..40) {
        let mut source = Source::parse(text.as_bytes(), true);
        source.cut_after(lines, bytes);
        assert_eq!(source.parts().into_iter().map(|(_, part)| part).collect::<String>(), text);
        assert!(source.loaded().len() <= bytes);
    }
}

#[test]
fn a_subfolder_has_the_repositorys_skills_and_local_settings_and_no_say_over_other_folders() {
    let skill = "--- \nname: own\ndescription: Ships.\n---\nSteps.";
    let desk = Desk::with(&[
        ("shop/.git/HEAD", ""),
        ("shop/CLAUDE.md", "Excluded."),
        ("shop/web/CLAUDE.md", "One.\n\n<!-- aside -->\n\nTwo."),
        ("shop/.claude/skills/own/SKILL.md", skill),
        (
            "shop/.claude/skills/quiet/SKILL.md",
            "---\ndescription: Tags.\ndisable-model-invocation: Yes\n---\n",
        ),
        ("shop/.claude/agents/README.md", "# Agents"),
        (
            "shop/.claude/settings.local.json",
            r#"{"claudeMdExcludes":["**/shop/CLAUDE.md"],"disabledMcpjsonServers":["off"]}"#,
        ),
        ("shop/web/.claude/settings.json", r#"{"autoMemoryDirectory":"~/private"}"#),
        ("shop/web/.mcp.json", r#"{"mcpServers":{"on":{},"off":{}}}"#),
        ("private/MEMORY.md", "Private."),
        (".claude/settings.json", r#"{"enabledPlugins":{"kit@market":true}}"#),
        (
            ".claude/plugins/cache/market/kit/2/.claude-plugin/plugin.json",
            r#"{"skills":["./more","../1/skills"]}"#,
        ),
        (".claude/plugins/cache/market/kit/2/more/new/SKILL.md", "New."),
        (".claude/plugins/cache/market/kit/1/skills/old/SKILL.md", "Old."),
        (".claude/plugins/cache/market/kit/1/.orphaned_at", "1"),
    ]);
    let memory = CLAUDE.survey(&desk.places, &desk.shop.join("web"), None).unwrap();
    let sent: Vec<_> = memory
        .files
        .iter()
        .filter(|file| file.loads == Loads::Start)
        .map(|file| &*file.text)
        .collect();
    assert_eq!(
        (sent, memory.servers.clone()),
        (vec!["One.\n\nTwo.", "- own: Ships.", "- kit:new: New."], vec!["on".to_owned()])
    );
}
