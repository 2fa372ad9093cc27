//! A review through a stand-in for the client, on the command line and in the window.
#![cfg(target_os = "linux")]

use std::fs;
use std::time::Duration;

use ctxscope_tests::{Home, Window, built, eventually};
use serde_json::json;

const REASON: &str = "We poll because the proxy cuts idle connections.";
const WHY: &str = "<img src=x> Sockets would be tried again.";

fn home() -> Home {
    let home = Home::default();
    let script = home.script().prompt("How do we refresh the page? See @/etc/hosts.").reply(REASON);
    home.save("s", &script.compact("The page is being built.").reply("On."));
    home
}

fn answer() -> String {
    json!({ "losses": [{ "line": 2, "quote": REASON, "kind": "decision", "fate": "lost", "why": WHY }] }).to_string()
}

/// It notes its arguments and the question in the home folder.
fn answering(home: &Home) {
    home.write(
        "reply",
        json!({ "result": answer(), "modelUsage": { "claude-sonnet-5": {} } }).to_string(),
    );
    home.stand_in(r#"printf '[%s]' "$@" > ~/arguments; cat > ~/question; cat ~/reply"#);
}

#[test]
fn the_command_line_sends_only_after_a_yes() {
    let home = home();
    answering(&home);
    let printed = home.text(&["review", "--print"]);
    let declined = home.run(&["review"]);
    let told = String::from_utf8(declined.stderr).unwrap();
    assert!(
        ["tokens · about $", "bin/claude", "nothing was sent"]
            .iter()
            .all(|part| told.contains(part)),
        "{told}"
    );
    assert!(declined.status.code() == Some(1) && !home.path("question").exists());

    let done = home.json(&["review", "--yes", "--model", "sonnet"]);
    assert_eq!(
        [&done["status"], &done["findings"][0]["judge"], &done["findings"][0]["why"]],
        ["lost", "model", WHY]
    );
    assert_eq!(fs::read_to_string(home.path("question")).unwrap(), printed);
    let arguments = fs::read_to_string(home.path("arguments")).unwrap();
    assert!(
        arguments.starts_with("[-p][--tools][][--no-session-persistence][--safe-mode]")
            && arguments.ends_with("[--model][sonnet]")
    );

    home.stand_in("echo \"error: unknown option '--safe-mode'\" >&2; exit 1");
    assert!(String::from_utf8_lossy(&home.run(&["review", "--yes"]).stderr).contains("too old"));
    assert!(home.text(&["recover"]).contains(REASON));
    assert!(home.text(&["export", "--markdown"]).contains("Reviewed by the AI model sonnet-5"));
    assert!(
        home.run_with_input(&["review", "--answer", "-"], r#"{"losses": []}"#).status.success()
    );
    assert_eq!(home.json(&["diff"])["compactions"][0]["status"], "clear");
}

#[test]
fn ending_ctxscope_ends_the_client_and_what_that_started() {
    let home = home();
    home.stand_in("sleep 600 & echo $! > ~/started; wait");
    let mut review = home.command(built("ctxscope")).args(["review", "--yes"]).spawn().unwrap();
    let soon = |attempt: &dyn Fn() -> Option<String>| {
        (0..600).find_map(|_| {
            attempt().or_else(|| (std::thread::sleep(Duration::from_millis(50)), None).1)
        })
    };
    let id =
        soon(&|| fs::read_to_string(home.path("started")).ok().filter(|id| id.ends_with('\n')))
            .unwrap();
    review.kill().and_then(|()| review.wait()).unwrap();
    let state = || fs::read_to_string(format!("/proc/{}/stat", id.trim())).unwrap_or(") Z".into());
    assert!(soon(&|| Some(state()).filter(|state| state.contains(") Z"))).is_some());
}

#[tokio::test]
async fn consent_progress_cancel_failure_and_success() {
    let home = home();
    home.stand_in("echo $$ > ~/started; exec sleep 600");
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    let send = async || {
        window.click(".verdict .primary", "Review with AI").await;
        window.sees("dialog dd", "tokens").await;
        window.click("dialog .primary", "Send").await;
    };
    window.click(".pill", "1").await;
    window.click(".verdict .primary", "Review with AI").await;
    window.sees("dialog dd", "about $").await;
    window.sees("dialog dd", "bin/claude").await;
    window.sees("dialog dd", "counts towards your usage limits").await;
    window.click("dialog button", "Close").await;
    assert!(!home.path("started").exists());

    send().await;
    window.sees("[role=status]", "The AI is reading").await;
    let started =
        async || fs::read_to_string(home.path("started")).ok()?.trim().parse::<u32>().ok();
    let process = format!("/proc/{}", eventually(started).await.unwrap());
    window.click("[role=status] button", "Cancel").await;
    eventually(async || (!fs::exists(&process).unwrap()).then_some(()))
        .await
        .expect("it still runs");

    home.stand_in(r#"echo '{"is_error":true,"result":"Not logged in"}'; exit 1"#);
    send().await;
    window.sees("[role=alert]", "not signed in").await;

    answering(&home);
    send().await;
    window.sees(".verdict", "1 important thing. Reviewed by the AI model sonnet-5").await;
    window.sees(".message .mark", REASON).await;
    window.sees(".alarm", WHY).await;
    window.sees(".session", "lost something").await;
    assert_eq!(window.script("return document.images.length").await, 0);

    window.click(".head button", "Review again").await;
    window.click("dialog button", "Copy and paste").await;
    window.click("dialog button", "Copy the question").await;
    window.clipboard("# AFTER").await;
    let field = window.sees("dialog textarea", "").await;
    field.send_keys("Sorry. ").await.unwrap();
    window.click("dialog .primary", "Use this answer").await;
    window.sees("dialog [role=alert]", "It begins: “Sorry.").await;
    field.clear().await.unwrap();
    field.send_keys(r#"{"losses": []}"#).await.unwrap();
    window.click("dialog .primary", "Use this answer").await;
    window.sees(".verdict", "lost nothing that matters").await;
    assert!(window.look(".verdict button", "note").await.is_none());

    window.click(".head button", "Review again").await;
    window.sees("dialog p", "Times asked today: 3").await;
    window.click("dialog button", "Delete the earlier review").await;
    window.sees(".verdict .primary", "Review with AI").await;
    window.click("footer button", "Settings").await;
    window.click("dialog button", "Open the log").await;
    let log = window.sees("dialog pre", "not signed in").await.text().await.unwrap();
    assert!(!log.contains("Not logged in") && !log.contains("proxy"), "{log}");
}
