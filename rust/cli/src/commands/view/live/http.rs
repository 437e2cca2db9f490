//! As much of HTTP as one page on this machine needs, and the checks that keep other pages out.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

const MOST_HEAD_BYTES: u64 = 64 << 10;
const MOST_BODY_BYTES: usize = 1 << 20;
const MOST_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Request<'a> {
    pub method: &'a str,
    pub path: &'a str,
    pub body: &'a [u8],
}

pub struct Response {
    status: u16,
    kind: &'static str,
    body: String,
}

impl Response {
    pub fn html(body: String) -> Self {
        Self { status: 200, kind: "text/html", body }
    }

    pub fn text(status: u16, body: impl Into<String>) -> Self {
        Self { status, kind: "text/plain", body: body.into() }
    }
}

type Answer<'a> = &'a (dyn Fn(Request<'_>) -> Response + Sync);

pub fn serve(listener: &TcpListener, port: u16, answer: Answer<'_>) -> ! {
    let open = &AtomicUsize::new(0);
    std::thread::scope(|threads| {
        loop {
            let Ok((stream, _)) = listener.accept() else { continue };
            if open.load(Ordering::Relaxed) < MOST_CONNECTIONS {
                open.fetch_add(1, Ordering::Relaxed);
                threads.spawn(move || {
                    // A browser that has gone away is nobody's fault.
                    _ = converse(&stream, port, answer);
                    open.fetch_sub(1, Ordering::Relaxed);
                });
            }
        }
    })
}

/// Until the browser closes the connection, or a request is refused.
fn converse(mut stream: &TcpStream, port: u16, answer: Answer<'_>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream);
    while !reader.fill_buf()?.is_empty() {
        let Response { status, kind, body } = respond(&mut reader, port, answer)?;
        let (reason, connection) = if status == 200 { ("OK", "keep-alive") } else { ("Refused", "close") };
        let length = body.len();
        let message = format!(
            "HTTP/1.1 {status} {reason}\r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {length}\r\n\
             Connection: {connection}\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
             X-Frame-Options: DENY\r\nCross-Origin-Resource-Policy: same-origin\r\n\r\n{body}"
        );
        stream.write_all(message.as_bytes())?;
        if status != 200 {
            break;
        }
    }
    Ok(())
}

fn respond(reader: &mut BufReader<&TcpStream>, port: u16, answer: Answer<'_>) -> io::Result<Response> {
    let (mut head, mut lines) = (Vec::new(), reader.take(MOST_HEAD_BYTES));
    while lines.read_until(b'\n', &mut head)? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(&head).is_ok_and(|status| status.is_complete()) {
        return Ok(Response::text(400, "this is not an HTTP request, or its headers are too long"));
    }
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| str::from_utf8(header.value).unwrap_or_default())
    };
    let length = header("Content-Length").map_or(Some(0), |length| length.parse().ok());
    let Some(length) = length.filter(|&it| it <= MOST_BODY_BYTES && header("Transfer-Encoding").is_none())
    else {
        return Ok(Response::text(
            413,
            format!("a body needs a Content-Length of {MOST_BODY_BYTES} at most"),
        ));
    };
    let mut body = vec![0; length];
    reader.read_exact(&mut body)?;
    let (method, path) = (request.method.unwrap_or_default(), request.path.unwrap_or_default());
    if !is_own_page(method, header("Host"), header("Origin"), port) {
        return Ok(Response::text(403, "only this server's own page may use it"));
    }
    Ok(answer(Request { method, path, body: &body }))
}

/// Another site's name may be made to lead here, but it is then the `Host`. Another site's page may send a request, but
/// the browser then gives that site as the `Origin`.
fn is_own_page(method: &str, host: Option<&str>, origin: Option<&str>, port: u16) -> bool {
    let Some(host) = host else { return false };
    let (name, named_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    ["127.0.0.1", "localhost"].contains(&name)
        && named_port.parse() == Ok(port)
        && origin.map_or(method == "GET", |origin| origin.strip_prefix("http://") == Some(host))
}
