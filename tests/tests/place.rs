//! The real window keeps the user's place, whatever they or the session do meanwhile.
#![cfg(target_os = "linux")]

use std::fs;
use std::time::SystemTime;

use ctxscope_core::sample::Script;
use ctxscope_tests::{Home, Window, eventually};
use fantoccini::key::Key;
use serde_json::{Value, json};

const LIST: &str = "document.querySelector('.conversation > *')";

fn log(word: &str) -> String {
    (0..300).map(|n| format!("{word}{n} was checked\n")).collect()
}

fn chat(script: Script, turns: std::ops::Range<usize>) -> Script {
    turns.fold(script, |script, n| {
        script.prompt(&format!("Question {n}.")).run("ls", "a").reply(&format!("Answer {n}."))
    })
}

async fn open(home: &Home) -> Window {
    Window::open(home, &[home.path("shop").to_str().unwrap()]).await
}

/// Waits until an element with this text lies within the conversation's frame.
async fn in_view(window: &Window, selector: &str, text: &str) {
    let script = format!(
        "const box = {LIST}?.getBoundingClientRect();
        return [...document.querySelectorAll('{selector}')].some((element) => {{
            const {{ top, bottom }} = element.getBoundingClientRect();
            return element.textContent.includes({}) && bottom > box.top && top < box.bottom;
        }})",
        json!(text)
    );
    let shown = eventually(async || (window.script(&script).await == true).then_some(())).await;
    shown.unwrap_or_else(|| panic!("{text} is not in view"));
}

/// As the reader would, until the list is there.
async fn scroll_until(window: &Window, step: i32, text: &str) {
    let turn = format!(
        "{LIST}.dispatchEvent(new WheelEvent('wheel', {{ bubbles: true }})); {LIST}.scrollTop += {step}"
    );
    eventually(async || {
        window.script(&turn).await;
        window.look("article", text).await
    })
    .await
    .expect("it never came into view");
}

async fn top_message(window: &Window) -> Value {
    let script = format!(
        "const done = arguments[0], top = () => [...document.querySelectorAll('article.own')]
            .find((row) => row.getBoundingClientRect().top > {LIST}.getBoundingClientRect().top)?.dataset.index;
        let last, still = 0;
        const look = () => {{
            still = top() && top() === last ? still + 1 : 0;
            last = top();
            still > 20 ? done(last) : requestAnimationFrame(look);
        }};
        look();"
    );
    window.waiting_script(&script).await
}

#[tokio::test]
async fn back_a_subagent_and_a_filter_keep_the_request_zoom_tile_and_scroll() {
    let home = Home::default();
    let script =
        home.script().prompt("Go").tool("Agent", json!({ "description": "Look" }), "Seen.");
    let script = script.change(3, |record| record["toolUseResult"] = json!({ "agentId": "a1" }));
    let path = home
        .save("s", &chat(script.read("cart.ts", &log("cart")).read("tax.ts", &log("tax")), 0..40));
    let below = path.with_extension("").join("subagents/agent-a1.jsonl");
    home.write(below, home.script().prompt("Look around").reply("Seen.").jsonl());

    let window = open(&home).await;
    window.sees("h2", "Request 83").await;
    window.press(Key::Left).await;
    window.press('+').await;
    window.click(".treemap .header", "Files").await;
    window.click(".treemap .tile[aria-label^=tax]", "").await;
    let as_left = async |top| {
        window.sees("h2", "Request 82").await;
        window.sees(".crumbs .link", top).await;
        window.sees(".inspector", "tax299 was checked").await;
        window.sees(".tools button:enabled", "Zoom out").await;
    };
    window.click("button", "Show in conversation").await;
    in_view(&window, "article.linked", "tax0").await;
    window.script("history.back()").await;
    as_left("Whole context").await;

    window.click("[role=tab]", "Subagents").await;
    window.click("button", "Open its session").await;
    window.sees("h1", "Look around").await;
    window.click("button", "← Go").await;
    window.click("[role=tab]", "Context").await;
    as_left("Whole context").await;
    window.fill("Filter items", "tax").await;
    as_left("What matches the filter").await;

    window.click("[role=tab]", "Conversation").await;
    window.sees("article", "").await;
    scroll_until(&window, 400, "Question 20.").await;
    let top = top_message(&window).await;
    window.click("[role=tab]", "Checkup").await;
    window.script("history.back()").await;
    window.sees("article", "").await;
    assert_eq!(top_message(&window).await, top);
    window.click("button", "Messages only").await;
    let index = |top: &Value| top.as_str().unwrap().parse::<i32>().unwrap();
    assert!((index(&top_message(&window).await) - index(&top)).abs() <= 4);
}

