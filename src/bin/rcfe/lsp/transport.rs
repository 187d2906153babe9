//! Messages on standard input and output.
//!
//! `lsp_server`'s own reader ends at the first bad message, so the frames are read here.

use std::collections::{HashSet, VecDeque};
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, RequestId, ResponseError};
use lsp_types::notification::{Cancel, DidChangeTextDocument, Notification as _};
use serde_json::{Value, json};

use super::failure;

pub enum Event {
    Message(Message),
    /// Nothing came in time.
    Idle,
    End,
}

/// Whether the client has given up on a request. The reader hears of that while the request is being
/// answered.
#[derive(Clone, Default)]
pub struct Cancellation {
    cancelled: Arc<Mutex<HashSet<RequestId>>>,
    request: Option<RequestId>,
}

impl Cancellation {
    fn all(&self) -> MutexGuard<'_, HashSet<RequestId>> {
        self.cancelled.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_requested(&self) -> bool {
        self.request.as_ref().is_some_and(|id| self.all().contains(id))
    }
}

pub fn cancelled() -> ResponseError {
    failure(ErrorCode::RequestCanceled, "the request was cancelled")
}

pub struct Transport {
    incoming: Receiver<Message>,
    /// Taken from `incoming` for a look.
    waiting: VecDeque<Message>,
    cancellation: Cancellation,
}

impl Transport {
    pub fn start() -> Self {
        let (sender, incoming) = mpsc::channel();
        let cancellation = Cancellation::default();
        let heard = cancellation.clone();
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(body)) = read_frame(&mut input) {
                let Some(message) = decode(&body) else { continue };
                heard.all().extend(cancelled_request(&message));
                if sender.send(message).is_err() {
                    return;
                }
            }
        });
        Self { incoming, waiting: VecDeque::new(), cancellation }
    }

    pub fn receive(&mut self, patience: Duration) -> Event {
        match self.waiting.pop_front().map_or_else(|| self.incoming.recv_timeout(patience), Ok) {
            Ok(message) => {
                // The request came before its cancellation, so it has been answered by now.
                if let Some(id) = cancelled_request(&message) {
                    self.cancellation.all().remove(&id);
                }
                Event::Message(message)
            }
            Err(RecvTimeoutError::Timeout) => Event::Idle,
            Err(RecvTimeoutError::Disconnected) => Event::End,
        }
    }

    /// Whether an edit has arrived that the workspace hasn't seen.
    pub fn has_waiting_edit(&mut self) -> bool {
        self.waiting.extend(self.incoming.try_iter());
        self.waiting.iter().any(|message| {
            matches!(message, Message::Notification(it) if it.method == DidChangeTextDocument::METHOD)
        })
    }

    /// Names the request that [`Self::cancellation`] is about.
    pub fn begin(&mut self, request: &RequestId) {
        self.cancellation.request = Some(request.clone());
    }

    pub fn cancellation(&self) -> &Cancellation {
        &self.cancellation
    }

    /// A client that has left also closes the input, which ends the server.
    pub fn send(&self, message: impl Into<Message>) {
        _ = message.into().write(&mut io::stdout().lock());
    }
}

fn cancelled_request(message: &Message) -> Option<RequestId> {
    match message {
        Message::Notification(it) if it.method == Cancel::METHOD => {
            serde_json::from_value(it.params.get("id")?.clone()).ok()
        }
        _ => None,
    }
}

/// The body of the next message. Whatever stands before its `Content-Length` is passed over, so the
/// stream recovers from a wrong length.
fn read_frame(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut line, mut length) = (Vec::new(), None);
    loop {
        line.clear();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if let Some((_, value)) = header.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        } else if let (true, Some(length)) = (header.is_empty(), length) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

/// `None` for what is no message, which is answered here.
fn decode(body: &[u8]) -> Option<Message> {
    let (id, error) = match serde_json::from_str::<Value>(&String::from_utf8_lossy(body)) {
        Err(error) => (Value::Null, failure(ErrorCode::ParseError, error)),
        Ok(value) => {
            let id = value.get("id").filter(|id| id.is_number() || id.is_string()).cloned();
            match (serde_json::from_value(value), id) {
                (Ok(Message::Notification(_)), id @ Some(_)) | (Err(_), id) => {
                    let error = failure(ErrorCode::InvalidRequest, "this is no valid request");
                    (id.unwrap_or_default(), error)
                }
                (Ok(message), _) => return Some(message),
            }
        }
    };
    // `lsp_server` has no response without an id.
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    let mut output = io::stdout().lock();
    _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
        .and_then(|()| output.flush());
    None
}
