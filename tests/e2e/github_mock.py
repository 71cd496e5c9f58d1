"""The calls of GitHub's REST API that the daemon makes, with their limits and their errors."""

import json
import re
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

TOKEN = "ghp_" + "s3cret" * 6
BOT, PERSON = {"id": 71, "login": "frames-bot"}, {"id": 72, "login": "artist"}
REPOSITORY = 4004
NOT_FOUND = 404, {"message": "Not Found"}


class Call(NamedTuple):
    method: str
    path: str
    time: float


def invalid(message):
    return 422, {"message": "Validation Failed", "errors": [{"code": "custom", "message": message}]}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        github = self.server
        github.calls.append(Call(self.command, self.path, time.time()))
        reply = github.intercept(self.command, self.path) or github.answer(
            self.command, self.path, self.headers, json.loads(sent or "{}")
        )
        if github.loses_reply(self.command, self.path):
            self.close_connection = True
            return
        code, body, headers = (*reply, {})[:3]
        data = json.dumps(body).encode()
        self.send_response(code)
        for name, value in (headers | {"Content-Length": len(data)}).items():
            self.send_header(name.lower(), value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = answer

    def log_message(self, *_):
        pass


class GitHub(ThreadingHTTPServer):
    """Has one repository, studio/game. A test may replace `intercept` and `loses_reply`."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*tls)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = self.link_url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        self.calls, self.pulls, self.comments = [], [], []
        # By commit, the oldest first.
        self.statuses = {letter * 40: [] for letter in "abc"}
        self.intercept = self.loses_reply = lambda method, path: None
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def open_pull(self, branch, commit, repository=REPOSITORY):
        """`repository` is None if the fork was deleted."""
        number = len(self.pulls) + 1
        head = {"ref": branch, "sha": commit, "repo": repository and {"id": repository}}
        base = {"ref": "main", "repo": {"id": REPOSITORY}}
        self.pulls.append(
            {"id": 900 + number, "number": number, "state": "open", "head": head, "base": base}
        )
        return self.pulls[-1]

    def add_comment(self, number, user, body):
        # Real ones have passed 32 bits.
        comment = {"id": 2**32 + len(self.comments), "issue": number, "user": user, "body": body}
        self.comments.append(comment)
        return comment

    def answer(self, method, target, headers, sent):
        if not headers["User-Agent"]:
            return 403, {"message": "Please make sure your request has a User-Agent header"}
        if headers["Authorization"] not in (f"Bearer {TOKEN}", f"token {TOKEN}"):
            return 401, {"message": "Bad credentials"}
        url = urlsplit(target)
        query = dict(parse_qsl(url.query))
        path = re.sub(rf"^/(repos/studio/game|repositories/{REPOSITORY})/", "", url.path)
        if len(sent.get("body", "")) > 65536:
            return invalid("Body is too long (maximum is 65536 characters)")
        match method, *path.split("/"):
            case "GET", "", "user":
                return 200, BOT
            case "POST", "statuses", commit:
                return self.add_status(commit, sent)
            case "GET", "pulls":
                state = query.get("state", "open")
                return self.page(
                    path, query, [p for p in self.pulls if state in (p["state"], "all")]
                )
            case "GET", "pulls", number if 0 < int(number) <= len(self.pulls):
                return 200, self.pulls[int(number) - 1]
            case "GET", "issues", number, "comments":
                return self.page(
                    path, query, [c for c in self.comments if c["issue"] == int(number)]
                )
            case "POST", "issues", number, "comments":
                return 201, self.add_comment(int(number), BOT, sent["body"])
            # With write access, a token may edit anyone's.
            case "PATCH", "issues", "comments", wanted:
                for comment in self.comments:
                    if comment["id"] == int(wanted):
                        comment["body"] = sent["body"]
                        return 200, comment
        return NOT_FOUND

    def add_status(self, commit, status):
        if commit not in self.statuses:
            return 422, {"message": f"No commit found for SHA: {commit}"}
        if status.get("state") not in ("error", "failure", "pending", "success"):
            return invalid("state is not included in the list")
        if len(status.get("description", "")) > 140:
            return invalid("description is too long (maximum is 140 characters)")
        if not re.match("https?://", status.get("target_url", "https://")):
            return invalid("target_url must use http(s) scheme")
        if sum(each["context"] == status["context"] for each in self.statuses[commit]) >= 1000:
            return invalid("This SHA and context has reached the maximum number of statuses.")
        self.statuses[commit].append(status)
        return 201, status

    def page(self, path, query, items):
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        last = -(-len(items) // size)
        pages = {"prev": page - 1, "first": 1} if page > 1 else {}
        pages |= {"next": page + 1, "last": last} if page < last else {}
        link = ", ".join(
            f'<{self.link_url}/repositories/{REPOSITORY}/{path}?per_page={size}&page={n}>; rel="{rel}"'
            for rel, n in pages.items()
        )
        return 200, items[(page - 1) * size : page * size], {"Link": link} if link else {}
