//! `ctxscope serve`, on a free port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use crate::home::{Home, built};
use crate::window::Process;

pub struct Server {
    pub url: String,
    /// With the port.
    pub host: String,
    /// With a slash on either side.
    pub token: String,
    _process: Process,
}

impl Server {
    pub fn start(home: &Home) -> Self {
        let mut command = home.command(built("ctxscope"));
        let mut process = Process::start(command.args(["serve", "--json"]).stdout(Stdio::piped()));
        let mut line = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let url = serde_json::from_str::<serde_json::Value>(&line).unwrap()["url"]
            .as_str()
            .unwrap()
            .to_owned();
        let (host, token) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { host: host.into(), token: format!("/{token}"), url, _process: process }
    }

    /// The whole response to a POST of `body`, or to a GET if that is empty.
    pub fn send(&self, path: &str, headers: &[(&str, &str)], body: &str) -> String {
        let method = if body.is_empty() { "GET" } else { "POST" };
        let headers: String =
            headers.iter().flat_map(|(name, value)| [name, ": ", value, "\r\n"]).collect();
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let request = format!(
            "{method} {path} HTTP/1.1\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }
}
