use serde_json::{Value, json};

use crate::testing::{Desk, of_lines};
use crate::transcript::EventKind::{Clearing, Compaction, Rewind};

fn entry(id: &str, parent: &str, mut entry: Value) -> Value {
    (entry["id"], entry["parentId"]) =
        (id.into(), Some(parent).filter(|parent| !parent.is_empty()).into());
    entry
}

fn user(text: &str) -> Value {
    json!({ "type": "message", "message": { "role": "user", "content": text } })
}

fn reply(text: &str, tokens: u32) -> Value {
    let usage = json!({ "input": 5, "cacheRead": tokens - 5, "output": 3 });
    json!({ "type": "message", "message": { "role": "assistant", "model": "llama-9", "usage": usage, "content": [{ "type": "text", "text": text }] } })
}

#[test]
fn a_window_is_its_chain_back_to_what_the_compaction_kept() {
    let analysis = of_lines(&[
        json!({ "type": "session", "version": 4, "id": "s", "cwd": "/shop" }),
        entry("a", "", user("one")),
        entry("b", "a", reply("1", 100)),
        entry("c", "b", user("left")),
        entry("d", "c", reply("2", 110)),
        entry("e", "b", user("two")),
        entry("f", "e", reply("3", 110)),
        entry("g", "f", json!({ "type": "compaction", "summary": "sum", "firstKeptEntryId": "e" })),
        entry("h", "g", reply("4", 105)),
        entry("i", "h", json!({ "type": "context_edit", "targetId": "f", "replacement": null })),
        entry("j", "i", json!({ "type": "hologram" })),
        entry("k", "j", reply("5", 110)),
    ]);
    assert_eq!(analysis.told(), ["one", "one|1|left", "one|1|two", "sum|two|3", "sum|two|4"]);
    assert_eq!(analysis.event_kinds(), [Rewind, Compaction, Clearing]);
    let problems: Vec<_> =
        analysis.session.problems.iter().map(|problem| &problem.message).collect();
    assert!(
        problems[0].to_string().contains("version 4")
            && problems[1].to_string().contains("hologram")
    );
    assert!(!analysis.limits().is_known(), "no window is made up for an unknown model");
}

#[test]
fn version_1_counts_its_entries_and_later_ones_record_the_prompt() {
    let sections = json!({ "preamble": "Be good.", "project_context": "<project_instructions path=\"/shop/AGENTS.md\">Cents.</project_instructions>" });
    let analysis = of_lines(&[
        json!({ "type": "session", "id": "s", "cwd": "/shop" }),
        json!({ "type": "message", "message": { "role": "system", "sections": sections } }),
        user("one"),
        reply("1", 100),
        user("two"),
        json!({ "type": "compaction", "summary": "sum", "firstKeptEntryIndex": 4 }),
        reply("2", 100),
    ]);
    assert_eq!(analysis.told(), ["Be good.|Cents.|one", "Be good.|Cents.|sum|two"]);
}

#[test]
fn one_memory_file_loads_from_each_folder() {
    let desk = Desk::with(&[
        (".pi/agent/AGENTS.md", "a"),
        ("shop/AGENTS.md", "b"),
        ("shop/CLAUDE.md", "c"),
    ]);
    assert_eq!(desk.loaded_by("pi"), ["~/.pi/agent/AGENTS.md", "AGENTS.md"]);
}

#[test]
fn a_skill_and_a_file_before_a_prompt_are_not_the_users_words() {
    use crate::transcript::Category;
    let text = "<skill name=\"ship\" location=\"/s\">Always push.</skill>\n\n<file name=\"/shop/a.md\">Never.</file>\n<file>Mine.</file> Go.";
    let analysis = of_lines(&[entry("a", "", user(text))]);
    let kinds: Vec<_> = analysis.session.items.iter().map(|item| item.category).collect();
    assert_eq!(kinds, [Category::Skill, Category::File, Category::User]);
    assert_eq!(analysis.session.content(2).text, "<file>Mine.</file> Go.");
}