#[tokio::test]
async fn a_live_append_moves_nothing_that_is_being_read() {
    let home = Home::default();
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    let mut script = home
        .script()
        .at(now)
        .prompt("Go")
        .compact("The first summary.")
        .read("cart.ts", &log("cart"));
    script = script.reply("Read.");
    let path = home.save("s", &script);
    let mut grow = |more: &dyn Fn(Script) -> Script| {
        script = more(script.clone());
        let (bytes, written) = (script.jsonl(), path.metadata().unwrap().len() as usize);
        let mut file = fs::File::options().append(true).open(&path).unwrap();
        std::io::Write::write_all(&mut file, &bytes.as_bytes()[written..]).unwrap();
    };
    let window = open(&home).await;
    window.click(".treemap .tile[aria-label^=cart]", "").await;
    window.sees(".inspector", "sent once").await;
    grow(&|script| script.reply("More."));
    window.sees(".inspector", "sent 2 times").await;

    window.click("[role=tab]", "Conversation").await;
    window.click("article button", "Show more").await;
    window.sees("article", "cart299").await;
    let before = top_of_open(&window).await;
    grow(&|script| chat(script, 0..20));
    window.sees("header", "43 requests").await;
    window.sees("article", "cart299").await;
    assert_eq!(top_of_open(&window).await, before);

    scroll_until(&window, 3000, "Answer 19.").await;
    for _ in 0..3 {
        scroll_until(&window, 3000, "Answer 19.").await;
        top_message(&window).await;
    }
    grow(&|script| chat(script, 20..40));
    in_view(&window, "article", "Answer 39.").await;

    window.click("[role=tab]", "Compactions").await;
    window.sees(".summary", "The first summary.").await;
    grow(&|script| script.compact("The second summary.").reply("ok"));
    window.sees(".pill", "2").await;
    window.sees(".toast.doubt", "was compacted").await;
    window.sees(".pill[aria-pressed=true]", "1").await;
    window.click("[role=tab]", "Conversation").await;
    in_view(&window, "article.linked", "The first summary.").await;
}

async fn top_of_open(window: &Window) -> Value {
    let find = "[...document.querySelectorAll('article')].find((row) => row.textContent.includes('cart299'))";
    window.script(&format!("return Math.round({find}.getBoundingClientRect().top)")).await
}

#[tokio::test]
async fn a_hit_and_a_find_bring_their_words_into_view() {
    let home = Home::default();
    let long = format!("{} Never check in keys. {0}", log("line").repeat(12));
    home.save(
        "s",
        &chat(chat(home.script(), 0..10).prompt(&long).run("npm test", &log("suite")), 10..20),
    );
    let window = open(&home).await;
    window.click("nav button", "Search all sessions").await;
    window.fill("Search all sessions", "never check in").await;
    window.sees("dialog .count", "1 result").await;
    window.click(".hit", "").await;
    in_view(&window, "article mark", "Never check in").await;
    window.fill("Find in the conversation", "suite250").await;
    in_view(&window, "article mark", "suite250").await;
}

#[tokio::test]
async fn enter_saves_a_moved_folder_and_errors_go_with_their_cause() {
    let home = Home::default();
    home.write("moved/CLAUDE.md", "Use pnpm.");
    let gone = home.script().cwd(home.path("gone"));
    let path = home.save(
        "old",
        &gone.clone().prompt("Never push to main.").reply("a").compact("s").reply("b"),
    );
    home.save("new", &gone.wait(90).prompt("Hello").reply("a"));
    let settings = home.write(home.places().data.join("settings.json"), "{");
    let window = Window::open(&home, &[path.with_file_name("new.jsonl").to_str().unwrap()]).await;
    window.sees(".toast", "settings.json").await;
    fs::remove_file(settings).unwrap();
    eventually(async || window.look(".toast", "").await.is_none().then_some(())).await.unwrap();
    window.sees(".session", "lost something").await;

    window.click("footer button", "Find the folder…").await;
    window.fill("full path", home.path("move").to_str().unwrap()).await;
    window.press(Key::Enter).await;
    window.sees("dialog [role=alert]", "is not a folder").await;
    window.fill("full path", "d").await;
    assert!(window.look("dialog [role=alert]", "").await.is_none());
    window.press(Key::Enter).await;
    window.sees("footer", "tokens").await;
    assert!(home.text(&["context", "new"]).contains("CLAUDE.md"));
}

#[tokio::test]
async fn steps_by_key_show_each_request_and_the_overview_keeps_its_order() {
    let home = Home::default();
    home.save("s", &chat(home.script(), 0..4));
    let window = open(&home).await;
    window.sees("h2", "Request 8").await;
    for (key, request) in [(Key::Left, 7), (Key::Left, 6), (Key::Left, 5), (Key::Right, 6)] {
        window.press(key).await;
        window.sees("h2", &format!("Request {request}")).await;
    }

    window.click("footer button", "Project overview").await;
    window.click("header button", "Sessions").await;
    window.click(".heads button", "Cost").await;
    window.click(".line .link", "Question 0").await;
    window.sees("h2", "Request").await;
    window.script("history.back()").await;
    window.sees(".heads [aria-pressed=true]", "Cost").await;
}
