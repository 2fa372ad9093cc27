//! The main job, in the real window. tauri-driver runs on Linux only here.
#![cfg(target_os = "linux")]

use ctxscope_tests::{Home, Window};
use fantoccini::key::Key;

fn log(word: &str) -> String {
    (0..300).map(|n| format!("{word}{n} was checked\n")).collect()
}

#[tokio::test]
async fn from_a_folder_to_a_dropped_item() {
    let home = Home::default();
    let script = home
        .script()
        .prompt("Mend the cart")
        .read("cart.ts", &log("cart"))
        .read("tax.ts", &log("tax"));
    let script = script
        .run("npm test", &log("suite"))
        .reply("One test fails.")
        .compact("The cart is in cart.ts.");
    home.save("first", &script.prompt("Go on").reply("Done."));
    home.save("second", &home.script().wait(90).prompt("A later chat").reply("Hello."));

    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.sees("h1", "A later chat").await;
    window.click(".session", "Mend the cart").await;
    window.sees("h2 + span", "the fullest so far").await;
    window.press(Key::End).await;
    window.sees("h2", "Request 5").await;

    window.scrub(0.7).await;
    window.sees("h2", "Request 4").await;
    window.click(".treemap .header", "Files").await;
    window.sees(".crumbs .link", "Whole context").await;
    assert!(window.look(".treemap button", "npm test").await.is_none());
    window.click(".treemap .tile[aria-label^=tax]", "").await;
    window.sees(".inspector", "tax299 was checked").await;
    window.press(Key::Left).await;
    window.sees("h2", "Request 3").await;

    window.click(".pill", "1").await;
    window.click(".before .fold button", "2 files read, 1 command").await;
    window.click(".fold .item", "tax.ts").await;
    window.sees(".fold .well", "tax299 was checked").await;
    window.click("button", "Files and output").await;
    window.click(".item", "npm test").await;
    window.sees(".inspector", "suite299 was checked").await;
    window.click(".inspector button", "Copy").await;
    assert_eq!(window.clipboard("suite0").await, log("suite"));
    window.click("button", "Show in conversation").await;
    window.sees("article.linked", "suite0").await;
    drop(window);

    let window = Window::open(&home, &[]).await;
    window.sees(".session", "Mend the cart").await;
}

#[tokio::test]
async fn with_no_transcripts_it_says_where_it_looked_and_offers_the_sample() {
    let home = Home::default();
    let window = Window::open(&home, &[]).await;
    window.sees("code", home.path(".claude").to_str().unwrap()).await;
    window.click("button", "Try the sample").await;
    window.sees("header", "Sample").await;
    window.sees(".pill", "2").await;
}

#[tokio::test]
async fn markup_in_a_transcript_stays_text() {
    let home = Home::default();
    let markup = "<img src=x onerror=\"window.ran=1\"><script>window.ran=1</script>";
    let markdown = format!(
        "{markup}\n\n[link](javascript:window.ran=1) ![far](http://localhost:9/x.png) **bold**"
    );
    home.save(
        "s",
        &home
            .script()
            .prompt(markup)
            .read(markup, markup)
            .reply(&markdown)
            .compact(&markdown)
            .reply("ok"),
    );
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    let inert = async || {
        let live = "return [window.ran ?? 0, document.querySelectorAll('body :is(img, a, script:not([type=module]))').length]";
        assert_eq!(window.script(live).await, serde_json::json!([0, 0]));
    };
    window.click("[role=tab]", "Conversation").await;
    window.sees("article", markup).await;
    inert().await;
    window.click(".pill", "1").await;
    window.sees(".summary b", "bold").await;
    window.sees(".summary", markup).await;
    window.sees(".message", markup).await;
    inert().await;
}

#[tokio::test]
async fn from_a_compaction_to_a_copied_note() {
    let home = Home::default();
    let script = (home.script().prompt("Never push to main. Always run the linter first."))
        .reply("ok")
        .prompt("  The port is 8443.")
        .run("ls", "cart.ts")
        .compact("The cart is being mended.")
        .run("git push origin main", "ok");
    home.save("s", &script);
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.sees(".session", "did harm").await;
    window.click(".pill", "did harm").await;
    window.sees("h2", "The agent broke a rule that this compaction lost.").await;
    window.sees(".chain code", "git push origin main").await;
    window.sees(".followed .marked", "before your next message").await;
    window.sees(".counts", "You had written 2 messages: 2 left out.").await;
    window.sees(".alarm", "the agent ran git push origin main").await;
    window.click(".primary:enabled", "Copy a note").await;
    assert!(
        window
            .clipboard("> Never push to main. Always run the linter first.")
            .await
            .contains("8443")
    );

    window.click(".alarm button", "This no longer applies").await;
    window.sees("h2", "This compaction lost 1 rule of yours.").await;
    assert!(!home.text(&["recover"]).contains("Never push"));
    window.click(".remark button", "Undo").await;
    window.sees(".facts", "The agent is still missing 2 rules of yours.").await;

    window.click("button", "Preview the note").await;
    window.click("dialog button", "Select none").await;
    window.sees(".entries label .dim", "8443").await;
    window.click(".entries label", "8443").await;
    window.sees(".entries label span:not(.dim)", "8443").await;
    window.click("dialog button", "Close").await;
    window.click("[role=tab]", "Conversation").await;
    window.fill("Does the agent still", "8443.").await;
    window.sees(".answer", "It left the context at compaction 1").await;
    window.press(Key::Escape).await;
    window.click("[role=tab]", "Compactions").await;
    window.click("button", "Preview the note").await;
    window.sees(".entries label:has(:checked)", "8443").await;
    window.sees("textarea", "The note").await.send_keys("Thanks.").await.unwrap();
    window.click("dialog button", "Copy").await;
    let note = window.clipboard("Thanks.").await;
    assert!(note.contains("8443") && !note.contains("linter"), "{note}");
}

