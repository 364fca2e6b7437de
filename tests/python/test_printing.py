"""`print!` in cells that fail, crash or are interrupted, on a kernel with no `:dep` yet."""

import os
import tempfile
import unittest
from collections import defaultdict
from typing import Any

from boardwork.notebook.kernel import COLOURS
from jupyter_client.manager import start_new_kernel

CUT = "The rest isn't shown"


class Printing(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.manager, cls.client = start_new_kernel(kernel_name="rust", startup_timeout=300)
        cls.addClassCleanup(cls.manager.shutdown_kernel)
        cls.addClassCleanup(cls.client.stop_channels)

    def run_cell(self, source: str, interrupt_at: str | None = None) -> dict[str, str]:
        """What the cell sent to "stdout" and "stderr", and any "error"."""
        sent: dict[str, str] = defaultdict(str)

        def receive(message: dict[str, Any]) -> None:
            content = message["content"]
            if message["msg_type"] == "stream":
                sent[content["name"]] += content["text"]
                if interrupt_at and interrupt_at in content["text"]:
                    self.manager.interrupt_kernel()
            elif message["msg_type"] == "error":
                sent["error"] += COLOURS.sub("", "\n".join(content["traceback"]))

        self.client.execute_interactive(source, output_hook=receive, timeout=120)
        return sent

    def assert_still_prints(self) -> None:
        self.assertEqual(self.run_cell('print!("a"); print!("b");')["stdout"], "ab\n")

    def test_a_panic_keeps_the_text_and_its_own_message(self) -> None:
        # The kernel doesn't wait for stderr, so the cell waits as it unwinds.
        self.run_cell(
            """struct Wait;
            impl Drop for Wait {
                fn drop(&mut self) { std::thread::sleep(std::time::Duration::from_secs(3)) }
            }"""
        )
        sent = self.run_cell(
            '{ let _wait = Wait; print!("so far"); for n in 0..99_999 { dbg!(n); } panic!("oh"); };'
        )
        self.assertEqual(sent["stdout"], "so far\n")
        self.assertEqual(sent["stderr"].count("] n = "), 1_000)
        self.assertRegex(sent["stderr"], f"(?s){CUT}.*panicked.*oh")
        self.assert_still_prints()

    def test_a_failed_question_mark_keeps_the_text(self) -> None:
        sent = self.run_cell('print!("so far"); let n: u8 = "x".parse()?;')
        self.assertEqual(sent["stdout"], "so far\n")
        self.assert_still_prints()

    def test_a_crash_leaves_printing_working(self) -> None:
        self.assert_still_prints()
        self.assertIn("crashed", self.run_cell("std::process::abort();")["error"])
        self.assert_still_prints()

    def test_an_endless_flood_can_be_interrupted(self) -> None:
        sent = self.run_cell('loop { print!("again"); println!(); };', interrupt_at=CUT)
        self.assertEqual(sent["stdout"].count("again"), 1_000)
        self.assertIn("was stopped", sent["error"])
        self.assert_still_prints()

    def test_a_mistake_is_shown_at_its_line(self) -> None:
        mistakes = {
            'println!("{} {}", 1);': "2 positional arguments",
            'println!("{}", vec![1]);': "doesn't implement",
            'print!("{missing}");': "cannot find value",
            "println!(1);": "must be a string literal",
            'fn f() -> u32 { println!("1") }': "mismatched types",
        }
        for line, complaint in mistakes.items():
            error = self.run_cell(f"let fine: u8 = 1;\n{line}")["error"]
            self.assertIn(complaint, error)
            # A function's lines count from its own first line.
            self.assertIn(f"{1 if line.startswith('fn') else 2} | {line}", error)
            self.assertNotIn("boardwork_printing", error)

    def test_a_checkers_process_prints_everything(self) -> None:
        sent = self.run_cell(
            """unsafe { std::env::set_var("BOARDWORK_OUTPUT_IS_RELAYED", "1") };
            for _ in 0..1_001 { println!("line"); }
            unsafe { std::env::remove_var("BOARDWORK_OUTPUT_IS_RELAYED") };
            std::thread::sleep(std::time::Duration::from_secs(1));"""
        )
        self.assertEqual(sent["stdout"], "line\n" * 1_001)

    @unittest.skipIf(os.name == "nt", "only Unix forks")
    def test_an_interrupt_does_not_wait_for_a_forked_checker(self) -> None:
        # Like a checker, the child lets go of the standard streams. It lives as long as the file.
        with tempfile.NamedTemporaryFile() as file:
            sent = self.run_cell(
                f"""{{
                    unsafe extern "C" {{ safe fn fork() -> i32; fn close(fd: i32); fn _exit(code: i32); }}
                    let pause = || std::thread::sleep(std::time::Duration::from_millis(50));
                    print!("for");
                    if fork() == 0 {{
                        unsafe {{ close(1); close(2) }}
                        while std::path::Path::new(r"{file.name}").exists() {{ pause() }}
                        unsafe {{ _exit(0) }}
                    }}
                    println!("ked");
                    loop {{ pause() }}
                }};""",
                interrupt_at="forked",
            )
        self.assertIn("was stopped", sent["error"])
