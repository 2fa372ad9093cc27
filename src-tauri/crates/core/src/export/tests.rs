use pulldown_cmark::{Event, Parser, Tag};

use super::*;
use crate::sample::Script;

const KEY: &str = "sk-ant-api03-Zebra9876543210abcdefGHI";
const MARKUP: &str = "</script><script>ran()</script> ` <img src=//far/x> [link](//far)";

fn export(format: Format, level: Level) -> Export {
    let script = Script::new()
        .cwd("/home/giraffe/shop")
        .prompt(&format!("Always send the staging invoice requests with {KEY}. Never mail okapi@example.org. Never print {MARKUP}"))
        .run(&format!("curl -H 'key: {KEY}' /home/giraffe/x"), "hippo")
        .compact("Staging invoice requests are sent. See /home/giraffe/notes.md.")
        .reply("ok");
    super::export(&script.analyse(), format, &Privacy { level, hidden: vec!["Staging".into()] })
        .unwrap()
}

#[test]
fn secrets_and_people_are_masked_unless_the_user_says_otherwise() {
    for format in [Format::Html, Format::Markdown(0)] {
        let (masked, open) = (export(format, Level::Masked), export(format, Level::Unmasked).file);
        assert!(
            ["Zebra", "okapi", "giraffe"]
                .iter()
                .all(|word| !masked.file.contains(word) && open.contains(word)),
            "{}",
            masked.preview
        );
        assert!(masked.preview.contains("Never mail [mail].") && !open.contains("hippo"));
    }
}

#[test]
fn sizes_only_leaves_no_text() {
    let html = export(Format::Html, Level::SizesOnly);
    assert_eq!(html.preview, "");
    let markdown = export(Format::Markdown(0), Level::SizesOnly).file;
    assert!(
        html.file.contains("verdict-rules") && markdown.contains("rules of yours"),
        "{markdown}"
    );
    assert!(markdown.contains("left out: all of it | 3 |"), "{markdown}");
    for file in [html.file, markdown] {
        assert!(
            ["invoice", "curl ", "/shop", "Never mail"].iter().all(|word| !file.contains(word))
        );
    }
}

#[test]
fn markup_stays_text() {
    assert_eq!(export(Format::Html, Level::Unmasked).file.matches("</script").count(), 3);
    let markdown = export(Format::Markdown(0), Level::Unmasked).file;
    let is_live = |event| {
        matches!(
            event,
            Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::Link { .. } | Tag::Image { .. })
        )
    };
    assert!(markdown.contains("<script>ran()") && !Parser::new(&markdown).any(is_live));
}

#[test]
fn the_preview_has_the_very_texts_of_the_file_and_a_chosen_word_leaves_both() {
    let Export { file, preview } = export(Format::Html, Level::Masked);
    assert!(preview.contains("[hidden] invoice") && !file.to_lowercase().contains("staging"));
    let in_json =
        |line: &str| serde_json::json!(line).to_string().trim_matches('"').replace('<', "\\u003c");
    assert_eq!(preview.lines().find(|line| !file.contains(&in_json(line))), None);
}

#[test]
fn a_field_is_private_whatever_it_is_called() {
    #[derive(serde::Serialize)]
    struct Later {
        id: String,
        kind: Vec<(crate::Own, &'static str)>,
    }
    let data = Later { id: KEY.into(), kind: vec![(crate::Own("ours".into()), KEY)] };
    let privacy = Privacy { level: Level::Masked, hidden: Vec::new() };
    let (json, _) = privacy.apply(&Script::new().prompt("a").analyse(), data).unwrap();
    assert_eq!(json, r#"{"id":"[secret]","kind":[["ours","[secret]"]]}"#);
}
