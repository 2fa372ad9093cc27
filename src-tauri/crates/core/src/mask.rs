//! Hides what should not travel with a copied or exported text. It goes by shape, so a secret that
//! looks like an ordinary word gets through.

use std::sync::LazyLock;

use regex::{Captures, Regex};

const HIDDEN: &str = "[secret]";

/// Each pattern's `kept` group stays, and the rest of the match is hidden.
const SECRETS: [&str; 15] = [
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z ]*-----|\z)",
    r"(?-u:\b)(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|npm_|hf_|pypi-|whsec_|AIza|ya29\.|SG\.)[A-Za-z0-9_.-]{15,}[A-Za-z0-9]",
    r"(?-u:\b)(?:AKIA|ASIA)[A-Z0-9]{16}",
    r"(?-u:\b)eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*",
    r"(?<kept>hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)[A-Za-z0-9/_-]+",
    r"(?<kept>(?-u:\b)(?:Bearer|Basic) )[A-Za-z0-9+/_.=-]{16,}",
    // A password in a URL may hold `@` and `/`. A port and a path are none.
    r"(?<kept>://[^ \n/:@]*:)(?:[0-9]+|[0-9]*[^0-9/\s][^\s]*)(?<after>@[A-Za-z0-9\[$])",
    r"[0-9]{8,11}:AA[A-Za-z0-9_-]{30,}",
    r"(?-u:\b)(?:do[opr]_v1_|shp(?:at|ca|pa|ss)_|xai-|gsk_|pplx-|r8_|lin_api_|ntn_|sbp_|sb_secret_|dckr_pat_|glrt-|xapp-|GOCSPX-|dp\.pt\.|AGE-SECRET-KEY-)[A-Za-z0-9_.-]{19,}[A-Za-z0-9]",
    // Discord's bot tokens.
    r"(?-u:\b)[MNO][A-Za-z0-9]{23,27}\.[A-Za-z0-9_-]{6}\.[A-Za-z0-9_-]{27,}",
    // A token in the place of a URL's user.
    r"(?<kept>://)[A-Za-z0-9_-]{20,}(?<after>@[A-Za-z0-9])",
    r#"(?<kept>curl (?:[^\n]*? )?(?:-u|--user) ?["']?[!-9;-~]+:)[!#%&(-~]+"#,
    r"(?<kept>(?:mysql|mariadb)[a-z]* (?:[!-~]+ )?(?:-[^\n;&|]*? )?-p)[!-#%-~][!-~]{3,}",
    // What starts with a space or ends like a name lies between two strings.
    r#"(?<kept>(?i-u:password|passphrase)["']? *[:=] *")[^" \n$<{\[][^"\n]{2,}[^"\n=: ](?<after>")"#,
    // Not "as the password hash".
    r"[!-~]*[0-9][!-~]*(?<after> as (?:the|my|its) pass(?:word|phrase)(?:$|[^ a-z-]| [^a-z]| (?:and|at|but|for|if|in|of|on|so|to|when|with) ))",
];

/// A value after a name that announces a secret: `API_KEY=…`, `"password": "…"`, `my token is …`.
const NAMED: &str = r#"(?i)(?<name>(?:password|passwd|passphrase|secret|token|api[ _-]?key|access[_-]?key|private[_-]?key|secret[_-]?key|credentials?|пароль|токен|密码|パスワード|비밀번호)["']?(?: *[:=：] *| is | +)["'`]?)(?<value>[!#-&(-+\--:<-_a-~]{6,})"#;

/// A variable whose name has such a word in it, as in an .env file. Whatever its value is, it goes.
const VARIABLE: &str = r#"(?<name>(?-u:\b)(?:(?:[A-Z0-9]+_)*(?:PASS|PASSWD|PASSWORD|PASSPHRASE|SECRET|TOKEN|SALT|CREDENTIALS?)|(?:[A-Z0-9]+_)+(?:KEY|PWD))(?:_(?:KEY|BASE|[0-9]+|PROD|LIVE|DEV|TEST))*(?:=| = |: ))(?<value>'[^'\n]{4,}'|"[^"\n]{4,}"|[!#-&(-_a-~]{6,})"#;

