use serde_json::json;

use super::*;
use crate::sample::Script;
use crate::testing::prose;

fn route(diff: &Diff, label: &str) -> Route {
    diff.items.iter().rfind(|item| item.tile.label == label).unwrap().route
}

#[test]
fn each_item_gets_its_route() {
    let long = prose("ledger", 9000);
    let script = Script::new()
        .version("2.1.290")
        .prompt("Always use British spelling.")
        .memory("CLAUDE.md", "Prices are in cents.")
        .read("back.ts", &prose("basket", 900))
        .read("long.ts", &long)
        .read("src/named.ts", &prose("coupon", 900))
        .read("pointed.ts", &prose("refund", 900))
        .run("npm test", "FAIL roundsHalfUp invoiceTotals swissFrancs")
        .run("ls -la", &prose("folder", 900))
        .reply("All done.")
        .compact_keeping("The user said: always use British spelling. See named.ts. roundsHalfUp, invoiceTotals and swissFrancs fail.", &[15])
        .put_back("back.ts", &prose("basket", 900))
        .put_back("long.ts", &long[..2000])
        .rendered(json!({ "type": "compact_file_reference", "filename": "/work/shop/pointed.ts" }), "pointed.ts")
        .memory("CLAUDE.md", "Prices are in cents.")
        .prompt("Go on.")
        .reply("ok");
    let diff = super::diff(&script.analyse(), 0).unwrap();
    for (label, wanted) in [
        ("Tool descriptions", Route::StillThere),
        ("CLAUDE.md", Route::Reloaded),
        ("Always use British spelling.", Route::Verbatim),
        ("All done.", Route::Verbatim),
        ("back.ts", Route::Reattached),
        ("long.ts", Route::CutShort),
        ("npm test", Route::Summarised),
        ("src/named.ts", Route::NamedOnly),
        ("pointed.ts", Route::NamedOnly),
        ("ls -la", Route::Dropped),
    ] {
        assert_eq!(route(&diff, label), wanted, "{label}");
    }
    let new: Vec<_> = diff
        .arrivals
        .iter()
        .filter(|item| item.route == Route::New)
        .map(|item| &item.tile.label)
        .collect();
    assert_eq!(new, [&"Go on."]);
    assert_eq!(diff.caveats, []);
}

#[test]
fn a_compaction_with_no_request_yet_has_a_provisional_window() {
    let script = Script::new()
        .prompt("a")
        .memory("CLAUDE.md", "Cents.")
        .reply("kept")
        .compact_keeping("S", &[3]);
    let diff = super::diff(&script.analyse(), 0).unwrap();
    assert_eq!((diff.after, diff.caveats[0]), (None, Caveat::Provisional));
    assert_eq!(
        (route(&diff, "kept"), route(&diff, "CLAUDE.md")),
        (Route::Verbatim, Route::Reloaded)
    );
}

#[test]
fn an_old_client_and_a_missing_start_are_said() {
    let script = Script::new().unrecorded(120_000).prompt("a").reply("b").compact("S").reply("c");
    assert_eq!(
        super::diff(&script.analyse(), 0).unwrap().caveats,
        [Caveat::EarlierHistory, Caveat::PutBackUnrecorded]
    );
}
