//! Hides what should not travel with a copied or exported text. It goes by shape, so a secret that
//! looks like an ordinary word gets through.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

const HIDDEN: &str = "[secret]";

/// Each pattern's `kept` group stays, and the rest of the match is hidden.
const SECRETS: [&str; 7] = [
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z ]*-----|\z)",
    r"(?-u:\b)(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|npm_|hf_|pypi-|whsec_|AIza|ya29\.|SG\.)[A-Za-z0-9_.-]{15,}[A-Za-z0-9]",
    r"(?-u:\b)(?:AKIA|ASIA)[A-Z0-9]{16}",
    r"(?-u:\b)eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*",
    r"(?<kept>hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)[A-Za-z0-9/_-]+",
    r"(?<kept>(?-u:\b)(?:Bearer|Basic) )[A-Za-z0-9+/_.=-]{16,}",
    r"(?<kept>://[^ \n/:@]*:)[^ \n/@]+(?<after>@)",
];

/// A value after a name that announces a secret: `API_KEY=…`, `"password": "…"`, `my token is …`.
const NAMED: &str = r#"(?i)(?<name>(?:password|passwd|passphrase|secret|token|api[ _-]?key|access[_-]?key|private[_-]?key|secret[_-]?key|credentials?|пароль|токен|密码|パスワード|비밀번호)["']?(?: *[:=：] *| is | +)["'`]?)(?<value>[!#-&(-+\--:<-_a-~]{6,})"#;

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid pattern")
}

/// Without keys, tokens and passwords.
pub fn secrets(text: &str) -> String {
    static SHAPES: LazyLock<[Regex; 7]> = LazyLock::new(|| SECRETS.map(compiled));
    static BY_NAME: LazyLock<Regex> = LazyLock::new(|| compiled(NAMED));
    let mut text = text.to_owned();
    for shape in &*SHAPES {
        if let Cow::Owned(masked) = shape.replace_all(&text, format!("${{kept}}{HIDDEN}${{after}}"))
        {
            text = masked;
        }
    }
    let hide = |found: &Captures| {
        let (name, value) = (&found["name"], &found["value"]);
        let assigned = name.ends_with(['=', '"', '\'']);
        let is_code = value.starts_with(['$', '<', '[', '{'])
            || value.contains('(')
            || value.ends_with("Array");
        let is_random =
            value.contains(|c: char| c.is_ascii_digit()) && value.contains(char::is_alphabetic);
        format!("{name}{}", if !is_code && (assigned || is_random) { HIDDEN } else { value })
    };
    // The body of a key whose first line was cut off. A path or a hash is not this mixed.
    static BASE64: LazyLock<Regex> = LazyLock::new(|| compiled("[A-Za-z0-9+/]{40,}={0,2}"));
    let hide_random = |found: &Captures| {
        let share =
            |test: fn(&u8) -> bool| found[0].bytes().filter(test).count() * 100 / found[0].len();
        let is_random = share(u8::is_ascii_uppercase) >= 25
            && share(u8::is_ascii_lowercase) >= 25
            && share(u8::is_ascii_digit) >= 4;
        (if is_random { HIDDEN } else { &found[0] }).to_owned()
    };
    BASE64.replace_all(&BY_NAME.replace_all(&text, hide), hide_random).into_owned()
}

/// Without secrets, mail addresses and the names of home folders.
pub(crate) fn private(text: &str) -> String {
    static MAIL: LazyLock<Regex> =
        LazyLock::new(|| compiled(r"[A-Za-z0-9._%+-]+@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}"));
    static HOME: LazyLock<Regex> = LazyLock::new(|| {
        compiled(
            r#"(?:(?:[A-Za-z]:|/mnt/[a-z])?[/\\]+Users|/home)[/\\]+(?:[^\s/\\"'`:]+ [^\s/\\"'`:]+(?<end>\\)|[^\s/\\"'`:]+)"#,
        )
    });
    // The client names a project's folder after its path, with dashes for slashes.
    static DASHED: LazyLock<Regex> =
        LazyLock::new(|| compiled(r"(?<start>[/\\](?:[A-Z]-)?-(?:Users|home)-)[A-Za-z0-9]+"));
    let text = secrets(text);
    let text = MAIL.replace_all(&text, "[mail]");
    DASHED.replace_all(&HOME.replace_all(&text, "~${end}"), "${start}user").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_by_shape_and_by_name() {
        let body = "a1B2".repeat(6);
        for (text, masked) in [
            (format!("use sk-ant-{body}."), "use [secret]."),
            (format!("ghp_{body} works"), "[secret] works"),
            (format!("Authorization: Bearer {body}"), "Authorization: Bearer [secret]"),
            ("postgres://app:hunter@db/shop".into(), "postgres://app:[secret]@db/shop"),
            ("DB_PASSWORD=correcthorse npm test".into(), "DB_PASSWORD=[secret] npm test"),
            (r#"{"api_key": "abcdefgh"}"#.into(), r#"{"api_key": "[secret]"}"#),
            (
                "the password is hunter22, пароль: qwerty12".into(),
                "the password is [secret], пароль: [secret]",
            ),
            ("aB3+".repeat(16), "[secret]"),
            ("-----BEGIN RSA PRIVATE KEY-----\nMII\ncut off".into(), "[secret]"),
        ] {
            assert_eq!(secrets(&text), masked);
        }
    }

    #[test]
    fn talk_about_secrets_stays() {
        for text in [
            "The password is required.",
            "token: string",
            "TOKEN=$GITHUB_TOKEN",
            "see task-runner-configuration-file",
            "src/main/java/org/shop/Checkout2/TaxServiceClient",
        ] {
            assert_eq!(secrets(text), text);
        }
    }

    #[test]
    fn people_are_hidden_too() {
        let text =
            r"ann@example.org /home/ann/shop C:\Users\Ann Lee\x /Users/ann projects/-home-ann-shop";
        assert_eq!(private(text), r"[mail] ~/shop ~\x ~ projects/-home-user-shop");
    }
}
