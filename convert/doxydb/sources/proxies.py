"""Send each request the way that the environment's proxy and certificate settings say."""

import os
import threading
from urllib.request import getproxies, proxy_bypass

import httpx

from doxydb.core.errors import DoxydbError


class Routes(httpx.BaseTransport):
    """httpx itself fails on any setting that it cannot use, even one that no request needs."""

    def __init__(self) -> None:
        self._proxies = getproxies()
        self._transports: dict[str | None, httpx.HTTPTransport] = {}
        self._lock = threading.Lock()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        scheme = self._proxy_scheme(request.url)
        with self._lock:
            if scheme not in self._transports:
                self._transports[scheme] = self._transport(scheme)
        if scheme is None:
            return self._transports[None].handle_request(request)
        from socksio import SOCKSError  # which httpx lets through

        try:
            return self._transports[scheme].handle_request(request)
        except (httpx.ConnectError, httpx.ProxyError, SOCKSError) as error:
            raise httpx.ProxyError(f"{error}, through {scheme.upper()}_PROXY") from None

    def close(self) -> None:
        for transport in list(self._transports.values()):
            transport.close()

    def _proxy_scheme(self, url: httpx.URL) -> str | None:
        scheme = next(filter(self._proxies.get, (url.scheme, "all")), None)
        # NO_PROXY may have an IPv6 address with or without its brackets.
        if scheme and (proxy_bypass(url.netloc.decode()) or proxy_bypass(url.host)):
            return None
        return scheme

    def _transport(self, scheme: str | None) -> httpx.HTTPTransport:
        proxy = self._proxies[scheme] if scheme else None
        try:
            return httpx.HTTPTransport(
                proxy=proxy and (proxy if "://" in proxy else f"http://{proxy}")
            )
        except (ValueError, httpx.InvalidURL):  # its message may hold the proxy's password
            raise DoxydbError(
                f"{str(scheme).upper()}_PROXY is not a proxy that doxydb can use; "
                "set it to an http://, https:// or socks5:// URL"
            ) from None
        except OSError as error:
            name = "SSL_CERT_FILE" if os.environ.get("SSL_CERT_FILE") else "SSL_CERT_DIR"
            raise DoxydbError(
                f"cannot load the certificates in {name}={os.environ.get(name)} "
                f"({error.strerror}); correct that variable, or unset it"
            ) from None
