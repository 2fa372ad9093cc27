//! The figures of docs/speed.md. `scripts/bench` runs this; it asserts nothing about time.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use ctxscope_core::Places;
use ctxscope_core::sample::{self, Script};
use ctxscope_tests::{Home, Window, built};
use serde_json::json;

/// In the page: `until(test)` resolves with the clock time at which the test first held after a frame.
const UNTIL: &str = "const done = arguments[0];
    const text = (selector) => document.querySelector(selector)?.textContent;
    const until = async (test) => {
        // A timer would fire only after the frame with the change was painted.
        const everything = { subtree: true, childList: true, characterData: true, attributes: true };
        while (!test()) await new Promise((next) => new MutationObserver((_, own) => next(own.disconnect())).observe(document.body, everything));
        await new Promise(requestAnimationFrame);
        return Date.now();
    };";

fn show(what: &str, mut millis: Vec<f64>) {
    millis.sort_by(f64::total_cmp);
    println!("{what:56} {:7.0} ms", millis[millis.len() / 2]);
}

fn millis(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

/// The sample session over and over, each time under ids of its own.
fn long_session(home: &Home, path: &Path, megabytes: usize) {
    let story = fs::read_to_string(
        sample::write(&Places::under(&home.path("story")), ctxscope_core::Locale::En).unwrap(),
    )
    .unwrap();
    let story = story.replace(
        home.path("story/.cache/ctxscope/sample/shop").to_str().unwrap(),
        home.path("shop").to_str().unwrap(),
    );
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut file = File::create(path).unwrap();
    let prefixes = ["\"msg_".into(), "\"call_".into()]
        .into_iter()
        .chain((1..10).map(|digit| format!("\"u{digit}")));
    let marked = prefixes.fold(story, |text, prefix: String| {
        text.replace(&prefix, &format!("\"\0{}", &prefix[1..]))
    });
    let parts: Vec<&str> = marked.split('\0').collect();
    for n in 0..megabytes * 1_000_000 / marked.len() {
        file.write_all(parts.join(&format!("r{n}")).as_bytes()).unwrap();
    }
}

fn command_line(home: &Home, big: &Path) {
    let huge = home.path("huge.jsonl");
    long_session(home, &huge, 1000);
    for (size, path) in [("100 MB", big), ("1 GB", &huge)] {
        for command in [&["timeline"][..], &["context"], &["diff", "--compaction", "last"]] {
            let mut peak = String::new();
            let mut run = || {
                let output = home
                    .command("/usr/bin/time")
                    .args(["-f", "%M"])
                    .arg(built("ctxscope"))
                    .args(command)
                    .arg(path)
                    .arg("--json")
                    .output();
                peak = String::from_utf8(output.unwrap().stderr).unwrap();
            };
            let times = (0..3).map(|_| millis(&mut run)).collect();
            show(
                &format!(
                    "{}, {size} (peak {} MB)",
                    command[0],
                    peak.lines().last().unwrap().parse::<u32>().unwrap() / 1024
                ),
                times,
            );
        }
    }
    fs::remove_file(huge).unwrap();
    let small =
        sample::write(&Places::under(&home.path("story")), ctxscope_core::Locale::En).unwrap();
    for (what, command, path) in [
        ("hook with nothing to do, 100 MB", "hook", big),
        ("status line, 100 MB", "statusline", big),
        ("status line, the sample", "statusline", &small),
    ] {
        let input =
            json!({ "hook_event_name": "UserPromptSubmit", "transcript_path": path }).to_string();
        let run = |_| {
            File::options()
                .append(true)
                .open(path)
                .unwrap()
                .set_modified(SystemTime::now())
                .unwrap();
            millis(|| drop(home.run_with_input(&[command], &input)))
        };
        show(what, (0..9).map(run).collect());
    }
}

/// Writes its files at a multiple of their size, and gives the command to time.
type Shape<'a> = &'a dyn Fn(usize) -> Vec<String>;

/// Each shape at one size and at ten times that.
fn growth(home: &Home) {
    let shapes: [(&str, Shape); 4] = [
        ("JSON pasted on one line, 120 kB", &|times| {
            let points: Vec<_> =
                (0..6000 * times).map(|n| json!([n as f64 / 7.0, n % 97])).collect();
            let paste = format!("Why is this route wrong? {}", json!(points));
            saved(
                home,
                "recover",
                &home.script().prompt(&paste[..120_000 * times]).reply("ok").compact("Maps."),
            )
        }),
        ("8 compactions", &|times| {
            let stretch = |script: Script, n| {
                let said =
                    |turn| format!("Move widget{n}x{turn} beside the panel, and keep its border.");
                let script =
                    (0..12).fold(script, |script, turn| script.prompt(&said(turn)).reply("Done."));
                script.compact(&(0..12).step_by(2).map(said).collect::<Vec<_>>().join("\n"))
            };
            saved(home, "diff", &(0..8 * times).fold(home.script(), stretch))
        }),
        ("2,000 model switches", &|times| {
            let turn = |script: Script, n: usize| {
                script
                    .model(["claude-opus-4-6", "claude-opus-4-8"][n % 2])
                    .prompt("Go on.")
                    .reply("Done.")
            };
            saved(home, "context", &(0..2000 * times).fold(home.script(), turn))
        }),
        ("25 path rules and 2,000 files", &|times| {
            for n in 0..2000 * times {
                home.write(format!("mono/p{}/src/f{n}.ts", n / 80), "");
            }
            for n in 0..25 * times {
                home.write(
                    format!("mono/.claude/rules/p{n}.md"),
                    format!("---\npaths: p{n}/**/*.ts\n---\nA rule."),
                );
            }
            vec!["memory".into(), home.path("mono").display().to_string()]
        }),
    ];
    for (what, make) in shapes {
        for (times, label) in [(1, what), (10, "  ten times that")] {
            let arguments = make(times);
            let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
            show(label, (0..3).map(|_| millis(|| drop(home.text(&arguments)))).collect());
        }
    }
}

fn saved(home: &Home, command: &str, script: &Script) -> Vec<String> {
    vec![command.into(), home.write("shape.jsonl", script.jsonl()).display().to_string()]
}

async fn in_page(window: &Window, script: &str) -> f64 {
    window
        .waiting_script(&format!("{UNTIL} (async () => {{ {script} }})().then(done)"))
        .await
        .as_f64()
        .unwrap()
}

async fn each(window: &Window, what: &str, runs: usize, script: impl Fn(usize) -> String) {
    let mut times = Vec::new();
    for run in 0..runs {
        times.push(in_page(window, &script(run)).await);
    }
    show(what, times);
}

/// Clock ticks used so far by the app and its web processes.
fn ticks(home: &Home) -> u64 {
    let own = |process: &PathBuf| {
        let has = |file: &str, text: &str| {
            fs::read(process.join(file))
                .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(text))
        };
        has("environ", home.path(".claude").to_str().unwrap())
            && (has("comm", "ctxscope") || has("comm", "WebKit"))
    };
    let stats = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .map(|entry| entry.path())
        .filter(own)
        .filter_map(|process| fs::read_to_string(process.join("stat")).ok());
    stats
        .map(|stat| {
            stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum::<u64>()
        })
        .sum()
}

