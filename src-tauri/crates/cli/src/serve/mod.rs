//! `ctxscope serve`: the app's page and the service, over HTTP on loopback. The routes are internal.

mod guard;
mod routes;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use ctxscope_core::library::Opened;
use ctxscope_core::{Places, facts};
use ctxscope_page::Page;
use ctxscope_service::{Reach, Service};

use crate::json;
use crate::language::say;
use crate::report::{Answer, BOLD, DIM, PLAIN, Report};

pub fn run(places: Places, path: Option<PathBuf>, port: Option<u16>, json: bool) -> Result<Answer> {
    if Page::get("index.html").is_none() {
        bail!(say(facts::cli_no_node()));
    }
    if let Some(error) = path.as_ref().and_then(|path| Opened::path(&places, path).error) {
        bail!(say(error));
    }
    let port = port.unwrap_or(0);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| say(facts::cli_port_taken(port.to_string())))?;
    listener.set_nonblocking(true)?;
    let token = guard::Token::new()?;
    announce(listener.local_addr()?.port(), &token)?.print(json)?;
    let (service, events) = Service::start(places, Reach::Listed, path);
    let router = routes::router(service, events, token);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
    })?;
    Ok(Answer::given())
}

fn announce(port: u16, token: &guard::Token) -> Result<Answer> {
    let url = format!("http://127.0.0.1:{port}{}", token.prefix());
    let variable = |name| std::env::var(name).ok();
    // The client's address and port, then this machine's.
    let connection = variable("SSH_CONNECTION").unwrap_or_default();
    let (host, ssh_port) = match connection.split(' ').collect::<Vec<_>>()[..] {
        [_, _, host, "22"] => (host, String::new()),
        [_, _, host, other] => (host, format!("-p {other} ")),
        _ => ("THIS-MACHINE", String::new()),
    };
    let user = variable("USER").map(|user| format!("{user}@")).unwrap_or_default();
    let mut report = Report::default();
    report.line(PLAIN, facts::cli_open_address() + "\n");
    report.line(BOLD, format!("  {url}\n"));
    report.line(PLAIN, facts::cli_tunnel() + "\n");
    report.line(BOLD, format!("  ssh -N -L {port}:127.0.0.1:{port} {ssh_port}{user}{host}\n"));
    report.line(DIM, facts::cli_address_warning());
    Answer::new(json::Serving { url }, report)
}