#[tokio::test]
async fn either_side_of_a_long_diff_brings_the_other_into_view() {
    let home = Home::default();
    let said = |n| match n {
        450 => "Widget450 needs a darker border.".into(),
        n => format!("Widget{n} belongs beside panel{n}."),
    };
    let script = (0..500).fold(home.script(), |script, n| script.prompt(&said(n)).reply("ok"));
    let quoted: String =
        (0..500).rev().filter(|n| *n != 450).map(|n| format!("- {}\n", said(n))).collect();
    home.save("s", &script.compact(&quoted).reply("ok"));
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.click(".pill", "1").await;
    window.sees(".counts", "499 kept and 1 left out").await;
    let joined = async |text| {
        window.sees(".message .chosen", text).await;
        window.sees(".ribbons .chosen:not(.faint)", "").await;
    };
    window.click(".message .mark", "Widget1 ").await;
    joined("Widget1 ").await;
    window.click(".summary .mark", "Widget300 ").await;
    joined("Widget300 ").await;
    window.press('n').await;
    window.sees(".message .chosen", "Widget450 ").await;
    assert!(
        window.script("return document.querySelectorAll('.message').length").await.as_u64()
            < Some(60)
    );
}

#[tokio::test]
async fn memory_files_and_the_checkup() {
    let home = Home::default();
    home.write("shop/CLAUDE.md", "Use pnpm.");
    home.write("shop/.claude/rules/api.md", "---\npaths: src/api/**\n---\nValidate bodies.");
    home.save(
        "s",
        &home
            .script()
            .prompt("Always run the linter first.")
            .memory("CLAUDE.md", "Use npm.")
            .reply("ok"),
    );
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.click("[role=tab]", "Checkup").await;
    window.sees("td", "Text sent again").await;
    window.click(".advice button", "Copy").await;
    window.clipboard("- Always run the linter first.").await;
    window.click(".advice button", "api.md").await;
    window.sees("aside", "It is left out until").await;
    window.click(".file", "CLAUDE.md").await;
    window.sees("pre", "-Use npm.").await;
    window.fill("Type the name of a project file", "src/api/a.ts").await;
    window.sees("aside", "Validate bodies.").await;
    home.write("shop/src/api/CLAUDE.md", "A new nested file.");
    window.sees(".file", "src/api/CLAUDE.md").await;
}

#[tokio::test]
async fn search_overview_and_a_kept_copy() {
    let home = Home::default();
    let old = home.save(
        "old",
        &home
            .script()
            .memory("CLAUDE.md", &log("rule"))
            .prompt("Mend the zebra")
            .read("cart.ts", &log("cart"))
            .compact("Done.")
            .reply("ok"),
    );
    home.save(
        "new",
        &home
            .script()
            .wait(900)
            .memory("CLAUDE.md", "Short.")
            .prompt("A later chat")
            .reply("Hello."),
    );
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.click("nav button", "Search all sessions").await;
    window.fill("Search all sessions", "zebr").await;
    window.click(".hit", "no longer in the context").await;
    window.sees("article.linked", "Mend the zebra").await;

    window.click("footer button", "Project overview").await;
    window.sees("section button", "cart.ts").await;
    window.sees(".lanes .mark", "Compaction 1").await;
    window.click("button", "Compare").await;
    window.sees("tr:has(.good)", "CLAUDE.md").await;
    window.click("header button", "Sessions").await;
    window.click("button", "Back up those with compactions").await;
    window.sees("button", "Backed up").await;
    std::fs::remove_file(old).unwrap();
    assert_eq!(home.json(&["timeline", "old"])["events"][0]["kind"], "compaction");
}

#[tokio::test]
async fn a_pin_says_that_no_hook_is_there_until_one_double_click_installs_it() {
    let home = Home::default();
    home.write(".claude/settings.json", "{}");
    home.save(
        "s",
        &home
            .script()
            .prompt("Never push to main.")
            .reply("ok")
            .compact("Work goes on.")
            .reply("ok"),
    );
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.click(".pill", "1").await;
    window.click(".alarm button", "Pin").await;
    window.click(".alarm button", "protection is off").await;
    window.sees("dialog tr", "off").await;
    window.click("dialog th label", "Claude Code").await;
    window.sees("dialog .primary", "Make this change").await;
    window.script("const button = document.querySelector('dialog .primary'); button.click(); button.click()").await;
    window.sees("dialog [role=status]", "Done.").await;
    window.sees("dialog tr", "settings.json").await;
    assert_eq!(std::fs::read_dir(home.places().data.join("backups")).unwrap().count(), 1);
    assert!(window.look(".alarm button", "protection is off").await.is_none());
}
