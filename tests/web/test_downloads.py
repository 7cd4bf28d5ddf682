"""What `doxydb serve` adds to Datasette's limits."""

import httpx

from tests.support.commands import served
from tests.support.visitor import IS_1

SQL = "WITH n (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM n LIMIT 2500) SELECT n FROM n"


def test_a_download_is_whole_and_a_page_is_not(kettle):
    """A CSV has no place to say that it is cut."""
    with (
        served(kettle) as address,
        httpx.Client(base_url=address, follow_redirects=True, timeout=60) as client,
    ):
        assert len(client.get("/kettle.csv", params={"sql": SQL}).text.split()) == 1 + 2500
        assert len(client.get("/kettle.json", params={"sql": SQL}).json()["rows"]) == 2500
        page = client.get("/kettle", params={"sql": SQL}).text
        assert f"returning {'' if IS_1 else 'more than '}1,000 rows" in page
