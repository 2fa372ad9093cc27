//! The real window, while files change under it.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::path::Path;
use std::time::SystemTime;

use ctxscope_core::sample::Script;
use ctxscope_tests::{Home, Window};

/// Appends what the file lacks of the script, but for its last `short` bytes.
fn grow(path: &Path, script: &Script, short: usize) {
    let (bytes, written) = (script.jsonl().into_bytes(), path.metadata().unwrap().len() as usize);
    std::fs::File::options()
        .append(true)
        .open(path)
        .unwrap()
        .write_all(&bytes[written..bytes.len() - short])
        .unwrap();
}

fn just_begun(home: &Home) -> Script {
    home.script()
        .at(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64)
        .prompt("Never push to main.")
        .reply("Understood.")
}

#[tokio::test]
async fn every_view_follows_a_session_through_its_compaction() {
    let home = Home::default();
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.sees("h2", "No session was started").await;
    let mut script = just_begun(&home);
    let path = home.save("s", &script);
    window.sees(".session", "running").await;
    window.sees("h2", "Request 1").await;

    script = script.read("cart.ts", &"let cart = 1;\n".repeat(900)).reply("Read.");
    grow(&path, &script, 40);
    window.sees("h2", "Request 2").await;
    grow(&path, &script, 0);
    window.click(".treemap .tile[aria-label^=cart]", "").await;
    script = script.read("tax.ts", &"let tax = 2;\n".repeat(900)).reply("Read too.");
    grow(&path, &script, 0);
    window.sees(".treemap .tile", "tax.ts").await;
    window.sees(".inspector", "let cart").await;

    window.click("[role=tab]", "Conversation").await;
    script = script.reply("A late remark.");
    grow(&path, &script, 0);
    window.sees("article", "A late remark.").await;

    window.click("[role=tab]", "Compactions").await;
    script = script.compact("The cart and the tax were read.");
    grow(&path, &script, 0);
    window.sees(".toast", "This compaction lost 1 rule of yours").await;
    window.sees("button", "This may still change").await;
    window.sees(".pill", "lost something").await;
    grow(&path, &script.prompt("Never push to main.").reply("Noted."), 0);
    window.sees(".remark", "The agent has it again").await;

    home.write("shop/CLAUDE.md", "Use pnpm.");
    window.sees("footer", "tokens").await;
    std::fs::remove_file(&path).unwrap();
    window.sees("header", "deleted").await;
    window.sees(".remark", "The agent has it again").await;
}

#[tokio::test]
async fn a_database_is_followed_through_its_log() {
    let home = Home::default();
    let writer =
        rusqlite::Connection::open(home.write(".local/share/opencode/opencode.db", "")).unwrap();
    let schema = "PRAGMA journal_mode = WAL;
        CREATE TABLE session_v2 (id, parent_id, directory, title, time_updated);
        CREATE TABLE session_message (id, session_id, type, seq INTEGER PRIMARY KEY, time_updated, data)";
    writer.execute_batch(schema).unwrap();
    writer
        .execute(
            "INSERT INTO session_v2 VALUES ('ses_1', NULL, ?, 'Work', 1)",
            [home.path("shop").to_str()],
        )
        .unwrap();
    let reply = || {
        let data = r#"{"tokens":{"input":900},"content":[{"type":"text","text":"ok"}]}"#;
        writer
            .execute(
                "INSERT INTO session_message VALUES (hex(randomblob(8)), 'ses_1', 'assistant', NULL, 1, ?)",
                [data],
            )
            .unwrap();
    };
    reply();
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.sees(".session", "OpenCode").await;
    window.sees("header", "900 tokens").await;
    reply();
    window.sees("h2", "Request 2").await;
}

#[tokio::test]
async fn polling_follows_too_and_says_so() {
    let home = Home::default();
    home.write(home.places().data.join("settings.json"), r#"{"version":1,"poll":true}"#);
    let script = just_begun(&home);
    let path = home.save("s", &script);
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.sees("footer", "every 2 seconds").await;
    window.sees("h2", "Request 1").await;
    grow(&path, &script.reply("More."), 0);
    window.sees("h2", "Request 2").await;
}

#[tokio::test]
async fn the_hook_is_installed_in_the_folder_that_the_settings_name() {
    let home = Home::from_the_desktop();
    let window = Window::open(&home, &[]).await;
    window.click("button", "Settings").await;
    let named = home.path("work");
    std::fs::create_dir(&named).unwrap();
    window.click("dialog button", "Choose Claude Code’s folder").await;
    window.fill("full path", &format!("{}\u{e007}", named.display())).await;
    window.sees("dialog code", named.to_str().unwrap()).await;
    window.script("document.querySelector('dialog .scroll').scrollTop = 0").await;
    window.click("dialog th label", "Claude Code").await;
    window.sees("dialog pre", "PreCompact").await;
    assert!(!named.join("settings.json").exists());
    window.click("dialog button", "Make this change").await;
    window.sees("dialog", "Done.").await;
    assert!(named.join("settings.json").exists() && !home.path(".claude").exists());
    assert_eq!(home.json(&["hook", "install", "--yes"])["changed"], false);
}

#[tokio::test]
async fn the_first_screen_leads_to_what_needs_attention() {
    let home = Home::default();
    home.save("s", &just_begun(&home).compact("The shop.").reply("ok"));
    let window = Window::open(&home, &[]).await;
    window.sees(".attention button", "% full").await;
    window.click("button", "Turn on for Claude Code").await;
    window.click("dialog button:enabled", "Make this change").await;
    window.sees(".attention", "Protection is on for Claude Code").await;
    window.click(".attention button", "lost something").await;
    window.sees(".verdict", "This compaction lost 1 rule of yours.").await;
}
