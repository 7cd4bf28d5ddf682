"""A web server."""

import email.utils
import io
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from datetime import UTC, datetime
from typing import IO, Any
from urllib.parse import quote

import httpx

from doxydb.core.errors import DoxydbError
from doxydb.core.parallel import map_ahead
from doxydb.sources import limits
from doxydb.sources.proxies import Routes
from doxydb.sources.tree import AbsentError, ForbiddenError, Tree, UnreadableError, too_large

_CONNECTIONS = 6
_ATTEMPTS = 4
_FIRST_WAIT_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 60
_SLOWEST_BYTES_PER_SECOND = 10_000
_MOST_FAILURES_IN_A_ROW = 6
_LATER = "try again later"
_REMEDIES = {
    401: "give a name and password that it accepts, as in https://NAME:PASSWORD@host/",
    403: "check that you may read it, or download the docs in a browser",
    407: "give the proxy's name and password in HTTP_PROXY",
}


class _BusyError(UnreadableError):
    """A failure that another attempt may not meet."""

    def __init__(self, message: str, retry_after: str | None = None) -> None:
        super().__init__(message, _LATER)
        self.retry_after = retry_after


class Server:
    """Fetches URLs. The credentials in `url` go to its own origin only, and into no message."""

    def __init__(self, url: str, timeout: float) -> None:
        try:
            given = httpx.URL(url)
        except httpx.InvalidURL:
            given = httpx.URL()
        if not given.host:
            raise DoxydbError("the URL is not valid; percent-encode any odd characters in it")
        self.url = given.copy_with(username=None, password=None, fragment=None)
        self.label = str(self.url.copy_with(query=None))
        self._auth = httpx.BasicAuth(given.username, given.password) if given.userinfo else None
        self._timeout = timeout
        self._client = httpx.Client(
            transport=Routes(),
            follow_redirects=True,
            timeout=timeout,
            headers={"User-Agent": "doxydb"},
        )

    def close(self) -> None:
        self._client.close()

    def get(self, url: httpx.URL) -> tuple[httpx.URL, bytes]:
        """Return the URL that redirects end at, and its content."""
        content = io.BytesIO()
        return self.download(url, content, limits.FILE_BYTES), content.getvalue()

    def download(self, url: httpx.URL, into: IO[bytes], limit: int) -> httpx.URL:
        for attempt in range(_ATTEMPTS - 1):
            try:
                return self._download_once(url, into, limit)
            except _BusyError as busy:
                wait = _seconds(busy.retry_after)
                if wait is not None and wait > _LONGEST_WAIT_SECONDS:
                    cause = f"{busy} and asks for a wait of {wait:.0f} s"
                    raise UnreadableError(cause, _LATER) from None
                time.sleep(_FIRST_WAIT_SECONDS * 2**attempt if wait is None else wait)
        return self._download_once(url, into, limit)

    def _download_once(self, url: httpx.URL, into: IO[bytes], limit: int) -> httpx.URL:
        into.seek(0)
        into.truncate()
        is_own = url.netloc == self.url.netloc and url.scheme in (self.url.scheme, "https")
        try:
            with self._client.stream("GET", url, auth=self._auth if is_own else None) as response:
                _check_status(response)
                self._receive(response, into, limit)
                into.seek(0)
                return response.url.copy_with(username=None, password=None)
        except httpx.TimeoutException:
            cause = f"the request timed out after {self._timeout:g} s"
            raise UnreadableError(cause, f"{_LATER}, or with a longer --timeout") from None
        except (httpx.ReadError, httpx.RemoteProtocolError):
            raise _BusyError("the server broke off the connection") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise UnreadableError(f"the request failed ({error})", _remedy(error)) from None

    def _receive(self, response: httpx.Response, into: IO[bytes], limit: int) -> None:
        label = response.url.path.rpartition("/")[2] or self.label
        length = response.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > limit:
            raise too_large(label, limit)
        deadline = time.monotonic() + 2 * self._timeout
        for chunk in response.iter_bytes():
            into.write(chunk)
            if into.tell() > limit:
                raise too_large(label, limit)
            if time.monotonic() > deadline + into.tell() / _SLOWEST_BYTES_PER_SECOND:
                raise UnreadableError("the request timed out: the reply only trickles in", _LATER)


class Remote(Tree):
    def __init__(self, server: Server, root: httpx.URL) -> None:
        self.label = str(root)
        self._server = server

    def names_in(self, directory: str) -> None:
        return None

    def _read(self, name: str) -> bytes:
        return self._server.get(httpx.URL(self.label + quote(name)))[1]

    def read_many(self, names: Iterable[str]) -> Iterator[tuple[str, bytes | UnreadableError]]:
        failures = 0
        pool = _AbandonableThreads()
        try:
            for name, result in map_ahead(pool, self._named_attempt, names, 2 * _CONNECTIONS):
                if isinstance(result, bytes | AbsentError):
                    failures = 0
                elif (failures := failures + 1) == _MOST_FAILURES_IN_A_ROW:
                    raise DoxydbError(f"cannot read {self.label}{name}: {result}; {result.remedy}")
                yield name, result
        finally:
            pool.shutdown()


class _AbandonableThreads(Executor):
    """Python would wait at its exit for a ThreadPoolExecutor, and so for a server that stalls."""

    def __init__(self) -> None:
        self._turns = threading.Semaphore(_CONNECTIONS)
        self._is_open = True

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def run() -> None:
            with self._turns:
                try:
                    if self._is_open:
                        future.set_result(function(*args, **kwargs))
                except Exception as error:
                    future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return future

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = True) -> None:
        self._is_open = False


def _remedy(error: Exception) -> str:
    if isinstance(error, httpx.ProxyError):
        return "check that proxy, or list the host in NO_PROXY"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "if you trust the server, name its authority's certificate in SSL_CERT_FILE"
    return "check the URL"


def _check_status(response: httpx.Response) -> None:
    if response.is_success:
        return
    status = response.status_code
    message = f"the server answered {status} {httpx.codes.get_reason_phrase(status)}".rstrip()
    if status in (404, 410):
        raise AbsentError(message)
    if status == 429 or status >= 500:
        raise _BusyError(message, response.headers.get("Retry-After"))
    failure = ForbiddenError if status == 403 else UnreadableError
    raise failure(message, _REMEDIES[status]) if status in _REMEDIES else failure(message)


def _seconds(retry_after: str | None) -> float | None:
    """Return the wait that Retry-After asks for, which is a number of seconds or a date."""
    if retry_after and retry_after.isdecimal():
        return float(retry_after)
    try:
        moment = email.utils.parsedate_to_datetime(retry_after or "")
        return max((moment - datetime.now(UTC)).total_seconds(), 0)
    except (TypeError, ValueError):
        return None
