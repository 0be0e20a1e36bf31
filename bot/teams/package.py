"""The app package that an admin uploads to Teams: a manifest and two icons."""

import json
from importlib.metadata import version
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from PIL import Image, ImageDraw

from bot.desk.requests.commands import COMMANDS

_SCHEMA = "1.25"
_COLOUR = "#1264a3"
# Teams' menu holds at most this many commands. Help lists the rest.
_MENU = 12
# A team's owner grants these, for that team alone. docs/teams.md says what each is for.
PERMISSIONS = (
    "ChannelMessage.Read.Group",
    "ChannelSettings.Read.Group",
    "TeamSettings.Read.Group",
    "ChannelMember.Read.Group",
    "File.Read.Group",
)


def manifest(client_id: str, website: str) -> dict[str, Any]:
    scopes = ["personal", "team"]
    menu = [
        {"title": name, "description": " · ".join(filter(None, (command.arguments, command.summary)))}
        for name, command in list(COMMANDS.items())[:_MENU]
    ]
    return {
        "$schema": f"https://developer.microsoft.com/json-schemas/teams/v{_SCHEMA}/MicrosoftTeams.schema.json",
        "manifestVersion": _SCHEMA,
        "version": version("firstread"),
        "id": client_id,
        "name": {"short": "firstread"},
        "description": {
            "short": "Legal's first read of an NDA, in seconds.",
            "full": "Post an NDA in the intake channel, or send it here, and firstread says what needs a lawyer.",
        },
        "developer": {"name": "firstread", "websiteUrl": website, "privacyUrl": website, "termsOfUseUrl": website},
        "icons": {"color": "color.png", "outline": "outline.png"},
        "accentColor": _COLOUR,
        "bots": [
            {
                "botId": client_id,
                "scopes": scopes,
                "supportsFiles": True,
                "commandLists": [{"scopes": scopes, "commands": menu}],
            }
        ],
        # Teams requires this of any app for a team.
        "supportsChannelFeatures": "tier1",
        "webApplicationInfo": {"id": client_id, "resource": f"api://botid-{client_id}"},
        "authorization": {
            "permissions": {"resourceSpecific": [{"name": name, "type": "Application"} for name in PERMISSIONS]}
        },
    }


def package(client_id: str, website: str) -> bytes:
    zipped = BytesIO()
    with ZipFile(zipped, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest(client_id, website), indent=2))
        archive.writestr("color.png", _icon(192, _COLOUR, margin=7))
        archive.writestr("outline.png", _icon(32, "#ffffff00", margin=0))
    return zipped.getvalue()


def _icon(pixels: int, background: str, margin: int) -> bytes:
    """A white page with a tick, drawn large on a grid of 24 and then scaled."""
    unit = 20
    image = Image.new("RGBA", (24 * unit, 24 * unit), background)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((3 * unit, 0, 21 * unit, 24 * unit - 1), 2 * unit, outline="white", width=2 * unit)
    draw.line([(x * unit, y * unit) for x, y in ((8, 12), (11, 16), (16, 8))], "white", 2 * unit, joint="curve")
    framed = Image.new("RGBA", ((24 + 2 * margin) * unit,) * 2, background)
    framed.paste(image, (margin * unit, margin * unit))
    picture = BytesIO()
    framed.resize((pixels, pixels), Image.Resampling.LANCZOS).save(picture, "PNG")
    return picture.getvalue()
