"""Publishes five seconds of a walker going round, and serves them until it is stopped.

Usage: python3 publisher.py SCHEMA_FOLDER [ADDRESS]

It needs pycapnp and pyzmq, and follows docs/protocol.md.
"""

import math
import sys
import time
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import capnp
import zmq

HEARTBEAT = 0.25
PEER_TIMEOUT = 10.0
LARGEST_WINDOW = 512
POSITION_AND_YAW = (4, 5, 6, 14)  # Their ordinals in WalkerState.


@dataclass
class Peer:
    run_id: str
    cursor: int
    limit: int = 0
    heard: float = 0.0
    told: float = 0.0


class Publisher:
    """Keeps every frame, which suits a short run. A long one would drop the oldest."""

    def __init__(self, schemas: Path, address: str, header: dict[str, Any]) -> None:
        self.wire = capnp.load(str(schemas / "wire.capnp"), imports=[str(Path(capnp.__file__).parent.parent)])
        self.run_id = uuid.uuid4().hex
        self.header = self.encode(header={"runId": self.run_id, **header})
        self.frames: list[bytes] = []
        self.tick = 0
        self.state = "running"
        self.peers: dict[bytes, Peer] = {}
        self.socket = zmq.Context.instance().socket(zmq.ROUTER)
        self.socket.linger = 0
        self.socket.bind(address)

    def encode(self, **body: Any) -> bytes:
        return bytes(self.wire.Reply.new_message(runId=self.run_id, **body).to_bytes())

    def publish(self, frame: dict[str, Any]) -> None:
        self.frames.append(self.encode(sequence=len(self.frames), frame=frame))
        self.tick = frame["tick"]

    def serve(self, seconds: float) -> None:
        """Waits that long at most for a request, then sends each subscriber what it is due."""
        if self.socket.poll(int(seconds * 1000)):
            identity, *_, body = self.socket.recv_multipart()
            self.receive(identity, body)
        now = time.monotonic()
        self.peers = {identity: peer for identity, peer in self.peers.items() if now - peer.heard < PEER_TIMEOUT}
        for identity, peer in self.peers.items():
            due = []
            if peer.run_id != self.run_id:
                due.append(self.header)
                peer.run_id, peer.cursor = self.run_id, 0
            frames = self.frames[peer.cursor:peer.limit]
            peer.cursor += len(frames)
            due += frames
            if now - peer.told >= HEARTBEAT:
                due.append(self.encode(status={"state": self.state, "published": len(self.frames), "tick": self.tick}))
                peer.told = now
            for message in due:
                self.socket.send_multipart([identity, message])

    def receive(self, identity: bytes, body: bytes) -> None:
        try:
            with self.wire.Request.from_bytes(body) as request:
                if request.which() != "subscribe":
                    raise ValueError("this publisher does not accept control messages")
                asked = request.subscribe
                first = asked.nextSequence if asked.runId == self.run_id else 0
                peer = self.peers.setdefault(identity, Peer(asked.runId, first))
                peer.limit = first + min(asked.window, LARGEST_WINDOW)
                peer.heard = time.monotonic()
        except (ValueError, capnp.KjException) as error:
            self.socket.send_multipart([identity, self.encode(refusal=str(error))])


def frame_at(tick: int) -> dict[str, Any]:
    angle = tick / 60
    position = {"x": 20 * math.sin(angle), "y": 0, "z": 20 * math.cos(angle)}
    atlas = {
        "id": 1,
        "name": "atlas",
        "state": {"body": {"position": position, "yaw": 90 + math.degrees(angle)}},
        "known": [ordinal in POSITION_AND_YAW for ordinal in range(max(POSITION_AND_YAW) + 1)],
        "watches": [{"name": "seconds", "integer": tick // 60}],
    }
    horn = {"counter": 1, "kind": "horn.sounded", "walker": 1, "values": [{"name": "note", "text": "low"}]}
    events = [horn] if tick == 90 else []
    return {"machine": "server", "role": "server", "tick": tick, "walkers": [atlas], "events": events}


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    address = sys.argv[2] if len(sys.argv) == 3 else "7450"
    if address.isdigit():
        address = f"tcp://127.0.0.1:{address}"
    publisher = Publisher(Path(sys.argv[1]), address, {"title": "going round", "producer": "publisher.py"})
    print(f"server is on {publisher.socket.getsockopt_string(zmq.LAST_ENDPOINT)}; Ctrl+C stops it", flush=True)
    for tick in range(301):
        publisher.publish(frame_at(tick))
        publisher.serve(1 / 60)
    publisher.state = "ended"
    while True:
        publisher.serve(HEARTBEAT)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        pass
