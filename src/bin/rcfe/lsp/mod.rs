//! `rcfe lsp`: the Language Server Protocol over the library's index.
//!
//! One thread reads messages and this one answers them in order. Documents are checked only while no
//! message waits, so a run of edits costs one check. A request first brings its own document up to
//! date.

mod analysis;
mod assist;
mod diagnostics;
mod flags;
mod navigation;
mod rename;
mod search;
mod text;
mod transport;
mod unfinished;
mod workspace;

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{InitializeParams, MessageType, ShowMessageParams};
use serde_json::{Value, json};

use crate::Outcome;
use crate::arguments::Invocation;
use crate::failure::Failure;
use transport::{Event, Transport};
use workspace::Workspace;

/// How often files on disk are looked at, for clients that don't watch them.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

type Answer<T> = Result<T, ResponseError>;

fn failure(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShuttingDown,
}

struct Server {
    transport: Transport,
    workspace: Workspace,
    summaries: search::Summaries,
    phase: Phase,
    can_watch_files: bool,
    /// The client takes document symbols as a tree.
    nests_symbols: bool,
}

/// Serves until `exit` or the end of the input. The status is 0 only if `shutdown` came first.
pub fn run(invocation: &Invocation) -> Result<Outcome, Failure> {
    if let Some(input) = invocation.command_line()?.inputs.first() {
        return Err(Failure::new(format!(
            "`rcfe lsp` takes no file, such as `{}`",
            input.display()
        )));
    }
    let (database, flags) = (invocation.own.get_one("project").cloned(), invocation.rest.clone());
    let mut server = Server {
        transport: Transport::start(),
        workspace: Workspace::new(flags::Flags::new(database, flags)),
        summaries: search::Summaries::default(),
        phase: Phase::Starting,
        can_watch_files: false,
        nests_symbols: false,
    };
    let mut patience = POLL_INTERVAL;
    loop {
        patience = match server.transport.receive(patience) {
            Event::Idle => match server.guarded(Server::check_next_document) {
                Ok(true) => Duration::ZERO,
                Ok(false) | Err(_) => POLL_INTERVAL,
            },
            Event::End => break,
            Event::Message(Message::Notification(it)) if it.method == notice::Exit::METHOD => break,
            Event::Message(message) => {
                server.handle(message);
                Duration::ZERO
            }
        };
    }
    Ok(if server.phase == Phase::ShuttingDown { Outcome::Accepted } else { Outcome::Rejected })
}

