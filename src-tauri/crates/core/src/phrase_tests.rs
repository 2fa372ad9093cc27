//! `UPDATE=1 cargo test -p ctxscope-core catalogue` writes `locales/en.json` anew from the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

use super::*;

fn filled(template: &str, n: u32) -> String {
    fill(template, &[("n", n.to_string())])
}

#[test]
fn plurals_follow_the_number_of_forms() {
    assert_eq!([1, 21].map(|n| filled("{n} {n|cat|cats}", n)), ["1 cat", "21 cats"]);
    assert_eq!(
        [1, 2, 5, 11, 21, 112].map(|n| filled("{n|кіт|коти|котів}", n)),
        ["кіт", "коти", "котів", "котів", "кіт", "котів"]
    );
}

#[test]
fn a_value_is_never_read_as_a_template() {
    assert_eq!(fill("{a} {b}", &[("a", "{b}".into()), ("b", "x".into())]), "{b} x");
}

/// The UI's format.test.ts has the same cases, since the sentences of both stand side by side.
#[test]
fn counts_and_durations_round_across_units() {
    assert_eq!(
        [999u32, 14_000, 14_120, 99_960, 999_700].map(short_count),
        ["999", "14k", "14.1k", "100k", "1M"]
    );
    assert_eq!([0, 61, 4320].map(|m| duration(m * 60_000)), ["1 min", "1 h 1 min", "3 days"]);
}

#[test]
fn the_first_known_language_is_taken() {
    let among = |tags: &[&str]| Locale::among(tags.iter().map(|tag| tag.to_string()));
    assert_eq!([among(&["de-DE", "uk_UA.UTF-8", "ru"]), among(&["C"])], [Locale::Uk, Locale::En]);
}

/// The sentences of the core, the service and the UI.
fn in_source(root: &Path) -> BTreeSet<String> {
    let call = Regex::new(r#"\b(?:say!|later|t)\(\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')"#)
        .unwrap();
    let files = ["src-tauri/crates/service/src", "src-tauri/crates/core/src", "ui/src"]
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(root.join(folder)));
    let is_source = |name: &str| {
        [".rs", ".ts", ".svelte"].iter().any(|ending| name.ends_with(ending))
            && !name.contains("test")
            && name != "phrase.rs"
    };
    let mut sentences = BTreeSet::new();
    for file in files.flatten().filter(|file| is_source(&file.file_name().to_string_lossy())) {
        for found in call.captures_iter(&std::fs::read_to_string(file.path()).unwrap()) {
            let literal = found.get(1).or(found.get(2)).unwrap().as_str();
            sentences.insert(literal.replace("\\n", "\n").replace('\\', ""));
        }
    }
    sentences
}

#[test]
fn each_catalogue_has_every_sentence_with_its_blanks() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let wanted = in_source(&root);
    if std::env::var_os("UPDATE").is_some() {
        let english: BTreeMap<_, _> = wanted.iter().zip(&wanted).collect();
        std::fs::write(root.join("locales/en.json"), format!("{:#}\n", serde_json::json!(english)))
            .unwrap();
    }
    let blank = Regex::new(r"\{(\w+)([^}]*)\}").unwrap();
    let names = |text: &str, plain_only: bool| {
        blank
            .captures_iter(text)
            .filter(|found| !plain_only || found[2].is_empty())
            .map(|found| found[1].to_owned())
            .collect::<BTreeSet<_>>()
    };
    // The English one in this build is the old one if it was just written.
    for locale in Locale::ALL.into_iter().skip(usize::from(std::env::var_os("UPDATE").is_some())) {
        let present: BTreeSet<String> = locale.catalogue().keys().cloned().collect();
        let (missing, unused): (Vec<_>, Vec<_>) =
            (wanted.difference(&present).collect(), present.difference(&wanted).collect());
        assert!(
            missing.is_empty() && unused.is_empty(),
            "{locale:?} lacks {missing:#?} and has no use for {unused:#?}"
        );
        for (key, text) in locale.catalogue() {
            let forms = if locale == Locale::En { 2 } else { 3 };
            let whole = blank
                .captures_iter(text)
                .all(|found| [0, forms].contains(&found[2].matches('|').count()));
            assert!(
                whole
                    && names(key, true) == names(text, true)
                    && names(text, false).is_subset(&names(key, false)),
                "{locale:?}: {text}"
            );
        }
    }
}
