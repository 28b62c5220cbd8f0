"""Serves the studio to this computer alone."""

import errno
import socket

import uvicorn

from deckforge.model.errors import BadChoiceError
from deckforge.studio.app import studio_app
from deckforge.studio.desk import Desk

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765


def listen(port: int | None) -> socket.socket:
    """Without a port, it is the usual one if that is free. Port 0 is any free one."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = (
            "is in use, perhaps by another studio. Close that program"
            if error.errno == errno.EADDRINUSE
            else "is not open to this user. Choose one above 1023"
        )
        raise BadChoiceError(f"Port {port} {cause}, or leave out --port.") from error


class Studio:
    def __init__(self, desk: Desk, listener: socket.socket) -> None:
        self._desk, self._listener = desk, listener
        port = listener.getsockname()[1]
        self.address = f"http://{LOOPBACK}:{port}/"
        config = uvicorn.Config(
            studio_app(desk, port),
            log_config=None,
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until Ctrl-C or `stop`."""
        with self._desk.following():
            self._server.run([self._listener])

    def stop(self) -> None:
        self._server.should_exit = True
