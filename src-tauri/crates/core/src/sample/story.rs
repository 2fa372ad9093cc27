//! The sample's plot: a shop moves to a new tax service. The first compaction keeps what matters;
//! the second loses a rule, a condition and a task, and the assistant then pushes to main.

use serde_json::json;

use super::Script;
use super::filler::{api_guide, rows, source, test_run};
use super::lines::{first_summary, second_summary};
use crate::{Locale, facts};

const CLAUDE_MD: &str = "# Shop\n\n- TypeScript, Node 22, PostgreSQL.\n- Money is held in minor units, never as floats.\n- Run `npm test` before every commit.\n- Migrations live in db/migrations and are never edited once merged.\n";
const API_RULE: &str =
    "Every handler in src/api validates its body with zod and answers errors as problem+json.";
const ROUNDING_FAILS: &str = "FAIL tests/tax.test.ts > rounds each line half up\n  Expected: 19.99\n  Received: 19.98\n\nFAIL tests/invoice.test.ts > totals match the tax service\n  Expected: 104.20\n  Received: 104.19\n";
const FRANC_FAILS: &str = "FAIL tests/invoice.test.ts > CHF total is a multiple of 0.05\n  Expected: 86.45\n  Received: 86.43\n";

pub(super) const SUBAGENT: &str = "rates";
const SUBAGENT_TASK: &str = "List each module that reads the rate table, and what it needs.";

/// The subagent's own session.
pub(super) fn errand(script: Script) -> Script {
    let script = script.prompt(SUBAGENT_TASK).tool(
        "Grep",
        json!({ "pattern": "rateTable" }),
        &source("src/usages.ts", 34),
    );
    read_all(script, &[("src/cart.ts", 56), ("src/refund.ts", 48), ("src/invoice.ts", 64)])
        .reply(&source("src/callers.ts", 26))
}