async fn settle(home: &Home) {
    loop {
        let before = ticks(home);
        tokio::time::sleep(Duration::from_secs(2)).await;
        if ticks(home) < before + 6 {
            return;
        }
    }
}

async fn window(home: &Home, big: &Path) {
    let talk = (0..8).fold(home.script(), |script, n| {
        script
            .prompt(&format!("Mend part {n} of order NUMBER."))
            .run("npm test", "ok")
            .reply("The totals are rounded now.")
    });
    let talk = talk.jsonl();
    for n in 0..5000 {
        home.write(
            format!(".claude/projects/-shop/s{n}.jsonl"),
            talk.replace("NUMBER", &format!("x{n}")),
        );
    }
    // The newest is opened at start, so a small one must be newer than the long one.
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    home.save("newest", &home.script().at(now()).prompt("Hello").reply("Hello"));
    show(
        "first listing and indexing, 5,000 sessions and 100 MB",
        vec![millis(|| drop(home.text(&["search", "totals"])))],
    );

    let (mut launches, mut lists) = (Vec::new(), Vec::new());
    let window = loop {
        let window = Window::open(home, &[home.path("shop").to_str().unwrap()]).await;
        let launched = now() as f64 - window.launched.elapsed().as_secs_f64() * 1000.0;
        settle(home).await;
        // The driver takes longer to attach than the page to draw, so the page notes the time itself.
        let listed =
            in_page(&window, "return performance.getEntriesByName('sessions')[0].startTime").await;
        launches.push(in_page(&window, "return performance.timeOrigin").await + listed - launched);
        lists.push(listed);
        if lists.len() == 7 {
            break window;
        }
    };
    show("from launch to the session list, 5,000 sessions", launches);
    show("  of which from the page's start", lists);
    let open = "const start = Date.now();
        [...document.querySelectorAll('.session')].find((row) => row.textContent.includes('tax service')).click();
        return await until(() => document.querySelector('[role=slider]')?.ariaValueMax > 1000) - start";
    show("timeline of the 100 MB session", vec![in_page(&window, open).await]);
    settle(home).await;
    let press = |key: &str| {
        format!(
            "const [start, before] = [Date.now(), text('h2')];
            dispatchEvent(new KeyboardEvent('keydown', {{ key: '{key}' }}));
            return await until(() => text('h2') !== before) - start"
        )
    };
    each(&window, "scrub step by key", 31, |_| press("ArrowLeft")).await;
    let drag = |run: usize| {
        format!(
            "const [before, slider] = [text('h2'), document.querySelector('[role=slider]')];
            const event = {{ bubbles: true, pointerId: 1, clientX: slider.getBoundingClientRect().left + {} }};
            slider.setPointerCapture = () => undefined;
            const start = Date.now();
            slider.dispatchEvent(new PointerEvent('pointerdown', event));
            return await until(() => text('h2') !== before) - start",
            300 + run
        )
    };
    each(&window, "scrub step by pointer", 31, drag).await;
    let diff = |_| {
        "const [start, before] = [Date.now(), document.querySelector('.words')];
        dispatchEvent(new KeyboardEvent('keydown', { key: ',' }));
        return await until(() => text('.message') && document.querySelector('.words') !== before) - start"
            .into()
    };
    in_page(&window, &press("End")).await;
    each(&window, "a compaction's diff", 9, diff).await;
    window.click("[role=tab]", "Context").await;
    window.sees(".treemap", "").await;
    in_page(&window, &press("End")).await;

    let mut times = Vec::new();
    let last = fs::read_to_string(big)
        .unwrap()
        .lines()
        .rev()
        .nth(1)
        .map(serde_json::from_str::<serde_json::Value>)
        .unwrap()
        .unwrap();
    for n in 0..7 {
        settle(home).await;
        window.script(&format!("{UNTIL} const before = text('h2'); window.shown = until(() => text('h2') !== before)")).await;
        let mut reply = last.clone();
        (reply["parentUuid"], reply["uuid"], reply["message"]["id"]) =
            (last["uuid"].clone(), json!(format!("live{n}")), json!(format!("live{n}")));
        let start = now();
        File::options()
            .append(true)
            .open(big)
            .unwrap()
            .write_all(format!("{reply}\n").as_bytes())
            .unwrap();
        times.push(in_page(&window, "return window.shown").await - start as f64);
    }
    show("from an append to the 100 MB session to the treemap", times);

    settle(home).await;
    let before = ticks(home);
    tokio::time::sleep(Duration::from_secs(30)).await;
    println!("{:56} {:7.2} % of a core", "idle", (ticks(home) - before) as f64 / 30.0);

    window.click("nav button", "Search all").await;
    tokio::time::sleep(Duration::from_secs(3)).await;
    let search = |run: usize| {
        format!(
            "const [start, before, input] = [Date.now(), text('.hits'), document.querySelector('dialog input')];
            input.value = '{}';
            input.dispatchEvent(new Event('input', {{ bubbles: true }}));
            return await until(() => text('.hit') && text('.hits') !== before) - start",
            ["totals", "x4242", "npm te", "mend order", "swiss"][run]
        )
    };
    each(&window, "search", 5, search).await;
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let home = Home::default();
    let big = home.path(".claude/projects/-shop/big.jsonl");
    long_session(&home, &big, 100);
    let wanted = |part: &str| std::env::args().nth(1).is_none_or(|only| only == part);
    if wanted("growth") {
        growth(&home);
    }
    if wanted("commands") {
        command_line(&home, &big);
    }
    if wanted("window") {
        window(&home, &big).await;
    }
}