impl Server {
    /// Turns a panic into an error. The panic's message has gone to standard error, which editors log.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Answer<T> {
        panic::catch_unwind(AssertUnwindSafe(|| work(self))).map_err(|_| {
            failure(ErrorCode::InternalError, "rcfe has a bug here; its log has the details")
        })
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Request(Request { id, method, params }) => {
                self.transport.begin(&id);
                let response_result = self.guarded(|it| it.answer(&method, params)).flatten();
                self.transport.send(Response { id, response_result });
            }
            Message::Notification(Notification { method, params })
                if self.phase == Phase::Running =>
            {
                if let Err(error) = self.guarded(|it| it.take_note(&method, params)).flatten() {
                    eprintln!("rcfe: cannot follow `{}`: {}", method.escape_debug(), error.message);
                }
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer<Value> {
        fn call<R: request::Request>(
            server: &mut Server,
            params: Value,
            answer: fn(&mut Server, R::Params) -> Answer<R::Result>,
        ) -> Answer<Value> {
            Ok(json!(answer(server, parse(params)?)?))
        }
        macro_rules! route {
            ($($request:ident => $answer:ident,)*) => {
                match method {
                    $(request::$request::METHOD => call::<request::$request>(self, params, Self::$answer),)*
                    _ => Err(failure(ErrorCode::MethodNotFound, format!("rcfe has no `{method}`"))),
                }
            };
        }
        match (self.phase, method) {
            (Phase::Starting, request::Initialize::METHOD) => Ok(self.initialize(parse(params)?)),
            (Phase::Starting, _) => {
                Err(failure(ErrorCode::ServerNotInitialized, "`initialize` must come first"))
            }
            (Phase::ShuttingDown, _) | (_, request::Initialize::METHOD) => {
                Err(failure(ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (_, request::Shutdown::METHOD) => {
                self.phase = Phase::ShuttingDown;
                Ok(Value::Null)
            }
            // Lets a test show that the very binary which users run outlives a panic.
            (_, "rcfe/panic") => panic!("the client asked for a panic"),
            _ if self.transport.cancellation().is_requested() => Err(transport::cancelled()),
            _ => route! {
                GotoDefinition => definition,
                GotoDeclaration => declaration,
                References => references,
                DocumentHighlightRequest => highlights,
                DocumentSymbolRequest => document_symbols,
                PrepareRenameRequest => prepare_rename,
                Rename => rename,
                HoverRequest => hover,
                Completion => completion,
                SignatureHelpRequest => signature_help,
                CodeActionRequest => quick_fixes,
            },
        }
    }

    fn take_note(&mut self, method: &str, params: Value) -> Answer<()> {
        match method {
            notice::Initialized::METHOD if self.can_watch_files => self.watch_files(),
            notice::DidOpenTextDocument::METHOD => self.workspace.open(parse(params)?),
            notice::DidChangeTextDocument::METHOD => self.workspace.change(parse(params)?)?,
            notice::DidCloseTextDocument::METHOD => {
                let params: lsp_types::DidCloseTextDocumentParams = parse(params)?;
                self.workspace.close(&params.text_document.uri);
                self.publish(params.text_document.uri, Vec::new(), None);
            }
            notice::DidSaveTextDocument::METHOD | notice::DidChangeWatchedFiles::METHOD => {
                self.workspace.expect_new_files();
            }
            _ => {}
        }
        Ok(())
    }

    fn initialize(&mut self, params: InitializeParams) -> Value {
        self.phase = Phase::Running;
        #[expect(deprecated, reason = "older clients send nothing else")]
        let root = params.root_uri;
        let folders = params.workspace_folders.into_iter().flatten().map(|folder| folder.uri);
        self.workspace.flags.folders =
            folders.chain(root).filter_map(|it| text::path(&it)).collect();
        let lsp_types::ClientCapabilities { workspace, text_document, .. } = params.capabilities;
        self.can_watch_files = workspace
            .and_then(|it| it.did_change_watched_files?.dynamic_registration)
            == Some(true);
        self.nests_symbols = text_document
            .and_then(|it| it.document_symbol?.hierarchical_document_symbol_support)
            == Some(true);
        json!({
            "serverInfo": { "name": "rcfe", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": {
                    "openClose": true,
                    "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
                    "save": true,
                },
                "definitionProvider": true,
                "declarationProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "documentSymbolProvider": true,
                "renameProvider": { "prepareProvider": true },
                "hoverProvider": true,
                "completionProvider": { "triggerCharacters": [".", ">"] },
                "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            },
        })
    }

    fn watch_files(&self) {
        let registration = json!({
            "id": "sources",
            "method": notice::DidChangeWatchedFiles::METHOD,
            "registerOptions": { "watchers": [{ "globPattern": "**/*.{c,cl,clh,h,inc,json,ocl,opencl,toml}" }] },
        });
        let (method, params) =
            (request::RegisterCapability::METHOD, json!({ "registrations": [registration] }));
        self.transport.send(Request::new(0.into(), method.into(), params));
    }

    fn notify<N: notice::Notification>(&self, params: N::Params) {
        self.transport.send(Notification::new(N::METHOD.into(), params));
    }

    fn warn(&self, message: String) {
        self.notify::<notice::ShowMessage>(ShowMessageParams {
            typ: MessageType::WARNING,
            message,
        });
    }
}

fn parse<T: serde::de::DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|error| failure(ErrorCode::InvalidParams, error))
}