/// A word with a digit in it, a few words after one for "password".
const TOLD: &str = r#"(?<name>(?i:(?-u:\b)(?:password|passphrase|passcode|pass|pwd)|парол[ьяюе]м?)(?:[ :—–=]+[^\s0-9]{1,20}){0,4}?[ :—–=]+["'`«]?)(?<value>[^\s"'`«»]*[0-9][^\s"'`«»]*)"#;

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid pattern")
}

/// A setting with such a word anywhere in its name: `db_pass=…`, `AccountKey: …`.
const SETTING: &str = r#"(?<name>[A-Za-z0-9_-]*(?i-u:pass|pw|secret|token|auth|key)[A-Za-z0-9_-]*["']?(?:=| = |: )["']?)(?<value>[!#%&*+./0-9@-Z^_a-z~-]{8,}=*)"#;

/// Each pattern has the groups `name` and `value`. Its function says how much of the value to hide.
type Hidden = fn(&str, &str) -> Option<usize>;
const BY_CONTEXT: [(&str, Hidden); 5] = [
    (VARIABLE, of_variable),
    (TOLD, of_telling),
    (NAMED, of_named),
    (SETTING, of_setting),
    ("(?<name>)(?<value>[A-Za-z0-9+/]{40,}={0,2})", of_base64),
];

/// Without keys, tokens and passwords.
pub fn secrets(text: &str) -> String {
    static SHAPES: LazyLock<Vec<Regex>> = LazyLock::new(|| SECRETS.map(compiled).into());
    static CONTEXTS: LazyLock<Vec<(Regex, Hidden)>> =
        LazyLock::new(|| BY_CONTEXT.map(|(pattern, hidden)| (compiled(pattern), hidden)).into());
    let replacement = format!("${{kept}}{HIDDEN}${{after}}");
    let text = (SHAPES.iter())
        .fold(text.to_owned(), |text, shape| shape.replace_all(&text, &replacement).into_owned());
    CONTEXTS.iter().fold(text, |text, (context, hidden)| {
        let hide = |found: &Captures| {
            let (name, value) = (&found["name"], &found["value"]);
            hidden(name, value)
                .map_or(found[0].to_owned(), |end| format!("{name}{HIDDEN}{}", &value[end..]))
        };
        context.replace_all(&text, hide).into_owned()
    })
}

fn is_mixed(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit()) && value.contains(char::is_alphabetic)
}

fn of_variable(_: &str, whole: &str) -> Option<usize> {
    let value = whole.trim_start_matches(['"', '\'']);
    let is_code = value.starts_with(['$', '<', '[', '{'])
        || ["process.env", "os.", "env.", "string"].iter().any(|code| value.starts_with(code));
    (!is_code).then_some(whole.len())
}

fn of_telling(name: &str, value: &str) -> Option<usize> {
    let value = value.trim_end_matches(['.', ',', ';', ')']);
    // "pass" is mostly a verb, so after it only the next word counts.
    let is_verb = name.to_lowercase().starts_with("pass ")
        && (name.trim().len() > 4 || value.starts_with('-') || !value.contains(char::is_uppercase));
    let is_word = value.contains(char::is_alphabetic) || name.split_whitespace().count() <= 2;
    (value.chars().count() >= 8 && is_word && !is_verb && !value.contains(['/', '(', '[']))
        .then_some(value.len())
}

fn of_named(name: &str, value: &str) -> Option<usize> {
    let is_code =
        value.starts_with(['$', '<', '[', '{']) || value.contains('(') || value.ends_with("Array");
    (!is_code && (name.ends_with(['=', '"', '\'']) || is_mixed(value))).then_some(value.len())
}

/// The word must stand by itself, unlike in `author`, and the value must look made up.
fn of_setting(name: &str, value: &str) -> Option<usize> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| compiled("[A-Z]?[a-z]+|[A-Z]+"));
    let value = value.trim_end_matches('.');
    let is_secret = |word: regex::Match| match &*word.as_str().to_lowercase() {
        "pass" | "password" | "pw" | "pwd" | "secret" | "token" | "auth" | "apikey" => true,
        // Most keys are those of a table or a cache, and short.
        "key" => value.len() >= 16,
        _ => false,
    };
    let is_path = value.contains('/') && value.contains('.');
    (is_mixed(value) && !is_path && WORD.find_iter(name).any(is_secret)).then_some(value.len())
}

