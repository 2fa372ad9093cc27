use pulldown_cmark::{Event, Parser, Tag};

use super::*;
use crate::sample::Script;

const KEY: &str = "sk-ant-api03-Zebra9876543210abcdefGHI";
const MARKUP: &str = "</script><script>ran()</script> ` <img src=//far/x> [link](//far)";

fn export(format: Format, privacy: Privacy) -> Export {
    let script = Script::new()
        .cwd("/home/giraffe/shop")
        .prompt(&format!("Always send the staging invoice requests with {KEY}. Never mail okapi@example.org. Never print {MARKUP}"))
        .run(&format!("curl -H 'key: {KEY}' /home/giraffe/x"), "hippo")
        .compact("Staging invoice requests are sent. See /home/giraffe/notes.md.")
        .reply("ok");
    super::export(&script.analyse(), format, privacy).unwrap()
}

#[test]
fn secrets_and_people_are_masked_unless_the_user_says_otherwise() {
    for format in [Format::Html, Format::Markdown(0)] {
        let (masked, open) =
            (export(format, Privacy::Masked), export(format, Privacy::Unmasked).file);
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
    let html = export(Format::Html, Privacy::SizesOnly);
    assert_eq!(html.preview, "");
    for file in [html.file, export(Format::Markdown(0), Privacy::SizesOnly).file] {
        assert!(
            file.contains("standing rules")
                && ["invoice", "curl", "/shop", "Never mail"]
                    .iter()
                    .all(|word| !file.contains(word))
        );
    }
}

#[test]
fn markup_stays_text() {
    assert_eq!(export(Format::Html, Privacy::Unmasked).file.matches("</script").count(), 2);
    let markdown = export(Format::Markdown(0), Privacy::Unmasked).file;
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
