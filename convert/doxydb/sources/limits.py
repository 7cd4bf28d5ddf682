"""The most input that doxydb takes. The largest real site seen has 39 MB of shards."""

MB = 1_000_000

FILE_BYTES = 200 * MB  # one shard, page or tag file, unpacked
PAGE_BYTES = 30 * MB  # one page that is parsed, which takes up to 50 times its size in memory
HEADER_LINES = 200_000  # of one listing
MACRO_CHARACTERS = 10 * MB  # that the macros of one header expand to
PAGES = 500_000  # that one site's lists and links lead to
INDEX_BYTES = 1000 * MB  # all the shards of a site
ARCHIVE_BYTES = 8000 * MB  # an archive's members, unpacked
ARCHIVE_MEMBERS = 1_000_000
DOWNLOAD_BYTES = 2000 * MB  # an archive from a URL

TIMEOUT_SECONDS = 15.0  # that a server may stay silent, unless the user says otherwise
