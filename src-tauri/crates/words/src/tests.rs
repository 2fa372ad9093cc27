//! `UPDATE=1 cargo test --workspace --lib` writes the page's list of messages anew.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use regex::Regex;

use crate::{Locale, Text, facts, span, tokens};

#[derive(Default)]
struct Uses {
    values: BTreeSet<String>,
    /// For each value that picks a plural form, the forms.
    forms: BTreeMap<String, BTreeSet<String>>,
}

impl Uses {
    fn add(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            let PatternElement::Placeable { expression } = element else { continue };
            let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) =
                expression;
            let InlineExpression::VariableReference { id } = inline else { continue };
            self.values.insert(id.name.into());
            let Expression::Select { variants, .. } = expression else { continue };
            for variant in variants {
                let (VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name }) =
                    variant.key;
                self.forms.entry(id.name.into()).or_default().insert(name.into());
                self.add(&variant.value);
            }
        }
    }
}

fn messages(sources: &[&str]) -> BTreeMap<String, Uses> {
    let mut all = BTreeMap::new();
    for entry in
        sources.iter().flat_map(|source| fluent_syntax::parser::parse(*source).unwrap().body)
    {
        let Entry::Message(message) = entry else { continue };
        let id = message.id.name;
        let attributes =
            message.attributes.iter().map(|one| (format!("{id}.{}", one.id.name), &one.value));
        for (id, pattern) in
            attributes.chain(message.value.as_ref().map(|value| (id.into(), value)))
        {
            let mut uses = Uses::default();
            uses.add(pattern);
            assert!(all.insert(id.clone(), uses).is_none(), "{id} stands twice");
        }
    }
    all
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..")
}

#[test]
fn each_language_has_every_message_with_its_values_and_plural_forms() {
    let english = messages(&Locale::En.sources());
    let mut faults = Vec::new();
    for locale in [Locale::Uk, Locale::Ru] {
        let own = messages(&locale.sources());
        for id in english.keys().chain(own.keys()).collect::<BTreeSet<_>>() {
            let is_right = own.get(id).zip(english.get(id)).is_some_and(|(own, english)| {
                own.values == english.values
                    && own
                        .forms
                        .values()
                        .all(|forms| forms.contains("one") && forms.contains("other"))
            });
            faults.extend((!is_right).then(|| format!("{locale:?} {id}")));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn each_fact_has_the_values_of_its_message() {
    let english = messages(&Locale::En.sources());
    for (name, values) in facts::declared() {
        let message = english.get(&name.replace('_', "-")).unwrap_or_else(|| panic!("{name}"));
        assert_eq!(message.values, values.iter().map(|one| one.to_string()).collect(), "{name}");
    }
}

/// Terms and help are left out, since their ids follow from other names.
#[test]
fn every_message_and_every_fact_is_used() {
    let files = ["src-tauri/crates", "ui/src"]
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(root().join(folder)));
    let sources = files
        .flatten()
        .filter(|file| !["messages.ts", "viewer.js"].iter().any(|name| file.file_name() == *name));
    let text: String =
        sources.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect();
    let uses = Regex::new(r"facts::(\w+)|'([a-z]+-[a-z0-9-]+)'").unwrap();
    let used: BTreeSet<&str> = uses
        .captures_iter(&text)
        .filter_map(|one| Some(one.get(1).or(one.get(2))?.as_str()))
        .collect();
    let exempt = messages(&[
        include_str!("../../../../locales/en/terms.ftl"),
        include_str!("../../../../locales/en/help.ftl"),
    ]);
    let mut unused: Vec<String> = messages(&Locale::En.sources()).into_keys().collect();
    unused.retain(|id| {
        !exempt.contains_key(id) && !used.contains(&**id) && !used.contains(&*id.replace('-', "_"))
    });
    unused.extend(
        facts::declared()
            .iter()
            .filter(|(name, _)| !used.contains(name))
            .map(|(name, _)| name.to_string()),
    );
    assert_eq!(unused, [""; 0]);
}

#[test]
fn the_page_has_the_current_list_of_messages() {
    let line = |(id, uses): (String, Uses)| {
        let kind = |name: &String| if uses.forms.contains_key(name) { "number" } else { "Value" };
        let values: Vec<_> =
            uses.values.iter().map(|name| format!("{name}: {}", kind(name))).collect();
        let values =
            if values.is_empty() { String::new() } else { format!("{{ {} }}", values.join("; ")) };
        format!("  '{id}': [{values}];\n")
    };
    let lines: String = messages(&Locale::En.sources()[..1]).into_iter().map(line).collect();
    let wanted = format!(
        "// Generated; see tests.rs in the words crate.\n\ntype Value = string | number;\n\n\
        /** The values that each message takes. */\nexport interface Messages {{\n{lines}}}\n"
    );
    let path = root().join("ui/src/lib/messages.ts");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    let present = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(present == wanted, "ui/src/lib/messages.ts is stale; run this test with UPDATE=1");
}

/// The page's format.test.ts has the same cases, since the figures of both stand side by side.
#[test]
fn sizes_and_spans_round_across_units() {
    assert_eq!(
        [999u32, 14_000, 14_120, 99_960, 999_700].map(tokens),
        ["999", "14k", "14.1k", "100k", "1M"]
    );
    assert_eq!(
        [0, 61, 4320].map(|minutes| span(minutes * 60_000)),
        ["1 min", "1 h 1 min", "3 days"]
    );
    assert_eq!(tokens(14_120u32).worded(Locale::Ru), "14,1\u{a0}тыс.");
}

#[test]
fn plurals_follow_the_language() {
    let days = |n: u32| facts::common_days(n).worded(Locale::Uk);
    assert_eq!([1, 2, 5, 11, 21].map(days), ["1 день", "2 дні", "5 днів", "11 днів", "21 день"]);
}

#[test]
fn a_quotation_stays_as_it_is_and_can_be_masked() {
    let mut text = facts::turn_reply("{ $n } “x”") + Text::fixed("!");
    assert_eq!(text, "Last reply: “{ $n } “x””!");
    text.quotations().into_iter().for_each(String::clear);
    assert_eq!(text, "Last reply: “”!");
}

#[test]
fn the_first_known_language_is_taken() {
    let among = |tags: &[&str]| Locale::among(tags.iter().map(|tag| tag.to_string()));
    assert_eq!([among(&["de-DE", "uk_UA.UTF-8", "ru"]), among(&["C"])], [Locale::Uk, Locale::En]);
}
