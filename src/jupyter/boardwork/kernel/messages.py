"""Jupyter's messages, as they travel."""

import hmac
import json
import uuid
from dataclasses import dataclass
from typing import Any

# What follows this in a message is its signature, and then its four parts.
DELIMITER = b"<IDS|MSG>"
PARTS = ("header", "parent", "metadata", "content")

Frames = list[bytes]


@dataclass(frozen=True)
class Message:
    """A message that was signed with the kernel's key."""

    frames: Frames
    key: bytes

    @classmethod
    def signed(cls, frames: Frames, key: bytes) -> "Message | None":
        """Returns nothing for a forged message, since signing it again would let anyone run code."""
        if DELIMITER not in frames[: -len(PARTS) - 1]:
            return None
        message = cls(frames, key)
        return (
            message if hmac.compare_digest(frames[message.start - 1], message.signature()) else None
        )

    @property
    def start(self) -> int:
        """The index of the first part's frame."""
        return self.frames.index(DELIMITER) + 2

    def signature(self) -> bytes:
        parts = b"".join(self.frames[self.start : self.start + len(PARTS)])
        return hmac.new(self.key, parts, "sha256").hexdigest().encode() * bool(self.key)

    def __getitem__(self, part: str) -> Any:
        return json.loads(self.frames[self.start + PARTS.index(part)])

    def edited(self, part: str, **fields: object) -> "Message":
        """Returns a signed copy, with these fields in that part."""
        copy = Message(list(self.frames), self.key)
        copy.frames[self.start + PARTS.index(part)] = json.dumps(self[part] | fields).encode()
        copy.frames[self.start - 1] = copy.signature()
        return copy

    def another(self, **content: object) -> "Message":
        """Returns a message of the same kind, with its own id and these fields in its content."""
        return self.edited("header", msg_id=str(uuid.uuid4())).edited("content", **content)
