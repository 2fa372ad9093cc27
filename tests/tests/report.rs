//! An exported report, in headless Chromium.
#![cfg(target_os = "linux")]

use std::net::TcpListener;

use ctxscope_tests::{Home, Window};
use serde_json::json;

#[tokio::test]
async fn a_report_works_alone_and_lets_nothing_through() {
    let (home, listener) = (Home::default(), TcpListener::bind("127.0.0.1:0").unwrap());
    let bait = format!("http://{}/x", listener.local_addr().unwrap());
    let markup =
        format!("</script><script>window.ran=1</script><img src={bait} onerror=window.ran=1>");
    let key = format!("ghp_{}", "Zebra1".repeat(6));
    let script = home
        .script()
        .prompt(&format!("Never push to main. Always use {key} for releases."))
        .run(&markup, &"log line\n".repeat(900));
    home.save(
        "s",
        &script
            .reply("ok")
            .compact(&format!("Work goes on. {markup}\n\n![far]({bait}) **bold** {key}"))
            .reply("ok"),
    );
    home.text(&["export", "--output", "report.html"]);
    let path = home.path("shop/report.html");
    assert!(!std::fs::read_to_string(&path).unwrap().contains("Zebra1"));

    let window = Window::browse(&home, &format!("file://{}", path.display())).await;
    window.sees(".counts", "You had written 1 message").await;
    window.sees(".message", "Always use [secret]").await;
    window.sees(".alarm", "A rule of yours was lost").await;
    window.sees(".summary", "<script>window.ran=1</script>").await;
    window.click("[role=tab]", "Context").await;
    window.scrub(0.5).await;
    window.click(".treemap .tile", "</script>").await;
    window.sees(".inspector", "all but its name").await;

    let traces = "return [window.ran ?? 0, document.images.length, performance.getEntriesByType('resource').length]";
    assert_eq!(window.script(traces).await, json!([0, 0, 0]));
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err(), "the report made a request");
}

#[tokio::test]
async fn the_app_previews_a_report_and_draws_a_picture() {
    let home = Home::default();
    home.save("s", &home.script().prompt("Mail ann@example.org about the cart.").reply("ok"));
    let window = Window::open(&home, &[home.path("shop").to_str().unwrap()]).await;
    window.sees(".treemap", "").await;
    window.click("header button", "Export").await;
    window.sees(".preview", "Mail [mail] about the cart.").await;
    window.click("dialog button", "Hide all text").await;
    window.sees(".preview", "No text of the session").await;
    window.click("dialog button", "Context map, as a picture").await;
    window.sees(".preview img[src^='data:image/png']", "").await;
}
