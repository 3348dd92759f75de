"""Enough of GitHub Actions to run the manual's workflow. Its scripts run as they are written."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import mkdtemp

import yaml


def stand_in_wheel(folder):
    """It installs an `empire` that runs this one, so that no test compiles."""
    wheel = folder / "stand_in-1-py3-none-any.whl"
    script = zipfile.ZipInfo("stand_in-1.data/scripts/empire")
    script.external_attr = 0o100755 << 16
    with zipfile.ZipFile(wheel, "w") as files:
        files.writestr(script, f'#!/bin/sh\nexec "{sys.executable}" -m empire_cli "$@"\n')
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: stand-in\nVersion: 1\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
            "RECORD": "",
        }.items():
            files.writestr(f"stand_in-1.dist-info/{name}", text)
    return str(wheel)


class Runner:
    def __init__(self, text, origin):
        workflow = yaml.safe_load(text)
        assert workflow["defaults"]["run"]["shell"] == "bash"
        [self._steps] = (job["steps"] for job in workflow["jobs"].values())
        self._origin, self._folder = origin, Path(mkdtemp(dir=origin.parent))
        self._source = stand_in_wheel(self._folder)
        self._home, self._work = self._folder / "home", self._folder / "home/work"
        self._caches = {}
        self.installs = 0

    def run(self, commit="main"):
        """One run on a fresh machine, for an event at that commit. Gives its last script's end."""
        shutil.rmtree(self._home, ignore_errors=True)
        self._work.mkdir(parents=True)
        values = {"vars.EMPIRE_SOURCE": self._source}

        def filled(fields):
            return {
                key: re.sub(r"\$\{\{ (\S+) }}", lambda found: values[found[1]], text)
                for key, text in fields.items()
            }

        for step in self._steps:
            if "if" in step:
                name, value = re.fullmatch(r"(\S+) != '(\w+)'", step["if"]).groups()
                if values[name] == value:
                    continue
            if "run" in step:
                self.installs += "pip install" in step["run"]
                result = self._bash(step["run"], **filled(step.get("env", {})))
                if result.returncode:
                    break
            else:
                action = step["uses"].partition("@")[0]
                outputs = self._act(action, filled(step.get("with", {})), commit)
                values |= {f"steps.{step.get('id')}.outputs.{key}": outputs[key] for key in outputs}
        return result

    def _bash(self, script, **variables):
        variables |= {"HOME": str(self._home), "PIP_NO_INDEX": "1"}
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", f'python() {{ "{sys.executable}" "$@"; }}\n{script}'],
            cwd=self._work,
            env=os.environ | variables,
            capture_output=True,
            text=True,
        )

    def _act(self, action, inputs, commit):
        match action:
            case "actions/checkout":
                self._bash(
                    f"git clone -q --depth 1 '{self._origin.as_uri()}' . && "
                    f"git fetch -q --depth 1 origin {inputs.get('ref', commit)} && "
                    "git checkout -qB main FETCH_HEAD"
                ).check_returncode()
            case "actions/setup-python":
                return {"python-version": inputs["python-version"]}
            case "actions/cache/restore":
                if kept := self._caches.get((inputs["key"], inputs["path"])):
                    self._bash(f"cp -a '{kept}' {inputs['path']}").check_returncode()
                return {"cache-hit": "true" if kept else "", "cache-primary-key": inputs["key"]}
            case "actions/cache/save":
                kept = self._folder / f"cache-{len(self._caches)}"
                self._bash(f"cp -a {inputs['path']} '{kept}'").check_returncode()
                self._caches[inputs["key"], inputs["path"]] = kept
            case _:
                raise NotImplementedError(action)
        return {}
