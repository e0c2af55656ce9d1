"""`python -m chapsum`, the form that `accelerate launch -m` runs."""

from chapsum.cli import main

if __name__ == "__main__":
    main()
