"""HTML pages, and the formats that are bundles of them: MHTML and EPUB."""

import posixpath
from urllib.parse import unquote

from pipeline.reading.draft import Draft
from pipeline.reading.intake.email_message import parse_email
from pipeline.reading.intake.formats import decode
from pipeline.reading.intake.limits import DAMAGED, LOCKED, check_length
from pipeline.reading.office.package import Package
from pipeline.reading.web.page import Page
from schemas.document import Rejected


def read_html(source: str) -> Draft:
    draft = Draft()
    draft.text = Page(source, draft, {}).text()
    return draft


def read_mhtml(data: bytes) -> Draft:
    files, pages = {}, []
    for part in parse_email(data).walk():
        if isinstance(content := part.get_payload(decode=True), bytes):
            files[str(part["content-location"] or f"cid:{str(part['content-id']).strip('<>')}")] = content
            pages += [content] if part.get_content_type() == "text/html" else []
    return _read_pages(pages, files)


def read_epub(data: bytes) -> Draft:
    package = Package(data)
    if "META-INF/rights.xml" in package.parts:
        raise Rejected(LOCKED)
    pages = []
    for path in [name for name in package.parts if name.endswith(".opf")][:1]:
        contents = next(package.roots(r".*\.opf"))
        links = {item.get("id"): unquote(item.get("href", "")) for item in contents.iter("{*}item")}
        for chapter in contents.iter("{*}itemref"):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(path), links.get(chapter.get("idref"), "")))
            if name not in package.parts:
                raise Rejected(DAMAGED)
            pages.append(package.parts[name])
    return _read_pages(list(dict.fromkeys(pages)), package.parts)


def _read_pages(pages: list[bytes], files: dict[str, bytes]) -> Draft:
    draft = Draft()
    by_name = {posixpath.basename(name): content for name, content in files.items()}
    for page in filter(None, pages):
        draft.text += Page(decode(page), draft, by_name).text() + "\n"
        check_length(characters=len(draft.text))
    return draft