/// The body of a key whose first line was cut off. A path or a hash is not this mixed.
fn of_base64(_: &str, value: &str) -> Option<usize> {
    let share = |test: fn(&u8) -> bool| value.bytes().filter(test).count() * 100 / value.len();
    let is_random = share(u8::is_ascii_uppercase) >= 25
        && share(u8::is_ascii_lowercase) >= 25
        && share(u8::is_ascii_digit) >= 4;
    is_random.then_some(value.len())
}

/// Without secrets, mail addresses and the names of home folders.
pub(crate) fn private(text: &str) -> String {
    static OWN: LazyLock<Option<Home>> =
        LazyLock::new(|| Home::at(std::env::home_dir()?.to_str()?));
    private_at(text, OWN.as_ref())
}

/// The user's own home folder, which need not lie under /home or /Users.
struct Home {
    /// With slashes or backslashes, single or escaped.
    path: Regex,
    /// As clients name a project's folder after its path.
    dashed: String,
}

impl Home {
    fn at(home: &str) -> Option<Self> {
        let steps: Vec<String> =
            home.trim_end_matches(['/', '\\']).split(['/', '\\']).map(regex::escape).collect();
        let path =
            format!(r"(?<before>^|[^\w.~/\\-]|://){}(?<after>[^\w-]|$)", steps.join(r"(?:/|\\+)"));
        let dashed = home.replace(|c: char| !c.is_ascii_alphanumeric(), "-") + "-";
        (steps.len() > 1).then(|| Self { path: compiled(&path), dashed })
    }
}

