//! The list of a project's rules, in the real window.
#![cfg(target_os = "linux")]

use ctxscope_tests::{Home, Window};

#[tokio::test]
async fn a_suggestion_becomes_a_rule_a_line_in_the_file_and_a_guard() {
    let home = Home::default();
    home.save(
        "s",
        &home
            .script()
            .prompt("Never push to main.")
            .reply("ok")
            .compact("The shop.")
            .run("git push origin main", "ok"),
    );
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.click("button", "Rules").await;
    window.sees(".rule", "broken once").await;
    window.click(".rule label", "Never push").await;
    window.sees(".rule button", "Remove").await;
    window.click(".rule button", "Add to CLAUDE.md").await;
    window.sees("dialog pre", "+ - Never push to main.").await;
    window.click("dialog button:enabled", "Make this change").await;
    window.click(".rule button", "Take out of the file").await;
    window.sees(".rule", "only in the chat").await;
    assert!(!home.path("shop/CLAUDE.md").exists());
    window.click(".rule button", "Set a guard…").await;
    window.sees("dialog .calls", "git push origin main").await;
    window.click("dialog button:enabled", "Make this change").await;
    window.sees(".guard", "Bash(git push *)").await;
    assert!(
        std::fs::read_to_string(home.path("shop/.claude/settings.local.json"))
            .unwrap()
            .contains("\"ask\"")
    );
}
