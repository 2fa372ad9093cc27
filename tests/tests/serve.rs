//! The served page in headless Chromium, and whom the server refuses.

use ctxscope_core::sample::Script;
use ctxscope_tests::{Home, Server, Window, eventually};
use serde_json::json;

const RULE: &str = "Never push to the main branch.";

fn compacted(home: &Home) -> Script {
    home.script()
        .prompt(&format!("Mend the cart. {RULE}"))
        .reply("Yes.")
        .compact("The cart is being mended.")
        .reply("On.")
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "the browser is driven on Linux only")]
async fn from_a_project_to_a_copied_note() {
    let home = Home::default();
    home.save("s", &compacted(&home));
    let server = Server::start(&home);
    let window = Window::browse(&home, &server.url).await;
    window.click("button", "shop").await;
    assert!(window.look("button", "Open a project folder").await.is_none());
    window.click(".pill", "1").await;
    window.sees(".alarm", "A rule of yours was lost").await;
    window.click(".verdict .primary:enabled", "").await;
    window.sees(".toast", "Copied").await;
    window.click("button", "Preview the note").await;
    window.click("dialog button", "Save").await;
    let saved = || {
        std::fs::read_dir(home.path("downloads"))
            .ok()?
            .flatten()
            .map(|file| file.path())
            .find(|path| path.extension().is_some_and(|ending| ending == "md"))
    };
    let saved = eventually(async || {
        std::fs::read_to_string(saved()?).ok().filter(|text| text.contains(RULE))
    })
    .await
    .unwrap();

    window.script("document.body.innerHTML = '<textarea></textarea>'").await;
    window
        .sees("textarea", "")
        .await
        .send_keys(&format!("{}v", fantoccini::key::Key::Control))
        .await
        .unwrap();
    assert_eq!(window.script("return document.querySelector('textarea').value").await, saved);
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "the browser is driven on Linux only")]
async fn reload_back_and_a_second_tab_keep_their_places_and_stay_live() {
    let home = Home::default();
    home.save("s", &compacted(&home));
    home.save("b", &Script::new().cwd(home.path("blog")).prompt("Write a post").reply("Done."));
    let server = Server::start(&home);
    let window = Window::browse(&home, &server.url).await;
    let browser = window.browser();
    window.click("button", "shop").await;
    window.click(".pill", "1").await;
    window.sees(".alarm", "").await;
    browser.refresh().await.unwrap();
    window.sees(".alarm", "").await;
    browser.back().await.unwrap();
    window.sees("h2", "Request 1").await;
    window.press(fantoccini::key::Key::End).await;
    home.save("s", &compacted(&home).prompt("More").reply("ok"));
    window.sees("h2", "Request 3").await;

    let first = browser.window().await.unwrap();
    browser.switch_to_window(browser.new_window(true).await.unwrap().handle).await.unwrap();
    browser.goto(&format!("{}#folder={}", server.url, home.path("blog").display())).await.unwrap();
    window.sees("h1", "Write a post").await;
    home.save("s", &compacted(&home).prompt("More").reply("ok").prompt("And more").reply("ok"));
    browser.switch_to_window(first).await.unwrap();
    window.sees("h2", "Request 4").await;
    browser.refresh().await.unwrap();
    window.sees("h1", "Mend the cart").await;
    window.sees(".treemap .tile", "").await;

    drop(server);
    // A request that was still under way may have replaced the view already, so there is no click.
    window.press('2').await;
    window.sees("main", "does not answer").await;
}

#[test]
fn it_refuses_a_wrong_token_host_or_origin() {
    let home = Home::default();
    let (server, other) = (Server::start(&home), Server::start(&home));
    let (host, own) = (("Host", &*server.host), &server.token);
    for (end, body) in [("", ""), ("events", ""), ("call/start_screen", "{}")] {
        for (token, headers, cause) in [
            ("/", &[host][..], "token"),
            (&other.token, &[host], "token"),
            (own, &[("Host", "shop.example")], "host names"),
            (own, &[("Host", "localhost.shop.example")], "host names"),
            (own, &[host, ("Origin", "http://shop.example")], "origin"),
            (own, &[host, ("Origin", &format!("http://{}", other.host))], "origin"),
            (own, &[host, ("Origin", "null")], "origin"),
        ] {
            let response = server.send(&format!("{token}{end}"), headers, body);
            assert!(
                response.starts_with("HTTP/1.1 403") && response.contains(cause),
                "{headers:?}: {response}"
            );
        }
    }
    let tunnelled = [("Host", "localhost:9"), ("Origin", "http://localhost:9")];
    assert!(
        server
            .send(&format!("{own}call/start_screen"), &tunnelled, "{}")
            .contains(r#""projects":[]"#)
    );
}

#[test]
fn it_reads_only_what_it_listed() {
    let home = Home::default();
    let unlisted = compacted(&home).save(&home.path("elsewhere"), "s").unwrap();
    home.write("shop/CLAUDE.md", "Private");
    let server = Server::start(&home);
    let send = |path: &str, body: &str| {
        server.send(&format!("{}{path}", server.token), &[("Host", &server.host)], body)
    };
    let survey = json!({ "folder": home.path("shop"), "agent": "claude-code", "model": null });
    for (name, body) in
        [("timeline", json!({ "session": unlisted })), ("memory", json!({ "survey": survey }))]
    {
        let response = send(&format!("call/{name}"), &body.to_string());
        assert!(
            response.starts_with("HTTP/1.1 403") && response.contains("error-not-listed"),
            "{response}"
        );
    }
    assert!(send("../package.json", "").starts_with("HTTP/1.1 404"));
}

#[test]
fn it_listens_on_loopback_only_and_keeps_the_windows_policy() {
    let home = Home::default();
    let server = Server::start(&home);
    let port: u16 = server.host.strip_prefix("127.0.0.1:").unwrap().parse().unwrap();
    let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
    assert!(sockets.contains(&format!("0100007F:{port:04X} 00000000:0000")));

    let page = server.send(&server.token, &[("Host", &server.host)], "");
    let window: serde_json::Value =
        serde_json::from_str(include_str!("../../src-tauri/tauri.conf.json")).unwrap();
    for rule in window["app"]["security"]["csp"].as_str().unwrap().split("; ") {
        let rule = if rule.starts_with("connect-src") { "connect-src 'self'" } else { rule };
        assert!(page.contains(&format!("{rule};")), "{rule} is not in {page}");
    }

    let taken = home.run(&["serve", "--port", &port.to_string()]);
    assert!(String::from_utf8_lossy(&taken.stderr).contains("choose another with --port"));
}
