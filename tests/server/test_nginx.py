"""The configuration in docs/hosting.md, run by a real nginx on loopback."""

import json
import re
import socket
import ssl
import subprocess

import httpx
import pytest
from websockets.sync.client import connect

from tests.programs import ROOT, need_program
from tests.server.live import eventually
from tests.server.people import Socket, accepted
from tests.server.postgres import free_port
from tests.server.threaded import Cluster

_SURROUNDINGS = """
daemon off; master_process off; pid pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    {}
}}
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def front(tmp_path):
    """The site's address, and a TLS context that trusts it."""
    nginx, port = need_program("nginx", "/usr/sbin/nginx"), free_port()
    certify = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run([need_program("openssl"), *certify.split()], cwd=tmp_path, check=True)
    guide = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    with Cluster(f"sqlite:///{tmp_path}/games.db") as cluster:
        site = re.search(r"```nginx\n(.*?)```", guide, re.S)[1]
        site = site.replace("127.0.0.1:8000", f"127.0.0.1:{cluster.a.port}")
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
        site = site.replace("/etc/ssl/example.org", str(tmp_path))
        (tmp_path / "nginx.conf").write_text(_SURROUNDINGS.format(site))
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                eventually(lambda: is_listening(port))
                trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
                yield f"https://127.0.0.1:{port}", trust
            finally:
                proxy.kill()


def test_the_site_works_with_tls_under_a_path(front):
    origin, trust = front
    with httpx.Client(base_url=origin, verify=trust, trust_env=False) as http:
        page = http.get("/games", follow_redirects=True)
        files = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^":]+)"', page.text)
        assert files
        assert all(http.get(page.url.join(file)).is_success for file in files)
        assert http.get("/games/metrics").status_code == 404

        host = accepted(http.post("/games/api/rooms", json={}))
        guest = accepted(http.post("/games/api/join", json={"code": host["code"]}))
        room = f"/games/api/rooms/{host['room']}"
        address = f"{origin.replace('https', 'wss')}{room}/socket"
        with connect(address, ssl=trust, origin=origin, proxy=None) as connection:
            connection.send(json.dumps({"secret": guest["secret"]}))
            move = {"id": "m", "type": "move", "version": 0, "move": "4"}
            bearer = {"Authorization": f"Bearer {host['secret']}"}
            accepted(http.post(f"{room}/commands", json=move, headers=bearer))
            assert Socket(connection).until(lambda seen: seen["moves"])["moves"] == ["4"]
