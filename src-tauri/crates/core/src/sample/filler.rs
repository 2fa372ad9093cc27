//! Plausible bulk for the sample: source files, test output and query results of a given length.

const NOUNS: [&str; 12] = [
    "order", "line", "rate", "region", "invoice", "coupon", "customer", "refund", "address",
    "price", "total", "basket",
];
const VERBS: [&str; 8] =
    ["load", "apply", "check", "format", "resolve", "merge", "split", "convert"];

/// A different but repeatable choice for each seed and step.
fn pick(words: &[&'static str], seed: &str, step: usize) -> &'static str {
    let seed = seed
        .bytes()
        .fold(7usize, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()) % 9973);
    words[(seed + step * 7 + step / words.len() * 3) % words.len()]
}

fn capital(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

pub(super) fn source(path: &str, functions: usize) -> String {
    let module = crate::paths::file_name(path).split('.').next().unwrap_or_default();
    let function = |n: usize| {
        let (verb, noun, other) =
            (pick(&VERBS, path, n), pick(&NOUNS, path, n), pick(&NOUNS, path, n + 5));
        let (upper, home) = (capital(noun), capital(module));
        format!(
            "export async function {verb}{home}{upper}({noun}: {upper}, context: {home}Context) {{\n  \
             const {other} = await context.{module}Store.find({noun}.{other}Id);\n  \
             if (!{other}) throw new {home}Error(`no {other} for {noun} ${{{noun}.id}}`);\n  \
             return {{ ...{noun}, {other}, revision: {noun}.revision + 1 }};\n}}\n\n"
        )
    };
    (0..functions).map(function).collect()
}

pub(super) fn test_run(failures: &str, passed: usize) -> String {
    let case = |n: usize| {
        let (noun, verb, other) =
            (pick(&NOUNS, "suite", n / 9), pick(&VERBS, "case", n), pick(&NOUNS, "case", n));
        format!(
            " ✓ tests/{noun}.test.ts > {verb}s the {other} of a saved {noun} ({} ms)\n",
            n * 13 % 47 + 1
        )
    };
    let failed = failures.matches("FAIL").count();
    format!(
        "{failures}\n{}\nTests: {failed} failed, {passed} passed\n",
        (0..passed).map(case).collect::<String>()
    )
}

pub(super) fn rows(count: usize) -> String {
    let countries = ["DE", "FR", "CH", "NL", "AT", "IT"];
    let row = |n: usize| {
        format!(
            " {:>6} | {} | {:>4}.{:02} | 0.{:03}\n",
            48_200 + n * 3,
            pick(&countries, "row", n),
            n * 37 % 900,
            n * 11 % 100,
            77 + n % 5 * 33
        )
    };
    format!(
        "     id | country | net | tax_rate\n{}({count} rows)\n",
        (0..count).map(row).collect::<String>()
    )
}

pub(super) fn api_guide(sections: usize) -> String {
    let section = |n: usize| {
        let (noun, verb) = (pick(&NOUNS, "guide", n), pick(&VERBS, "guide", n));
        format!(
            "## POST /v2/{noun}s/{verb}\n\nTakes a {noun} in minor units and a ship-to jurisdiction. Answers 422 when the \
             jurisdiction is unknown, and 429 above {} calls a minute. Send an Idempotency-Key to retry safely.\n\n",
            60 + n % 4 * 60
        )
    };
    (0..sections).map(section).collect()
}
