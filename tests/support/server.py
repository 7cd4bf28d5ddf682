"""A real web server on the loopback interface, which can be told to misbehave."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers.get("Authorization")))
        script = self.server.scripts.get(self.path) or self.server.scripts.get("*")
        with suppress(ConnectionError):
            (script.pop(0) if script else SimpleHTTPRequestHandler.do_GET)(self)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`scripts` maps a path, or "*", to the replies that it gets before its real content."""

    request_queue_size = 32

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.scripts = {}
        self.stopping = threading.Event()

    @property
    def paths(self):
        return [path for path, _ in self.requests]


@contextmanager
def serving(folder):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()


def reply(status, body=b"", **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return send


def stall(handler):
    reply(200, b"var searchData=", Content_Length=1000)(handler)
    handler.server.stopping.wait(60)
