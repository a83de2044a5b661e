"""A phone that films, as a server on loopback: MJPEG over HTTP, or JPEG frames over RTSP (RFC 2435)."""

import base64
import socketserver
import struct
import threading
import time
from contextlib import suppress

import cv2
import numpy as np

WIDTH, HEIGHT = 320, 240
FRAME_SECONDS = 0.04
LOGIN = "ann:s3cret @!"


class Phone(socketserver.ThreadingTCPServer):
    """It films a plain `grey`."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Viewer)
        self.grey, self.on = 20, True
        self.jpeg = None  # to film in place of the grey
        self.place = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.on = False
        self.shutdown()
        self.server_close()


class Viewer(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            while self.server.on and (lines := list(iter(self._line, ""))):
                self._answer(lines[0].split(), dict(line.split(": ", 1) for line in lines[1:]))

    def _line(self):
        return self.rfile.readline().decode().strip()

    def _answer(self, request, headers):
        def reply(status, *more, body=""):
            head = [f"{request[2]} {status}", f"CSeq: {headers.get('CSeq', 0)}", *more]
            self.wfile.write(("\r\n".join(head) + "\r\n\r\n" + body).encode())

        if headers.get("Authorization") != f"Basic {base64.b64encode(LOGIN.encode()).decode()}":
            reply("401 Unauthorized", 'WWW-Authenticate: Basic realm="phone"', "Content-Length: 0")
        elif request[0] == "GET":
            reply("200 OK", "Content-Type: multipart/x-mixed-replace; boundary=frame")
            self._film(_part)
        elif request[0] == "DESCRIBE":
            offer = "v=0\r\ns=phone\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:video\r\n"
            reply("200 OK", "Content-Type: application/sdp", f"Content-Length: {len(offer)}", body=offer)
        else:
            reply("200 OK", "Session: 1", "Transport: RTP/AVP/TCP;unicast;interleaved=0-1")
            if request[0] == "PLAY":
                self._film(_packet)

    def _film(self, wrap):
        number = 0
        while self.server.on:
            picture = np.full((HEIGHT, WIDTH, 3), self.server.grey, np.uint8)
            jpeg = (
                self.server.jpeg or cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
            )
            self.wfile.write(wrap(jpeg, number))
            number += 1
            time.sleep(FRAME_SECONDS)


def _part(jpeg, number):
    return b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)


def _packet(jpeg, number):
    scan = jpeg[jpeg.index(b"\xff\xda") + 14 : -2]
    rtp = struct.pack(">BBHII", 0x80, 0x80 | 26, number % 2**16, int(time.monotonic() * 90_000) % 2**32, 1)
    packet = rtp + struct.pack(">IBBBB", 0, 1, 80, WIDTH // 8, HEIGHT // 8) + scan
    return struct.pack(">cBH", b"$", 0, len(packet)) + packet
