"""What a page holds, for tests that need no browser."""

import base64
import gzip
import re


def data_in(page):
    """As JSON text."""
    blocks = re.findall(r'type="application/gzip">([^<]*)', page)
    return "\n".join(gzip.decompress(base64.b64decode(block)).decode() for block in blocks)
