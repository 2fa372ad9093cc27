use proptest::prelude::*;

use super::*;
use crate::sample::Script;

const MADE_UP: &str = "Otter42xyz";
const RANDOM: &str = "7d3e90ab41c6f25e7d3e90ab41c6f25e";

/// Each text has `§` in the place of the secret.
fn assert_hidden(secret: &str, texts: &[&str]) {
    let is_wrong = |text: &&&str| alone(&text.replace('§', secret)) != text.replace('§', SECRET);
    let wrong: Vec<_> =
        texts.iter().filter(is_wrong).map(|text| alone(&text.replace('§', secret))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_made_up_value_goes_in_any_syntax_and_language() {
    assert_hidden(
        MADE_UP,
        &[
            "JWT_SECRET_STAGING=§ and on",
            "DB_PW=§",
            "redisAuth: §.",
            "the password of the admin is §.",
            "use § as the password for staging",
            "login bob, pass §",
            "**Password:** `§`",
            "Password:\n§\nThanks",
            "credentials: admin / §",
            "$db = ['pwd' => '§'];",
            "<db-password>§</db-password>",
            "ALTER ROLE shop WITH PASSWORD '§';",
            "- name: SMTP_PASS\n  value: §",
            r#"-d "{\"password\":\"§\"}""#,
            "Server=db;Password=§;Port=1",
            r#"grep "password=" log; API_TOKEN="§""#,
            "пароль от почты — §",
            "пароль до бази: §",
            "パスワードは§です。",
            "数据库密码是§，别告诉别人",
            "비밀번호는 §입니다",
            "redis://app:§@cache:6379/0",
            "curl -s \\\n -u admin:§ https://x.test",
            "mysql shop -u root -p§",
            "sshpass -p § ssh box",
            r#"mail.login("ann", "§")"#,
        ],
    );
}

#[test]
fn an_ordinary_word_goes_where_it_is_tied_closely() {
    assert_hidden(
        "meadowlantern",
        &[
            "password: §",
            "pw is §",
            "requirepass §",
            "<name>db.password</name>\n<value>§</value>",
            "SET password = crypt('§', salt)",
            "DB_PASSWORD=§ npm test",
            r#"{"api_key": "§"}"#,
            "tool --password § --verbose",
            "the password for staging is §.",
            "| User | Password |\n|---|---|\n| ann | § |",
            "user,password\nann,§",
        ],
    );
    assert_hidden("otter and horse", &["password = \"§\""]);
    assert_hidden("ТихаяВыдра", &["пароль: §"]);
    assert_hidden("4821", &["PIN: §"]);
    assert_hidden("a&b(c#d9", &["SMTP_PASS='§'"]);
}

#[test]
fn a_random_value_goes_near_any_word_and_a_known_shape_anywhere() {
    assert_hidden(
        RANDOM,
        &[
            "the API key for the weather is §",
            "Name=shop;AccountKey=§;Port=1",
            "https://a.test/c?v=2&sig=§&x=1",
            "Authorization: Bearer §",
            "ключ API: §",
            "https://§@git.test/a.git",
        ],
    );
    let body = "a1B2".repeat(9);
    let key =
        format!("-----BEGIN RSA PRIVATE KEY-----\n{body}\nAb==\n-----END RSA PRIVATE KEY-----");
    for secret in [format!("sk-ant-{body}"), format!("123456789:AA{body}"), key, body] {
        assert_hidden(&secret, &["Take §. Then go on."]);
    }
}

#[test]
fn talk_about_secrets_stays() {
    let all = [
        "The password is required.",
        "token: string",
        "All checks pass: `cargo fmt`. Pass it to `PageReader`, not ../etc/passwd.",
        "Always hash the password with argon2id.",
        "Always use Argon2id as the password hash.",
        "Пароль хешируем через bcrypt12, токен живёт 15 минут.",
        "The password needs a 12-character minimum.",
        "fetch(url, { credentials: 'include' })",
        "login(user, password=hashed_password)",
        "password: z.string().min(8),",
        "passwordLabel: \"Enter it here\"",
        "All tests pass in checkout2x now, so pass --retries=3",
        "MAX_TOKENS=4096000 http://localhost:3000/@fs/a",
        "TOKEN=$GITHUB_TOKEN PASSWORD=<yours> SORT_KEY=created_at",
        "TOKEN_LIMIT=40960000 AUTH_URL=https://a1.test tokenizer=o200k_base cache_key=user_1234",
        "docker run -u node:node; mysql -u root -p shop; author: ann12345",
        "Start mysql and run with -parallel 1, or mysql -u root && find . -print",
        "src/main/java/org/shop/Checkout2/TaxServiceClient",
        "The token bug came with commit 7d3e90ab41c6f25e7d3e90ab41c6f25e7d3e90ab.",
        "It starts with -----BEGIN OPENSSH PRIVATE KEY----- and fails. Never push.",
    ];
    let spoilt: Vec<_> =
        all.iter().map(|text| alone(text)).filter(|text| text.contains(SECRET)).collect();
    assert!(spoilt.is_empty(), "{spoilt:#?}");
}

#[test]
fn what_was_found_once_goes_everywhere_but_no_text_leans_on_the_next() {
    let mask = Mask::default();
    assert_eq!(
        mask.hide_all(&["Try Otter42xyz. ", "pw: Otter42xyz"]),
        "Try [secret]. pw: [secret]"
    );
    assert_eq!(
        mask.hide_all(&["Ask for the password:\n", MADE_UP]),
        format!("Ask for the password:\n{MADE_UP}")
    );
    assert_eq!(
        mask.hide("Use postgres, with DB_PASSWORD=postgres"),
        "Use postgres, with DB_PASSWORD=[secret]"
    );
}

#[test]
fn the_answer_to_a_question_for_a_password_is_one() {
    let hidden = |answer: &str| {
        let script = Script::new().prompt("Sign in.").reply("What is the password?").prompt(answer);
        Mask::of(&script.analyse().session).hide(answer)
    };
    assert_eq!([hidden("meadowlantern"), hidden("try Otter42xyz")], ["[secret]", "try [secret]"]);
    assert_eq!([hidden("continue"), hidden("I do not know")], ["continue", "I do not know"]);
}

#[test]
fn a_report_hides_the_person_and_the_words_that_were_chosen() {
    let mask = Mask::default()
        .hiding_owners("/Users/ida.novak/shop", "/srv/people/me")
        .hiding_words(&["acme".into()]);
    for (text, hidden) in [
        ("ida.novak@laptop:~$ ls /Users/ida.novak/shop", "[user]@laptop:~$ ls ~/shop"),
        ("projects/-Users-ida-novak-shop", "projects/-Users-[user]-shop"),
        ("Ida Novak, or Ida, has an idea in Florida", "[user], or [user], has an idea in Florida"),
        (r"C:\Users\Bo Lind\x and /srv/people/me/y", r"~\x and ~/y"),
        ("bo@acme.test works at ACME on acmeology", "[mail] works at [hidden] on acmeology"),
    ] {
        assert_eq!(mask.hide(text), hidden);
    }
    assert_eq!(
        Mask::default().hiding_owners("/home/dev/shop", "/").hide("npm run dev"),
        "npm run dev"
    );
}

#[test]
fn a_cut_leaves_no_half_of_a_secret() {
    assert_eq!(crate::first_words("postgres://app:ab/cd,efghijkl@db", 24), "postgres://app:…");
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]
    #[test]
    fn the_words_around_a_secret_never_bring_it_out(
        around in "(password|пароль|密码|key|is| |  |\n|:|=|\"|'|`|«|»|\\||,|/|-|\\\\|é|a1|Ab)*",
    ) {
        let text = format!("{around}\npassword: {MADE_UP}\n{around}");
        prop_assert!(!alone(&text).contains(MADE_UP));
    }
}
