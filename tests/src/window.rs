//! The real window with the real backend, on a display of its own, driven through tauri-driver.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::actions::{
    InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction,
};
use fantoccini::elements::Element;
use fantoccini::error::CmdError;
use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

use crate::home::{Home, built};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(45);

pub struct Window {
    client: Client,
    /// When the program was started.
    pub launched: Instant,
    display: String,
    _processes: Vec<Process>,
}

/// Ends a process and all that it started.
pub(crate) struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.stderr(Stdio::null()).spawn();
        Self(child.unwrap_or_else(|error| {
            panic!("{command:?}: {error}; scripts/test installs what is needed")
        }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(windows)]
        self.0.kill().ok();
        #[cfg(unix)]
        Command::new("sh").args(["-c", &format!("kill -TERM -{}", self.0.id())]).status().ok();
        self.0.wait().ok();
    }
}

/// Tries until it gives something.
pub async fn eventually<T>(mut attempt: impl AsyncFnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(value) = attempt().await {
            return Some(value);
        }
        tokio::time::sleep(Duration::from_millis(60)).await;
    }
    None
}

/// tauri-driver now and then sends a command down a connection that its WebDriver has just closed.
async fn retried<T>(mut command: impl AsyncFnMut() -> Result<T, CmdError>) -> T {
    match command().await {
        Err(CmdError::Failed(_) | CmdError::FailedC(_) | CmdError::Lost(_)) => {
            command().await.unwrap()
        }
        outcome => outcome.unwrap(),
    }
}

