//! Tasks that use a language server as an editor does.

pub mod bench;
pub mod renames;

use std::fs;
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use lsp_server::{Message, Notification, Request, Response, ResponseError};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::tools;

/// An entry of a compilation database.
#[derive(Clone, Deserialize, Serialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    /// The compiler comes first, and the file is among them.
    arguments: Vec<String>,
}

impl Entry {
    fn new(root: &Path, unit: crate::packages::Unit) -> Self {
        let words = ["clang"].into_iter().chain(unit.flags).chain([&*unit.file]);
        let arguments = words.map(String::from).collect();
        Self { directory: root.into(), file: unit.file.into(), arguments }
    }

    fn path(&self) -> Result<PathBuf> {
        let path = self.directory.join(&self.file);
        path.canonicalize().with_context(|| format!("cannot find `{}`", path.display()))
    }
}

/// A server that has one unit open, which is all of its project.
struct Editor {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// Holds the compilation database.
    folder: tempfile::TempDir,
    uri: String,
    text: String,
    sent: i32,
}

impl Editor {
    /// `command` ends in the flag that takes the folder of a compilation database.
    fn start(command: &mut Command, entry: &Entry) -> Result<Self> {
        let (folder, path) = (tempfile::tempdir()?, entry.path()?);
        fs::write(folder.path().join("compile_commands.json"), json!([entry]).to_string())?;
        let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        command
            .arg(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = command.spawn().with_context(|| tools::cannot_start(command))?;
        let input = server.stdin.take().expect("it is piped");
        let output = BufReader::new(server.stdout.take().expect("it is piped"));
        let uri = format!("file://{}", path.display());
        let mut editor = Self { server, input, output, folder, uri, text, sent: 0 };
        _ = editor.ask("initialize", json!({ "processId": null, "capabilities": {} }))?;
        editor.notify("initialized", json!({}))?;
        let language = if path.extension().is_some_and(|it| it == "cl") { "opencl" } else { "c" };
        let document =
            json!({ "uri": editor.uri, "languageId": language, "version": 0, "text": editor.text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
        Ok(editor)
    }

    fn send(&mut self, message: impl Into<Message>) -> Result<()> {
        message.into().write(&mut self.input)?;
        Ok(self.input.flush()?)
    }

    fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        self.send(Notification::new(method.into(), params))
    }

    fn receive(&mut self) -> Result<Message> {
        Message::read(&mut self.output)?.context("the server has ended")
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Result<Value, ResponseError>> {
        self.sent += 1;
        self.send(Request::new(self.sent.into(), method.into(), params))?;
        loop {
            if let Message::Response(Response { response_result, .. }) = self.receive()? {
                return Ok(response_result);
            }
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
