//! Who is answered: a page of our own, on a loopback name, that knows this start's token.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const LOOPBACK: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// The policy is the window's, but for where the page may connect.
const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// It is the first part of every path. A cookie would also be sent to every other port of the host.
#[derive(Clone)]
pub struct Token(Arc<str>);

impl Token {
    pub fn new() -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        Ok(Self(format!("/{:032x}/", u128::from_le_bytes(bytes)).into()))
    }

    pub fn prefix(&self) -> &str {
        &self.0
    }

    /// Takes as long however much of it is right.
    fn starts(&self, path: &str) -> bool {
        let difference = self.0.bytes().zip(path.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
        path.len() >= self.0.len() && difference == 0
    }
}

pub async fn guard(State(token): State<Token>, request: Request, next: Next) -> Response {
    let mut response = match refusal(&token, &request) {
        Some(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        None => next.run(request).await,
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn refusal(token: &Token, request: &Request) -> Option<&'static str> {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    // Any port: a tunnel may have another at its near end.
    let host = header(header::HOST).unwrap_or_default();
    if !host.parse::<Authority>().is_ok_and(|host| LOOPBACK.contains(&host.host())) {
        Some("ctxscope answers only to the host names 127.0.0.1 and localhost.")
    } else if header(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
        Some("ctxscope answers no page of another origin.")
    } else if !token.starts(request.uri().path()) {
        Some(
            "The token is missing or old. Open the address that `ctxscope serve` printed when it last started.",
        )
    } else {
        None
    }
}
