"""A live viewer's stream, read as a browser reads it."""

from http.client import HTTPConnection

from tests.support.servers import bearer

HEARTBEATS = 3  # to wait through, before giving up on a write


class Stream:
    def __init__(self, server, game, connection=None):
        self._connection = connection or HTTPConnection("127.0.0.1", server.port, timeout=30)
        self._connection.request("GET", f"/c/{game.id}/stream", headers=bearer())
        self._response = self._connection.getresponse()
        assert self._response.status == 200
        self.seq = self.next()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._response.close()
        self._connection.close()

    def next(self):
        """Return the seq in the next event, or None if the stream has ended."""
        data = next((line for line in self._response if line.startswith(b"data:")), None)
        return int(data.split(b":")[1]) if data else None

    def wait_for(self, seq):
        repeats = 0
        while self.seq != seq:
            before, self.seq = self.seq, self.next()
            repeats += self.seq == before
            assert self.seq is not None, "the stream ended"
            assert repeats < HEARTBEATS, f"the stream stays at {self.seq}, not {seq}"
