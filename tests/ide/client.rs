//! As much of an editor as the tests of the server need.

use std::collections::VecDeque;
use std::io::{BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

/// The binary under test: the one that Cargo built, unless `RCFE` names another.
pub fn binary() -> PathBuf {
    let given = std::env::var_os("RCFE").map(|path| std::path::absolute(path).unwrap());
    given.unwrap_or_else(|| env!("CARGO_BIN_EXE_rcfe").into())
}

pub struct Client {
    pub root: tempfile::TempDir,
    pub server: Child,
    incoming: Receiver<Value>,
    /// Notifications that came while a response was awaited.
    notifications: VecDeque<Value>,
    sent: i32,
}

impl Client {
    /// Starts a server in a new folder with these files.
    pub fn start(files: &[(&str, &str)]) -> Self {
        let root = crate::folder(files);
        let mut command = Command::new(binary());
        command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let (mut output, (sender, incoming)) =
            (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|it| sender.send(it))
        });
        let mut client = Self { root, server, incoming, notifications: VecDeque::new(), sent: 0 };
        client.ask("initialize", json!({ "rootUri": client.uri(""), "capabilities": {} }));
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.root.path().canonicalize().unwrap().join(name).display())
    }

    pub fn write(&mut self, bytes: &str) {
        self.server.stdin.as_mut().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(&framed(json!({ "jsonrpc": "2.0", "method": method, "params": params })));
    }

    fn receive(&self) -> Value {
        self.incoming.recv_timeout(Duration::from_secs(120)).expect("the server answers")
    }

    pub fn response(&mut self) -> Value {
        loop {
            match self.receive() {
                message if message["method"].is_null() => return message,
                notification => self.notifications.push_back(notification),
            }
        }
    }

    /// The result, or the error.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let request =
            json!({ "jsonrpc": "2.0", "id": self.sent, "method": method, "params": params });
        self.write(&framed(request));
        let mut response = self.response();
        assert_eq!(response["id"], self.sent);
        if response["error"].is_null() {
            response["result"].take()
        } else {
            response["error"].take()
        }
    }

    /// Asks `textDocument/METHOD` at a line and column, both from 0.
    pub fn ask_at(&mut self, method: &str, name: &str, at: (u32, u32), mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["position"] = json!({ "line": at.0, "character": at.1 });
        self.ask(&format!("textDocument/{method}"), params)
    }

    pub fn open(&mut self, name: &str) {
        let text = std::fs::read_to_string(self.root.path().join(name)).unwrap();
        let language = if name.ends_with(".cl") { "opencl" } else { "c" };
        let document =
            json!({ "uri": self.uri(name), "languageId": language, "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, name: &str, change: Value) {
        self.sent += 1;
        let document = json!({ "uri": self.uri(name), "version": self.sent });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
    }

    /// The parameters of the next notification that passes a test.
    pub fn notification(&mut self, method: &str, test: impl Fn(&Value) -> bool) -> Value {
        let is_wanted = |it: &Value| it["method"] == method && test(&it["params"]);
        loop {
            if let Some(position) = self.notifications.iter().position(is_wanted) {
                return self.notifications.remove(position).unwrap()["params"].take();
            }
            self.notifications.push_back(self.receive());
        }
    }

    /// Waits until a document has diagnostics that start on these lines.
    pub fn diagnostics(&mut self, name: &str, lines: &[u64]) -> Vec<Value> {
        let uri = self.uri(name);
        let all = |params: &Value| params["diagnostics"].as_array().unwrap().clone();
        let starts = |params: &Value| {
            Vec::from_iter(
                all(params).iter().filter_map(|it| it["range"]["start"]["line"].as_u64()),
            )
        };
        let method = "textDocument/publishDiagnostics";
        let found = self.notification(method, |it| it["uri"] == uri && starts(it) == lines);
        self.notifications.retain(|it| it["params"]["uri"] != uri);
        all(&found)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
        if std::thread::panicking() {
            eprintln!("notifications that nobody awaited: {:#}", json!(self.notifications));
        }
    }
}

pub fn framed(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn read(output: &mut impl std::io::BufRead) -> Option<Value> {
    let mut header = String::new();
    (0..2).try_for_each(|_| output.read_line(&mut header).map(drop)).ok()?;
    let mut body = vec![0; header.trim().strip_prefix("Content-Length: ")?.parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