fn private_at(text: &str, own: Option<&Home>) -> String {
    static MAIL: LazyLock<Regex> =
        LazyLock::new(|| compiled(r"[A-Za-z0-9._%+-]+@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}"));
    static HOME: LazyLock<Regex> = LazyLock::new(|| {
        compiled(
            r#"(?:(?:[A-Za-z]:|/mnt/[a-z])?[/\\]+Users|/home)[/\\]+(?:(?<two>[^\s/\\"'`:]+ [^\s/\\"'`:]+)(?<end>\\)|(?<both>\p{Lu}\w+ \p{Lu}\w+)(?<slash>/)|(?<one>[^\s/\\"'`:]+))"#,
        )
    });
    // The client names a project's folder after its path, with dashes for slashes.
    static DASHED: LazyLock<Regex> =
        LazyLock::new(|| compiled(r"(?<start>[/\\](?:[A-Z]-)?-(?:Users|home)-)[A-Za-z0-9]+"));
    let text = secrets(text);
    let text = MAIL.replace_all(&text, "[mail]");
    let names = HOME
        .captures_iter(&text)
        .filter_map(|found| ["two", "both", "one"].iter().find_map(|group| found.name(group)));
    let names: std::collections::BTreeSet<&str> = names.map(|name| name.as_str()).collect();
    let mut masked = own.iter().fold(text.to_string(), |text, home| {
        home.path
            .replace_all(&text, "${before}~${after}")
            .replace(&format!("/{}", home.dashed), "/-home-user-")
    });
    for name in
        names.into_iter().rev().map(|name| name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
    {
        masked = ["Users", "home"].iter().fold(masked, |text, above| {
            text.replace(&format!("-{above}-{name}"), &format!("-{above}-user"))
        });
    }
    DASHED.replace_all(&HOME.replace_all(&masked, "~${end}${slash}"), "${start}user").into_owned()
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
            (
                "SMTP_PASS='a&b(c d' SIGNING_KEY=0123abcdef".into(),
                "SMTP_PASS=[secret] SIGNING_KEY=[secret]",
            ),
            ("redis://app:a@b/c9@cache:6379/0".into(), "redis://app:[secret]@cache:6379/0"),
            (
                "the password of the admin is Otter42xyz.".into(),
                "the password of the admin is [secret].",
            ),
            ("пароль от почты — Выдра2031".into(), "пароль от почты — [secret]"),
            (format!("bot123456789:AA{body}{body}/send"), "bot[secret]/send"),
            (crate::first_words(&format!("Use redis://app:{body}@cache"), 30), "Use redis://app:…"),
            ("aB3+".repeat(16), "[secret]"),
            (
                r#"grep "password=" log; API_TOKEN="Otter42xyz""#.into(),
                r#"grep "password=" log; API_TOKEN=[secret]"#,
            ),
            ("-----BEGIN RSA PRIVATE KEY-----\nMII\ncut off".into(), "[secret]"),
        ] {
            assert_eq!(secrets(&text), masked);
        }
    }

    #[test]
    fn a_secret_goes_wherever_people_put_one() {
        let long = "zq7abc0123456789abcdef0123456789";
        for (around, secret) in [
            ("For staging: JWT_SECRET_STAGING=_ and on", "Otter42xyz"),
            ("DB_PW=_", "Otter42xyz"),
            ("db_pass=_", "Otter42xyz"),
            ("redisAuth: _.", "Otter42xyz"),
            ("API_KEY_WEATHER=_", long),
            ("Name=shop;AccountKey=_;Port=1", long),
            ("https://_@git.test/a.git", long),
            ("curl -s -u admin:_ https://x.test", "otter"),
            ("mysql -u root -p_ shop", "otter"),
            ("password = \"_\"", "otter and horse"),
            ("use _ as the password", "Otter42xyz"),
            ("use _ as the password for staging", "Otter42xyz"),
            ("mysql shop -u root -p_", "otter"),
            ("bot _", "MTIzNDU2Nzg5MDEyMzQ1Njc4.Zq20ab.abcDEFghiJKLmnoPQRstuVWXyz0"),
        ] {
            let (before, after) = around.rsplit_once('_').unwrap();
            assert_eq!(
                secrets(&format!("{before}{secret}{after}")),
                format!("{before}[secret]{after}")
            );
        }
        assert_eq!(crate::first_words("postgres://app:ab/cd,efghijkl@db", 24), "postgres://app:…");
    }

    #[test]
    fn talk_about_secrets_stays() {
        for text in [
            "The password is required.",
            "token: string",
            "All tests pass in checkout2x now, so pass --retries=3",
            "MAX_TOKENS=4096000 http://localhost:3000/@fs/a",
            "TOKEN=$GITHUB_TOKEN",
            "TOKEN_LIMIT=40960000 AUTH_URL=https://a1.test tokenizer=o200k_base cache_key=user_1234",
            "docker run -u node:node; mysql -u root -p shop; author: ann12345",
            "Always use Argon2id as the password hash.",
            "Start mysql and run with -parallel 1, or mysql -u root && find . -print",
            "see task-runner-configuration-file",
            "src/main/java/org/shop/Checkout2/TaxServiceClient",
        ] {
            assert_eq!(secrets(text), text);
        }
    }

    #[test]
    fn the_real_home_is_hidden_wherever_it_lies() {
        for (home, text, masked) in [
            ("/srv/u/ann", "cd /srv/u/ann && cat file:///srv/u/ann/a", "cd ~ && cat file://~/a"),
            (
                "/srv/u/ann",
                "projects/-srv-u-ann-shop /srv/u/anna",
                "projects/-home-user-shop /srv/u/anna",
            ),
            ("/root", "/root/a src/root/b", "~/a src/root/b"),
            (r"D:\People\ann", r#""D:\\People\\ann\\a""#, r#""~\\a""#),
        ] {
            assert_eq!(private_at(text, Home::at(home).as_ref()), masked);
        }
    }

    #[test]
    fn people_are_hidden_too() {
        let text =
            r"ann@example.org /home/ann/shop C:\Users\Ann Lee\x /Users/ann projects/-home-ann-shop";
        assert_eq!(private("/Users/Ann Lee/p/-Users-Ann-Lee-shop"), "~/p/-Users-user-shop");
        assert_eq!(private(text), r"[mail] ~/shop ~\x ~ projects/-home-user-shop");
    }
}
