"""A real nginx with the configuration from the manual, in front of a server."""

import re
import socket
import ssl
import subprocess
from contextlib import suppress

from tests.servers import Process, Server, program
from tests.zwielicht import manual


class Nginx(Process):
    def __init__(self, folder):
        self._program = program("nginx", "/usr/sbin")
        super().__init__(folder)
        self.url = f"https://127.0.0.1:{self.port}"
        self.upstream = Server(self.folder / "upstream", ZWIELICHT_PUBLIC_URL=self.url)
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        name = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        command = [program("openssl"), *request.split(), *name.split()]
        subprocess.run(command, cwd=self.folder, capture_output=True, check=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def site(self):
        return (
            manual.block("nginx", "proxy_pass")
            .replace("listen 443", f"listen 127.0.0.1:{self.port}")
            .replace("/etc/letsencrypt/live/play.example.org", str(self.folder))
            .replace("/var/log/nginx", str(self.folder))
            .replace("http://127.0.0.1:8000", self.upstream.url)
        )

    def launch(self):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {self.folder};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f" http {{ access_log off; {paths} {self.site()} }}"
        )
        self._spawn(self._program, "-e", "stderr", "-p", self.folder, "-c", "nginx.conf")

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def signup_code(self):
        return re.search(rf"{self.url}/signup/([\w-]+)/", self.upstream.run("signup-link").stdout)[
            1
        ]
