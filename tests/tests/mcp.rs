//! The MCP server, spoken to as Claude Code does.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use ctxscope_tests::{Home, built};
use serde_json::{Value, json};

#[test]
fn it_searches_the_session_that_made_the_call() {
    let home = Home::default();
    let dropped = |port| {
        home.script()
            .prompt("Look.")
            .run("cat notes", &format!("The importer is on port {port}."))
            .compact("Work goes on.")
    };
    home.save("before-clear", &dropped(1111).reply("ok"));
    let call = json!({ "type": "tool_use", "id": "toolu_now", "name": "mcp__ctxscope__recall", "input": {} });
    home.save("now", &dropped(2222).blocks(&[call]));
    home.save("newer", &dropped(3333).reply("ok"));

    let mut command = home.command(built("ctxscope"));
    command.arg("mcp").env("CLAUDE_CODE_SESSION_ID", "before-clear");
    let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut replies) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let mut ask = move |method: &str, params: Value| {
        writeln!(
            input,
            "{}",
            json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
        )
        .unwrap();
        serde_json::from_str::<Value>(&replies.next().unwrap().unwrap()).unwrap()["result"].take()
    };
    ask(
        "initialize",
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } }),
    );
    let tools = ask("tools/list", json!({}))["tools"].take();
    assert_eq!([&tools[0]["name"], &tools[1]["name"]], ["recall", "read"]);
    assert!(tools.to_string().len() < 600, "{tools}");

    let mut call = move |name: &str, arguments: Value, meta: Value| {
        ask("tools/call", json!({ "name": name, "arguments": arguments, "_meta": meta }))
            .to_string()
    };
    let now = || json!({ "claudecode/toolUseId": "toolu_now" });
    assert!(call("recall", json!({ "query": "importer" }), now()).contains("2222"));
    assert!(call("read", json!({ "id": "3:0" }), now()).contains("2222"));
    assert!(call("recall", json!({ "query": "importer" }), json!({})).contains("1111"));
    assert!(call("read", json!({}), now()).contains("missing field `id`"));
    drop(call);
    assert!(server.wait().unwrap().success());
}

#[test]
fn a_line_that_is_not_json_gets_the_protocols_error() {
    let output = Home::default().run_with_input(&["mcp"], "{bad\n");
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["error"]["code"], -32700);
}
