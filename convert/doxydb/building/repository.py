"""Read the tags and the files of a git repository."""

from collections.abc import Sequence
from pathlib import Path

from doxydb.building.programs import ProgramError, run
from doxydb.core.errors import DoxydbError
from doxydb.core.releases import is_final, numbered, version_key

# Or else git might run a hook, or write a part of the temporary index into the repository.
_READ_ONLY = ("core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false")
_DEEPEN = "run `git fetch --unshallow --tags`, or check out with fetch-depth: 0 or GIT_DEPTH: 0"


class Repository:
    def __init__(self, inside: Path) -> None:
        try:
            self.root = Path(
                run("git", "rev-parse", "--show-toplevel", cwd=inside).rstrip("\n")
            ).resolve()
        except ProgramError as error:
            raise DoxydbError(
                f"{inside} is in no git repository that can be read: {error}; run this in a clone, "
                "or compare two sites with `doxydb diff`"
            ) from None

    def last_release(self, besides: str | None) -> str:
        """Return the newest final release's tag among HEAD and its ancestors."""
        self.commit("HEAD")
        tags = filter(is_final, self._git("tag", "--merged", "HEAD").splitlines())
        others = [tag for tag in tags if not besides or numbered(tag) != numbered(besides)]
        if others:
            return max(others, key=version_key)
        if self._is_shallow():
            raise DoxydbError(f"this clone is shallow, and has no release's tag; {_DEEPEN}")
        raise DoxydbError(
            "no tag of an earlier release, such as v1.2.0, is among the ancestors of HEAD; "
            "run `git fetch --tags`, or name a revision with --against"
        )

    def commit(self, revision: str) -> str:
        try:
            arguments = "--verify", "--end-of-options", f"{revision}^{{commit}}"
            return self._git("rev-parse", *arguments).strip()
        except ProgramError:
            remedy = _DEEPEN if self._is_shallow() else "name a tag, a branch or a commit"
            raise DoxydbError(f"the repository has no revision {revision}; {remedy}") from None

    def own_files(self, paths: Sequence[str]) -> list[str]:
        """Return the files of the working tree under some paths that git tracks, or would."""
        which = "--cached", "--others", "--exclude-standard"
        return self._git("ls-files", "-z", *which, "--", *paths).split("\0")[:-1]

    def text(self, commit: str, path: str) -> str | None:
        try:
            return self._git("cat-file", "blob", f"{commit}:{path}")
        except ProgramError:
            return None

    def export(self, commit: str, paths: Sequence[str], target: Path) -> None:
        """Write a commit's files under some paths into a folder.

        `git archive` would leave out those with the attribute export-ignore.
        """
        index = {"GIT_INDEX_FILE": f"{target}.index"}
        self._git("read-tree", commit, env=index)
        files = self._git("ls-files", "-z", "--", *paths, env=index)
        options = "--force", "-z", f"--prefix={target}/", "--stdin"
        self._git("checkout-index", *options, stdin=files, env=index)

    def _is_shallow(self) -> bool:
        return self._git("rev-parse", "--is-shallow-repository").strip() == "true"

    def _git(self, *arguments: str, stdin: str = "", env: dict[str, str] | None = None) -> str:
        settings = [word for setting in _READ_ONLY for word in ("-c", setting)]
        plain = "--literal-pathspecs", "--no-optional-locks", "-c", "column.ui=never"
        return run("git", *plain, *settings, *arguments, cwd=self.root, stdin=stdin, env=env)
