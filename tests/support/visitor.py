"""Visit a real Datasette, of either major version, with no server between."""

import asyncio
import re
from html import unescape

import datasette
from datasette.app import Datasette

IS_1 = datasette.__version_info__[0] != "0"


class Visitor:
    def __init__(self, *databases, actor=None, config=None, **options):
        """`config` has permissions and canned queries, which 0.65 takes as metadata."""
        if config:
            options["config" if IS_1 else "metadata"] = config
        self.datasette = Datasette(list(map(str, databases)), **options)
        asyncio.run(self.datasette.invoke_startup())
        signed = actor and f"ds_actor={self.datasette.sign({'a': {'id': actor}}, 'actor')}"
        self._headers = {"Cookie": signed} if actor else {}

    def get(self, path, follow=False):
        request = self.datasette.client.request(
            "GET", path, headers=self._headers, avoid_path_rewrites=True, follow_redirects=follow
        )
        return asyncio.run(request)

    def text(self, path, status=200):
        response = self.get(path)
        assert response.status_code == status, path
        return " ".join(unescape(re.sub(r"<[^>]*>", "", response.text)).split())

    def links(self, path, containing=""):
        """Those that lead to this server."""
        found = re.findall(r'(?:href|src|action)="(/[^"]*)"', self.get(path, follow=True).text)
        return [link for link in dict.fromkeys(map(unescape, found)) if containing in link]
