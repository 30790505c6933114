import json
import socket
from urllib.parse import urlsplit

import pytest


@pytest.mark.parametrize("connection", ["keep-alive", "close"])
def test_a_reply_comes_in_one_piece(server, connection):
    request = f"GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: {connection}\r\n\r\n".encode()
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", urlsplit(server).port), timeout=60) as client:
            client.sendall(request)
            head, body = client.recv(65_536).split(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200 ") and json.loads(body)["status"] == "ok"


def test_a_client_that_has_no_more_to_send_gets_its_reply(server):
    for _ in range(50):
        with socket.create_connection(("127.0.0.1", urlsplit(server).port), timeout=60) as client:
            client.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
            client.shutdown(socket.SHUT_WR)
            assert client.recv(65_536).startswith(b"HTTP/1.1 200 ")
