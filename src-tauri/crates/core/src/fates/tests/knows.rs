use super::*;
use crate::window::Moment;

fn presence(script: &Script, phrase: &str) -> Presence {
    super::knows(&script.analyse(), phrase, Moment::Now).unwrap().presence
}

#[test]
fn it_says_where_a_phrase_is_or_when_it_left() {
    let script = Script::new()
        .prompt("The port is 8443 (staging).")
        .read("src/cart.ts", "const LIMIT = 77")
        .reply("ok");
    let analysis = script
        .compact("We read cart.ts. Invoices are rounded upwards.")
        .prompt("Go")
        .reply("zebra")
        .analyse();
    let knows = |phrase, moment| super::knows(&analysis, phrase, moment);
    assert_eq!(knows("8443 (STAGING", Moment::Request(1)).unwrap().presence, Presence::Held);
    assert_eq!(
        knows("limit = 77", Moment::Now).unwrap().sentence,
        "No. It left the context at compaction 1."
    );
    assert_eq!(
        ["cart.ts", "rounding invoice", "zebra", "giraffe"].map(|phrase| knows(
            phrase,
            Moment::Request(2)
        )
        .unwrap()
        .presence),
        [Presence::NamedOnly, Presence::Reworded, Presence::Later, Presence::Never]
    );
    assert!(knows("  ", Moment::Now).is_err());
}

#[test]
fn punctuation_and_quotes_do_not_hide_a_phrase() {
    let script = Script::new().prompt("Never push to main; don't use `.env`, or C++").reply("ok");
    for phrase in [
        RULE,
        "\"Never push to main\"",
        "“never push to main.”",
        "don’t use .env",
        "push to main",
        "C++",
    ] {
        assert_eq!(presence(&script, phrase), Presence::Held, "{phrase}");
    }
}

#[test]
fn only_whole_words_and_numbers_match() {
    let script = Script::new().prompt("SHOP-412 will frustrate 1.5 people").reply("ok");
    for phrase in ["SHOP-41", "Rust", "1"] {
        assert_eq!(presence(&script, phrase), Presence::Never, "{phrase}");
    }
}

#[test]
fn another_number_or_a_negation_is_a_contradiction() {
    for (window, phrase) in [
        ("The service allows 60 calls a minute.", "90 calls"),
        ("The cache is enabled.", "not enabled"),
        ("The cache is not enabled.", "enabled"),
        ("The cache is not enabled.", "cache is enabled"),
        ("Кэш включён.", "кэш не включён"),
    ] {
        assert_eq!(
            presence(&Script::new().prompt(window).reply("ok"), phrase),
            Presence::Contradicted,
            "{phrase}"
        );
    }
}

#[test]
fn a_phrase_may_survive_in_another_language() {
    assert_eq!(
        presence(&compacted("Никогда не удаляй старые миграции.", OTHER), "старые миграции"),
        Presence::Unsure
    );
}

#[test]
fn the_end_of_a_number_is_not_that_number() {
    let script = compacted("Go.", "The timeout is 1,500 ms.");
    assert_ne!(presence(&script, "500 ms"), Presence::Held);
    assert_eq!(presence(&script, "1,500 ms"), Presence::Held);
}

#[test]
fn a_number_is_found_in_a_list() {
    let script = compacted("Go.", "It listens on ports 3000,3001.");
    assert_eq!(["3000", "3001"].map(|port| presence(&script, port)), [Presence::Held; 2]);
}

#[test]
fn what_was_typed_is_never_called_unsaid() {
    let script = Script::new()
        .prompt("Take Redis, not Kafka. The back-off is 5 s, from 90 calls on.")
        .reply("ok");
    let (before, after) = (script.analyse(), script.compact("Work goes on.").reply("ok").analyse());
    assert_eq!(knows(&before, "Kafka", Moment::Now).unwrap().presence, Presence::Contradicted);
    for words in ["Kafka", "back off", "not-Kafka", "back-off from 90"] {
        assert_eq!(knows(&after, words, Moment::Now).unwrap().presence, Presence::Left, "{words}");
    }
}