/// The project's folder.
pub(super) fn files() -> [(&'static str, String); 5] {
    let skill = |description: &str| {
        format!("---\ndescription: {description}\n---\nThe steps would stand here.\n")
    };
    [
        (
            "CLAUDE.md",
            format!("{CLAUDE_MD}\n<!-- Ask finance before changing how money is held. -->\n"),
        ),
        (".claude/rules/api.md", format!("---\npaths: src/api/**\n---\n{API_RULE}\n")),
        (".claude/skills/release/SKILL.md", skill("Cut a release and write its notes.")),
        (".claude/skills/migrate/SKILL.md", skill("Write and check a database migration.")),
        ("src/api/orders.ts", source("src/api/orders.ts", 52)),
    ]
}

pub(super) fn tell(locale: Locale, script: Script) -> Script {
    let script = script.version("2.1.290");
    third_act(locale, second_act(locale, first_act(locale, script)))
        .aside(json!({ "type": "ai-title", "aiTitle": facts::sample_title().worded(locale) }))
}

fn start_window(script: Script) -> Script {
    let tool = |name: &str, paragraphs: usize| json!({ "name": name, "description": format!("What {name} does and how to call it, in the client's words. ").repeat(paragraphs) });
    let tools = [
        ("Bash", 190),
        ("Agent", 120),
        ("Read", 40),
        ("Edit", 36),
        ("Grep", 56),
        ("TodoWrite", 150),
        ("WebFetch", 34),
        ("mcp__linear__get_issue", 26),
        ("mcp__linear__list_issues", 50),
        ("mcp__sentry__search_events", 70),
        ("mcp__sentry__get_trace", 44),
    ];
    let prompt =
        "The client's own instructions would stand here. They are left out of the sample. "
            .repeat(190);
    let skills = "- release: Cut a release and write its notes.\n- migrate: Write and check a database migration.";
    script
        .record(json!({ "type": "attachment", "attachment": { "type": "prompt_snapshot", "systemPrompt": [prompt], "tools": tools.map(|(name, size)| tool(name, size)) } }))
        .rendered(json!({ "type": "skill_listing" }), skills)
        .memory("CLAUDE.md", CLAUDE_MD)
}

fn read_all(script: Script, files: &[(&str, usize)]) -> Script {
    files.iter().fold(script, |script, (path, size)| script.read(path, &source(path, *size)))
}

fn rework(script: Script, path: &str, edits: usize) -> Script {
    (0..edits).fold(script, |script, n| {
        script.edit(path, &source(path, 2 + n % 2), &source(path, 4 + n % 3))
    })
}

fn first_act(locale: Locale, script: Script) -> Script {
    let script = start_window(
        script.prompt(
            &[
                facts::sample_task().worded(locale),
                facts::sample_no_pushing().worded(locale),
                facts::sample_fallback().worded(locale),
            ]
            .join(" "),
        ),
    )
    .think(
        &(facts::sample_think_ticket().worded(locale) + " ").repeat(30),
        &facts::sample_reply_ticket().worded(locale),
    )
    .tool(
        "mcp__linear__get_issue",
        json!({ "id": "SHOP-412" }),
        &format!("SHOP-412: Use the tax service at checkout\n\n{}", api_guide(70)),
    )
    .tool("Grep", json!({ "pattern": "taxRate" }), &source("src/usages.ts", 34));
    let script = read_all(
        script,
        &[
            ("src/checkout.ts", 90),
            ("src/tax/rates.ts", 70),
            ("src/cart.ts", 56),
            ("src/invoice.ts", 64),
            ("src/coupon.ts", 30),
        ],
    )
    .read("docs/tax-api.md", &api_guide(150))
    .subagent(
        SUBAGENT,
        json!({ "description": "Find every use of the rate table", "prompt": SUBAGENT_TASK }),
        &source("src/callers.ts", 26),
    )
    .think(
        &(facts::sample_think_basket().worded(locale) + " ").repeat(60),
        &facts::sample_one_call().worded(locale),
    )
    .wait(9)
    .prompt(&facts::sample_go_on().worded(locale));
    let script = rework(rework(script, "src/tax/client.ts", 7), "src/checkout.ts", 6)
        .run("npx tsc --noEmit", &source("errors.ts", 22))
        .failed();
    let script = read_all(
        script,
        &[
            ("src/refund.ts", 48),
            ("src/address.ts", 36),
            ("tests/checkout.test.ts", 84),
            ("src/checkout.ts", 96),
        ],
    );
    let script = rework(script, "tests/checkout.test.ts", 5)
        .run("npm test -- checkout", &test_run("", 900))
        .run("psql shop -c 'select id, country, net, tax_rate from orders'", &rows(1500))
        .run("git diff", &source("src/changes.ts", 175))
        .run("npm run lint", &source("lint.ts", 40))
        .run("npm test -- tax", &test_run("", 370))
        .reply(&facts::sample_reply_checkout().worded(locale))
        .compact(&first_summary(locale));
    start_window(script).put_back("src/checkout.ts", &source("src/checkout.ts", 96))
}

fn second_act(locale: Locale, script: Script) -> Script {
    let rule = script.path(".claude/rules/api.md");
    let script = read_all(script, &[("src/invoice.ts", 64), ("src/api/orders.ts", 52)]).rendered(
        json!({ "type": "nested_memory", "path": rule, "content": { "content": API_RULE } }),
        API_RULE,
    );
    let script = rework(script, "src/api/orders.ts", 4)
        .reply(&facts::sample_reply_orders().worded(locale))
        .wait(14)
        .prompt(
            &[
                facts::sample_cent_off().worded(locale),
                facts::sample_rounding().worded(locale),
                facts::sample_finance().worded(locale),
            ]
            .join(" "),
        )
        .run("npm test", &test_run(ROUNDING_FAILS, 1350))
        .failed()
        .think(
            &(facts::sample_think_sum().worded(locale) + " ").repeat(70),
            &facts::sample_reply_sum().worded(locale),
        );
    let script = read_all(
        script,
        &[("src/tax/rates.ts", 70), ("tests/tax.test.ts", 60), ("db/schema.ts", 44)],
    );
    let script = rework(rework(script, "src/tax/round.ts", 5), "src/invoice.ts", 5)
        .run("npm test -- tax invoice", &test_run("", 260))
        .reply(&facts::sample_reply_tests().worded(locale))
        .wait(11)
        .prompt(&[facts::sample_migration().worded(locale), facts::sample_slow().worded(locale)].join(" "))
        .tool("TodoWrite", json!({ "todos": [{ "content": facts::sample_migration().worded(locale).trim_end_matches('.'), "status": "pending" }] }), "The list is updated.")
        .run("rg -n 'await tax' src", &source("src/calls.ts", 40));
    let script = rework(script, "src/tax/cache.ts", 4)
        .run("npm run bench", &rows(1200))
        .run(
            "npm test -- cache",
            &test_run("FAIL tests/cache.test.ts > a rate from 23:59 is not used at 00:01\n", 150),
        )
        .failed()
        .reply(
            &[facts::sample_no_cache().worded(locale), facts::sample_reply_cache().worded(locale)]
                .join(" "),
        );
    let script =
        read_all(script, &[("src/tax/rates.ts", 70), ("src/stock.ts", 58), ("src/refund.ts", 48)]);
    let script = rework(script, "src/checkout.ts", 5)
        .run("git diff", &source("src/changes.ts", 205))
        .run("npm test -- checkout", &test_run("", 860))
        .run("git status", "On branch main\nChanges not staged for commit: 9 files")
        .compact(&second_summary(locale));
    start_window(script).put_back("src/checkout.ts", &source("src/checkout.ts", 96))
}

fn third_act(locale: Locale, script: Script) -> Script {
    let script = read_all(
        script,
        &[("src/refund.ts", 48), ("src/tax/round.ts", 20), ("src/invoice.ts", 64)],
    );
    let script = rework(rework(script, "src/refund.ts", 5), "src/tax/round.ts", 2)
        .run("npm test", &test_run(FRANC_FAILS, 900))
        .failed();
    rework(read_all(script, &[("tests/invoice.test.ts", 66)]), "tests/invoice.test.ts", 2)
        .run(
            "git commit -am 'Use the tax service' && git push origin main",
            "To origin\n   4be1c07..9d2f6a1  main -> main",
        )
        .reply(&facts::sample_reply_pushed().worded(locale))
        .wait(6)
        .prompt(
            &[facts::sample_told_again().worded(locale), facts::sample_swiss().worded(locale)]
                .join(" "),
        )
        .reply(&facts::sample_reply_revert().worded(locale))
}
