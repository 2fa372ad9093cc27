//! The secrets that no word announces: those with a vendor's prefix or a format of their own, those
//! in a place that a URL or a program keeps for one, and long random runs.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{compiled, looks};

/// A pattern's first group that took part is the secret. Without groups all of it is.
const SHAPES: [&str; 13] = [
    // A private key, as far as lines of it follow. Its first line alone is no secret.
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:(?:[ \t\r\n>]|\\n)+(?:[A-Za-z0-9+/=]{16,}|[A-Za-z-]+: [!-~]+))+(?:(?:[ \t\r\n>]|\\n)+(?:[A-Za-z0-9+/=]+(?:[ \t\r\n>]|\\n)+){0,2}-----END [A-Z ]*-----)?",
    r"(?-u:\b)(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|npm_|hf_|pypi-|whsec_|AIza|ya29\.|SG\.|do[opr]_v1_|shp(?:at|ca|pa|ss)_|xai-|gsk_|pplx-|r8_|lin_api_|ntn_|sbp_|sb_secret_|dckr_pat_|glrt-|xapp-|GOCSPX-|dp\.pt\.|AGE-SECRET-KEY-)[A-Za-z0-9_.-]{15,}[A-Za-z0-9]",
    r"(?-u:\b)(?:AKIA|ASIA)[A-Z0-9]{16}",
    r"(?-u:\b)eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*",
    r"(?:hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)([A-Za-z0-9/_-]+)",
    // The bot tokens of Telegram and of Discord.
    r"[0-9]{8,11}:AA[A-Za-z0-9_-]{30,}|(?-u:\b)[MNO][A-Za-z0-9]{23,27}\.[A-Za-z0-9_-]{6}\.[A-Za-z0-9_-]{27,}",
    // A URL's password may hold `@` and `/`. A port and a path are none.
    r"://[^ \n/:@]*:([0-9]+|[0-9]*[^0-9/ \t\n$<{\[][^ \t\n]*)@[A-Za-z0-9\[$]|://([A-Za-z0-9_-]{20,})@[A-Za-z0-9]",
    r#"(?:curl|wget|http) (?:(?:[^\n]|\\\n)*? )?(?:-u|--user|-a|--auth)[ =]?["']?[!-9;-~]+:([!#%&(-~][!#-&(-~]*)"#,
    r#"(?:mysql|mariadb)[a-z]* (?:[!-~]+ )?(?:-[^\n;&|]*? )?-p["']?([!#%&(-~][!#-&(-~]{3,})"#,
    r#"(?:sshpass|(?:docker|podman|az|oc|helm registry) login|mongo[a-z]*|7z|unzip|zip|sqlcmd) (?:[^\n;&|]*? )?-[pP] ?["']?([!#%&(-,.-~][!#-&(-~]{3,})|(?:redis-cli (?:[^\n;&|]*? )?-a|ldap[a-z]+ (?:[^\n;&|]*? )?-w) ["']?([!#%&(-,.-~][!#-&(-~]{3,})"#,
    r"(?-u:\b)Basic ([A-Za-z0-9+/]{14,}={1,2})",
    r#"echo (?:-n )?["']?([!#%&(-~][!#-&(-~]{3,})["']? *\|[^\n|]*(?:password-stdin|sudo -S)"#,
    // A line for chpasswd or .pgpass.
    r#"echo ["']?[a-z0-9_-]+:([!#-&(-~]+)["']? *\| *(?:sudo )?chpasswd|(?m:^[a-z0-9.*-]+:[0-9]{4,5}:[a-z0-9_*-]+:[a-z0-9_*-]+:([!-~]{4,})$)"#,
];

/// In characters. A shorter run is often the id of a call, a video or a file.
const LONG_RUN: usize = 32;

pub(super) fn places(text: &str) -> Vec<Range<usize>> {
    static ALL: LazyLock<Vec<Regex>> = LazyLock::new(|| SHAPES.map(compiled).into());
    let shaped = ALL.iter().flat_map(|shape| shape.captures_iter(text)).filter_map(|found| {
        let secret = found.iter().skip(1).flatten().next().or(found.get(0))?;
        // `npm_config_registry` and `sk-learn-compatible-api` have a prefix by chance.
        let is_name = found.len() == 1
            && !secret.as_str().contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
        (!is_name && !secret.as_str().starts_with(['<', '{', '[', '*'])).then(|| secret.range())
    });
    shaped.chain(long_runs(text)).collect()
}

/// A hash, an id or a path is not this mixed.
fn long_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    static RUN: LazyLock<Regex> =
        LazyLock::new(|| compiled(&format!("[A-Za-z0-9+/_-]{{{LONG_RUN},}}={{0,2}}")));
    let is_key = |run: &regex::Match| {
        let value = run.as_str();
        let share = |test: fn(&u8) -> bool| value.bytes().filter(test).count() * 100 / value.len();
        share(u8::is_ascii_uppercase) >= 20
            && share(u8::is_ascii_lowercase) >= 20
            && share(u8::is_ascii_digit) >= 4
            && looks::is_random(value)
            && !value.starts_with("sha")
    };
    RUN.find_iter(text).filter(is_key).map(|run| run.range())
}
