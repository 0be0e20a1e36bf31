"""Post a sample where a person would post it. From there on it is an upload like any other."""

from bot.demo import people
from bot.demo.acts import Acts
from bot.demo.chat import Post
from bot.demo.people import BOT, SENDER, SIGNER
from bot.demo.samples import SAMPLES, sample_file
from bot.demo.settings import COMPANY
from bot.desk.front import Place
from governance.policy.permissions import Refusal

SIGNED = "signed"


def send_sample(acts: Acts, name: str, conversation: str) -> Place:
    """Post the sample, and return where it went."""
    company = next(iter(acts.desk.settings.company_names), COMPANY)
    if name == SIGNED:
        approved, post = _to_sign(acts)
        user, place, file = SIGNER, post.place, sample_file(approved, company, signed=True)
    else:
        follows = SAMPLES[name].follows
        place = _first_upload(acts, follows).place if follows else Place(conversation)
        user, file = SENDER, sample_file(name, company)
    acts.say(user, place, "", [acts.chat.keep(file)])
    return place


def _first_upload(acts: Acts, name: str) -> Post:
    for post in acts.chat.posts():
        if post.author == SENDER and _sample_in(post) == name:
            return post
    raise Refusal(f"Send the sample “{SAMPLES[name].label}” first. This one is the other side's reply to it.")


def _to_sign(acts: Acts) -> tuple[str, Post]:
    """The last sample that the bot sent to the signer."""
    for post in reversed(acts.chat.posts()):
        if (post.author, post.conversation) == (BOT, people.direct(SIGNER)) and (name := _sample_in(post)):
            return name, post
    raise Refusal("No sample is waiting for a signature. Have Lee approve one first.")


def _sample_in(post: Post) -> str | None:
    names = {file.name for file in post.files}
    return next((name for name, sample in SAMPLES.items() if sample.file_name in names), None)
