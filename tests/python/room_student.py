"""A student of `room.py`, who does through the hub what a browser would."""

import asyncio
import json
import uuid

import nbformat
import requests
from boardwork.notebook.kernel import tidy
from room_server import Server, wait_until
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect


class Student:
    def __init__(self, server: Server, name: str) -> None:
        self.server, self.name = server, name
        self.url = f"{server.url}/user/{name}"
        self.copy = server.home(name) / "boardwork"

    def submit_login(self, address: str, password: str | None = None) -> requests.Response:
        """Opens the address in a new session, and fills in the login page that it leads to."""
        self.session = requests.Session()
        self.session.trust_env, self.session.verify = False, self.server.certificate
        start = f"{self.server.url}/{address}"
        wait_until(lambda: self.session.get(start).ok, "the hub has no login page")
        page = self.session.get(start).url
        form = {
            "username": self.name,
            "password": password or self.server.passwords[self.name],
            "_xsrf": self.session.cookies.get("_xsrf", path="/hub/"),
        }
        return self.session.post(page, data=form, allow_redirects=False)

    def log_in(self, password: str | None = None) -> int:
        return self.submit_login("hub/login", password).status_code

    def log_in_at(self, address: str) -> str:
        """Returns the address to which the hub then sends the student."""
        return self.submit_login(address).headers["Location"]

    def log_out(self) -> None:
        self.session.get(f"{self.server.url}/hub/logout")

    def ask_for_server(self) -> None:
        assert self.log_in() == 302, f"{self.name} was refused"
        self.session.get(f"{self.server.url}/hub/spawn", allow_redirects=False)

    def arrive(self) -> str:
        """Returns the page that opens."""
        self.ask_for_server()

        def page() -> str:
            return self.session.get(f"{self.url}/").url

        wait_until(lambda: page().startswith(f"{self.url}/lab"), f"{self.name} has no server", 300)
        token = self.session.cookies.get("_xsrf", path=f"/user/{self.name}/")
        self.session.headers["X-XSRFToken"] = token
        return page().removeprefix(self.url)

    def read(self, file: str):
        reply = self.session.get(f"{self.url}/api/contents/{file}")
        reply.raise_for_status()
        return reply.json()["content"]

    def save(self, file: str, notebook) -> None:
        model = {"type": "notebook", "content": notebook}
        self.session.put(f"{self.url}/api/contents/{file}", json=model).raise_for_status()

    def kernels(self) -> list:
        return [p for p in self.server.processes(self.name) if p.name() == "evcxr_jupyter"]

    async def connect(self):
        """Starts a kernel, and returns the socket to it."""
        api = f"{self.url}/api/kernels"
        kernel = (await asyncio.to_thread(self.session.post, api, json={"name": "rust"})).json()
        channel = f"{api}/{kernel['id']}/channels"
        headers = self.session.prepare_request(requests.Request("GET", channel)).headers
        request = HTTPRequest(
            channel.replace("http", "ws", 1),
            headers={key: headers[key] for key in ("Cookie", "X-XSRFToken")},
            ca_certs=self.server.certificate,
            request_timeout=600,
        )
        return await websocket_connect(request)

    async def run(self, file: str):
        """Runs their own copy, and returns it with its outputs. The kernel is left running."""
        notebook = nbformat.from_dict(await asyncio.to_thread(self.read, file))
        socket = await self.connect()
        code = (cell for cell in notebook.cells if cell.cell_type == "code")
        for count, cell in enumerate(code, start=1):
            cell.update(outputs=await execute(socket, cell.source), execution_count=count)
            tidy(cell, count)
        socket.close()
        return notebook

    def usage(self) -> tuple[float, float]:
        """Megabytes, with shared pages split among their users, and processor seconds."""
        mine = self.server.processes(self.name)
        memory = sum(process.memory_full_info().pss for process in mine) / 1e6
        return memory, sum(sum(process.cpu_times()[:4]) for process in mine)


async def execute(socket, source: str) -> list:
    name = uuid.uuid4().hex
    request = {
        "header": {"msg_id": name, "msg_type": "execute_request", "session": "", "version": "5.3"},
        "parent_header": {},
        "metadata": {},
        "content": {"code": source, "silent": False},
        "channel": "shell",
    }
    socket.write_message(json.dumps(request))
    outputs = []
    while True:
        message = json.loads(await asyncio.wait_for(socket.read_message(), 600))
        if message["parent_header"].get("msg_id") != name:
            continue
        if message["header"]["msg_type"] in ("stream", "execute_result", "error"):
            outputs.append(nbformat.v4.output_from_msg(message))
        if message["content"].get("execution_state") == "idle":
            return outputs
