"""The proxy and certificate settings of the environment."""

import os
import socket
from functools import partial

import pytest

import doxydb
from tests.support.commands import refusal
from tests.support.server import serving


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def server(html):
    with serving(html) as running:
        yield running


@pytest.fixture
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


def after_socks_greeting(handler, connection, *rest):
    """Play a SOCKS 5 proxy, and then the server behind it."""
    connection.recv(3)
    connection.sendall(b"\5\0")
    connection.recv(10)
    connection.sendall(b"\5\0\0\1" + bytes(6))
    handler(connection, *rest)


def test_a_socks_proxy_is_used(db, server, closed_port, monkeypatch):
    server.RequestHandlerClass = partial(after_socks_greeting, server.RequestHandlerClass)
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{server.server_port}")
    assert doxydb.convert(db, f"http://127.0.0.1:{closed_port}/").site.name == "Kettle@2.0"


@pytest.mark.parametrize("others", ["[::1]", "::1", "[::1]:80", "fd00::/8", "*.example.org"])
@pytest.mark.parametrize("scheme", ["http", "socks5", "socks4"])
def test_no_proxy_may_list_anything(db, server, closed_port, monkeypatch, scheme, others):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{closed_port}")
    monkeypatch.setenv("NO_PROXY", f"{others}, 127.0.0.1")
    assert doxydb.convert(db, server.url).site.name == "Kettle@2.0"


@pytest.mark.parametrize("start", ["", "http://", "socks5://", "socks4://", "http://["])
@pytest.mark.parametrize("variable", ["ALL_PROXY", "HTTP_PROXY"])
def test_a_proxy_that_fails_is_named(db, server, closed_port, monkeypatch, variable, start):
    monkeypatch.setenv(variable, f"{start}ann:s3cret@127.0.0.1:{closed_port}")
    line = refusal("convert", db, server.url)
    assert variable in line
    assert "s3cret" not in line


@pytest.mark.parametrize("name", ["absent.pem", "index.html"])
def test_a_bad_certificate_file_is_named(db, server, html, monkeypatch, name):
    monkeypatch.setenv("SSL_CERT_FILE", str(html / name))
    assert f"SSL_CERT_FILE={html / name}" in refusal("convert", db, server.url)
