"""Peak memory of six experts playing 300 turns on the largest world, beside a bare start-up."""

from tempfile import TemporaryDirectory

from processes import EMPIRE, LIBRARIES, measure


def main() -> None:
    players = [f"-pseat{number}:expert" for number in range(6)]
    with TemporaryDirectory() as folder:
        measure([*EMPIRE, "new", "--size", "200x150", "--seed", "memory", *players], folder)
        _, bare = measure(LIBRARIES, folder)
        print(f"importing the libraries: {bare:.0f} MB")
        for command in ("ai --turns 300", "audit"):
            _, peak = measure([*EMPIRE, *command.split()], folder)
            print(f"{command}: {peak:.0f} MB, {peak / bare:.1f} times that")


if __name__ == "__main__":
    main()
