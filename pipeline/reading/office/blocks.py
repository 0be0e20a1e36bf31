"""anydoc's document model as text."""

import anydoc

from pipeline.reading.draft import Draft, Struck, unread
from pipeline.reading.layout.numbering import label
from pipeline.reading.layout.tables import row_text
from pipeline.reading.office.package import EMBEDDED_OBJECT


class Walk:
    def __init__(self, assets: list[anydoc.Asset], draft: Draft) -> None:
        self._unread_assets = {asset.id: asset for asset in assets}
        self._known = {asset.data for asset in assets}
        self._draft = draft

    def blocks(self, blocks: list[anydoc.Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def other_pictures(self, in_package: list[bytes]) -> str:
        """The words in pictures that the body does not show, such as those in headers, which anydoc leaves out."""
        unknown = [data for data in dict.fromkeys(in_package) if data not in self._known]
        return "".join([*map(self._picture, list(self._unread_assets)), *map(self._words_in, unknown)])

    def _block(self, block: anydoc.Block) -> str:
        if items := block.list:
            return "\n".join(
                f"{item.marker_label or label(items.marker, number)} {self.blocks(item.blocks).lstrip()}"
                for number, item in enumerate(items.items, items.start)
            )
        if table := block.table:
            rows = ([self.blocks(slot.cell.blocks) for slot in row if slot.cell] for row in table.grid)
            return "\n".join(map(row_text, rows))
        return block.text or self.blocks(block.blocks or []) or "".join(map(self._inline, block.content or []))

    def _inline(self, inline: anydoc.Inline) -> str:
        match inline.kind:
            case "line_break":
                return "\n"
            case "checkbox":
                return "☒ " if inline.checked else "☐ "
            case "link":
                return "".join(map(self._inline, inline.content or []))
            case "image":
                return self._picture(inline.source.asset_id if inline.source else None)
        if inline.style and inline.style.strike and (inline.text or "").strip():
            self._draft.struck.append(Struck(inline.text or ""))
        return inline.text or ""

    def _picture(self, asset_id: int | None) -> str:
        if asset_id is None or not (asset := self._unread_assets.pop(asset_id, None)):
            return ""
        if not asset.media_type.startswith("image/"):
            self._draft.notes.append(unread(EMBEDDED_OBJECT))
            return ""
        return self._words_in(asset.data)

    def _words_in(self, picture: bytes) -> str:
        from pipeline.reading.scans.images import picture_text

        return picture_text(picture, self._draft)