impl Window {
    pub async fn open(home: &Home, arguments: &[&str]) -> Self {
        let mut screen = Process::start(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-screen", "0", "1440x900x24"])
                .stdout(Stdio::piped()),
        );
        let mut number = String::new();
        BufReader::new(screen.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [port, native] =
            listeners.map(|listener| listener.local_addr().unwrap().port().to_string());
        // A bus of its own keeps the app from handing over to another running instance.
        let mut driver = home.command("dbus-run-session");
        let installed = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../target/tools/bin/tauri-driver");
        driver.arg("--").arg(if installed.exists() { installed } else { "tauri-driver".into() });
        driver.args(["--port", &port, "--native-port", &native]);
        // The painting that the app chooses for itself with no graphics device, and no driver.
        driver.env("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
        let driver = Process::start(
            driver.env("DISPLAY", &display).env("NO_AT_BRIDGE", "1").stdout(Stdio::null()),
        );
        let options = json!({ "application": built("ctxscope-app"), "args": arguments });
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([("tauri:options".to_owned(), options)].into_iter().collect());
        let address = format!("http://127.0.0.1:{port}");
        let connected =
            eventually(async || Some((Instant::now(), builder.connect(&address).await.ok()?)))
                .await;
        let (launched, client) = connected.expect("the window did not open");
        Self { client, launched, display, _processes: vec![driver, screen] }
    }

    /// An address in headless Chromium. Downloads go to the home's `downloads`.
    pub async fn browse(home: &Home, address: &str) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let driver = Process::start(
            home.command("chromedriver").arg(format!("--port={port}")).stdout(Stdio::null()),
        );
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--window-size=1440,900",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--no-first-run",
        ];
        let prefs = json!({ "download.default_directory": home.path("downloads") });
        // Chromium does not start as root with its sandbox.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(
            [("goog:chromeOptions".to_owned(), json!({ "args": flags, "prefs": prefs }))]
                .into_iter()
                .collect(),
        );
        let client =
            eventually(async || builder.connect(&format!("http://127.0.0.1:{port}")).await.ok())
                .await
                .expect("Chromium did not start");
        client.goto(address).await.unwrap();
        Self { client, launched: Instant::now(), display: String::new(), _processes: vec![driver] }
    }

    /// For tabs, reload and Back.
    pub fn browser(&self) -> &Client {
        &self.client
    }

    pub async fn script(&self, script: &str) -> Value {
        retried(async || self.client.execute(script, Vec::new()).await).await
    }

    /// A script that ends by calling its one argument.
    pub async fn waiting_script(&self, script: &str) -> Value {
        retried(async || self.client.execute_async(script, Vec::new()).await).await
    }

    pub async fn resize(&self, width: u32, height: u32) {
        retried(async || self.client.set_window_size(width, height).await).await;
    }

    /// The first element that matches and holds this text, if there is one now.
    pub async fn look(&self, selector: &str, text: &str) -> Option<Element> {
        let find = "return [...document.querySelectorAll(arguments[0])].find((element) =>
            `${element.textContent} ${element.ariaLabel}`.replace(/\\s+/g, ' ').includes(arguments[1]))";
        let found = self.client.execute(find, vec![selector.into(), text.into()]).await.ok()?;
        let id = found.as_object()?.values().next()?.as_str()?.to_owned();
        Some(Element::from_element_id(self.client.clone(), id.into()))
    }

    /// Waits for such an element, and fails the test without one.
    pub async fn sees(&self, selector: &str, text: &str) -> Element {
        match eventually(async || self.look(selector, text).await).await {
            Some(element) => element,
            None => panic!(
                "no {selector} with {text:?} in {}",
                self.script("return document.body.innerText").await
            ),
        }
    }

    /// WebDriver finds the place first and presses later, so the page may move in between. A press
    /// that lands on anything else is swallowed, and made again.
    pub async fn click(&self, selector: &str, text: &str) {
        const AIM: &str = "
            if (!window.wanted) for (const kind of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
                addEventListener(kind, (event) => {
                    if (!wanted.at) return;
                    if (!wanted.at.contains(event.target)) return event.stopImmediatePropagation(), event.preventDefault();
                    if (kind === 'click') wanted.at = null;
                }, true);
            }
            window.wanted = { at: arguments[0] };";
        self.sees(selector, text).await;
        let clicked = eventually(async || {
            let element = self.look(selector, text).await?;
            self.client.execute(AIM, vec![json!(element)]).await.ok()?;
            element.click().await.ok();
            // The press may still be on its way when WebDriver answers.
            for _ in 0..20 {
                if self.script("return !window.wanted?.at").await == true {
                    return Some(());
                }
                tokio::time::sleep(Duration::from_millis(25)).await;
            }
            None
        })
        .await;
        clicked.unwrap_or_else(|| panic!("cannot click {selector} with {text:?}"));
    }

    pub async fn fill(&self, label: &str, text: &str) {
        retried(async || self.sees("input", label).await.send_keys(text).await).await;
    }

    pub async fn press(&self, key: impl Into<char>) {
        let value = key.into();
        let keys = KeyActions::new("keys".into())
            .then(KeyAction::Down { value })
            .then(KeyAction::Up { value });
        retried(async || self.client.perform_actions(keys.clone()).await).await;
    }

    /// Drags along the timeline, from its middle to a share of its width.
    pub async fn scrub(&self, share: f64) {
        let (left, top, width, _) =
            retried(async || self.sees("[role=slider]", "").await.rectangle().await).await;
        let to = |share: f64| PointerAction::MoveTo {
            duration: None,
            x: (left + width * share).round(),
            y: (top + 40.0).round(),
        };
        let drag = MouseActions::new("mouse".into())
            .then(to(0.5))
            .then(PointerAction::Down { button: MOUSE_BUTTON_LEFT })
            .then(to(share))
            .then(PointerAction::Up { button: MOUSE_BUTTON_LEFT });
        retried(async || self.client.perform_actions(drag.clone()).await).await;
    }

    /// Waits until the clipboard holds this text, and gives all that it holds.
    pub async fn clipboard(&self, text: &str) -> String {
        let read = async || {
            let output = Command::new("xclip")
                .args(["-display", &self.display, "-selection", "clipboard", "-out"])
                .output();
            String::from_utf8(output.expect("xclip is missing").stdout)
                .ok()
                .filter(|held| held.contains(text))
        };
        eventually(read).await.unwrap_or_else(|| panic!("the clipboard does not hold {text:?}"))
    }
}
