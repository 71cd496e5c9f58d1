"""Asks a game for so many pictures, and drops them unread: the least that any sweep could cost."""

import os
import socket
import subprocess
import sys
from threading import Thread


def main(pictures: int, command: list[str]) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        settings = os.environ | {"FRAMEPROOF_GAME": address, "FRAMEPROOF_GAME_KEY": "key"}
        game = subprocess.Popen(command, env=settings)
        connection, _ = listener.accept()

    def ask() -> None:
        lines = "".join(f"camera {step / 8} 0\ndraw\n" for step in range(pictures))
        connection.sendall(f"reset 0\n{lines}".encode())
        connection.shutdown(socket.SHUT_WR)

    Thread(target=ask).start()
    room = bytearray(1 << 20)
    received = sum(iter(lambda: connection.recv_into(room, 0, socket.MSG_TRUNC), 0))
    game.wait()
    if received >= pictures * 320 * 180 * 3:
        print("drained")


main(int(sys.argv[1]), sys.argv[2:])
