//! Every view of the sample: checked with axe in both themes, and for fit in each language.
#![cfg(target_os = "linux")]

use ctxscope_core::Locale;

use ctxscope_tests::{Home, Window};
use serde_json::json;

/// What to click, by its message's id or its text, and what then shows that the view has loaded.
const TOUR: [(&str, &str, &str); 14] = [
    ("[role=tab]", "session-tab-context", ".treemap .tile"),
    (".pill", "2", ".ribbons path"),
    ("button", "verdict-read-note", "dialog .entries input"),
    ("dialog button", "common-close", ".alarm"),
    ("button", "verdict-review-again", "dialog dd b"),
    ("dialog button", "common-close", ".alarm"),
    ("[role=group] button", "compaction-view-files", ".treemap .tile"),
    ("[role=group] button", "compaction-view-memory", ".inspector .content"),
    ("[role=tab]", "session-tab-conversation", "article.out"),
    ("[role=tab]", "session-tab-checkup", ".advice"),
    ("header button", "now-title", ".now li"),
    ("footer button", "memory-title", ".unsent"),
    ("footer button", "overview-title", ".lanes .mark"),
    ("footer button", "common-settings", "dialog code"),
];

fn in_repository(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

async fn tour(
    theme: &str,
    language: &str,
    size: (u32, u32),
    mut look: impl AsyncFnMut(&Window, &str),
) {
    let locale = Locale::among([language.into()]);
    let said = |id: &str| locale.message(id).unwrap_or(id.into());
    let home = Home::default();
    home.write(
        home.places().data.join("settings.json"),
        json!({ "version": 1, "theme": theme, "language": language }).to_string(),
    );
    let window = Window::open(&home, &[]).await;
    window.resize(size.0, size.1).await;
    window.sees("code", "").await;
    look(&window, "start").await;
    window.click("button", &said("start-sample")).await;
    for (selector, text, sign) in TOUR {
        window.click(selector, &said(text)).await;
        window.sees(sign, "").await;
        look(&window, text).await;
    }
}

#[tokio::test]
async fn both_themes_meet_wcag_aa() {
    let axe = in_repository("ui/node_modules/axe-core/axe.min.js");
    let run = "const done = arguments[0];
        axe.run({ exclude: ['.waiting'] }, { runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'] }).then(({ violations, passes }) =>
            done(!passes.some(({ id }) => id === 'color-contrast') ? ['contrast was not checked'] : violations.flatMap(({ id, nodes }) => nodes.slice(0, 4).map((node) => `${id}: ${node.html.slice(0, 90)} ${node.any[0]?.message}`))))";
    let mut faults = Vec::new();
    for theme in ["light", "dark"] {
        tour(theme, "en", (1440, 900), async |window, view| {
            window.script(&format!("if (!window.axe) {{ {axe} }}")).await;
            let found = window.waiting_script(run).await;
            faults.extend(
                found.as_array().unwrap().iter().map(|fault| format!("{theme} {view} {fault}")),
            );
        })
        .await;
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[tokio::test]
async fn translations_fit_the_smallest_window() {
    let outside = "return [...document.querySelectorAll('.button, [role=tab], h1, h2')]
        .filter((element) => element.getBoundingClientRect().right > innerWidth || element.matches('.button') && element.scrollWidth > element.clientWidth + 1).map((element) => element.textContent)";
    for language in ["uk", "ru"] {
        tour("light", language, (900, 650), async |window, view| {
            assert_eq!(window.script(outside).await, json!([]), "{language} {view}")
        })
        .await;
    }
}
