"""Debian's Dovecot on loopback, in a folder of its own. Any user may log in."""

import grp
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import trustme
from imapclient import IMAPClient

PASSWORD = "only-for-the-tests"
_CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{home}/server.pem
ssl_key = <{home}/server.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
mail_location = maildir:{home}/mail/%u
mail_fsync = never
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


@dataclass
class Dovecot:
    port: int
    plain_port: int
    ca_file: Path

    def imap(self, user, **changes):
        """The settings for a user's mailbox."""
        server = {"host": "127.0.0.1", "port": self.port, "ca_file": self.ca_file}
        return server | {"user": user, "password": PASSWORD, "poll_seconds": 0.05} | changes

    def client(self, user):
        tls = ssl.create_default_context(cafile=self.ca_file)
        client = IMAPClient("127.0.0.1", self.port, ssl_context=tls, timeout=30)
        client.login(user, PASSWORD)
        return client

    def deliver(self, user, *mails, folder="INBOX", **options):
        with self.client(user) as client:
            for mail in mails:
                client.append(folder, mail, **options)


@contextmanager
def dovecot():
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "These tests need Dovecot 2.3: apt-get install dovecot-imapd"
    # It reads no mail as root, and pytest's own folders are closed to other users.
    user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
    with tempfile.TemporaryDirectory(prefix="dovecot") as folder:
        home, authority = Path(folder), trustme.CA()
        os.chown(home, user.pw_uid, user.pw_gid)
        authority.cert_pem.write_to_path(home / "ca.pem")
        certificate = authority.issue_cert("127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(home / "server.pem")
        with (
            socket.create_server(("127.0.0.1", 0)) as a,
            socket.create_server(("127.0.0.1", 0)) as b,
        ):
            server = Dovecot(a.getsockname()[1], b.getsockname()[1], home / "ca.pem")
        names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
        config = home / "dovecot.conf"
        config.write_text(_CONFIG.format(home=home, password=PASSWORD, **names, **vars(server)))
        with subprocess.Popen([program, "-F", "-c", config]) as process:
            try:
                _wait_for(server, process)
                yield server
            finally:
                process.terminate()


def _wait_for(server, process):
    while True:
        try:
            return server.client("probe").logout()
        except ConnectionRefusedError:
            assert process.poll() is None, "Dovecot did not start."
            time.sleep(0.02)
