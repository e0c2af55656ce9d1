"""The `chapsum` program, and `python -m chapsum`, the form that `accelerate launch -m` runs."""

from chapsum.io.failures import reporting_failures


def main() -> None:
    """Import the commands late, so that even a Ctrl-C at once is answered with one line."""
    with reporting_failures():
        from chapsum import cli
    cli.main()


if __name__ == "__main__":
    main()
