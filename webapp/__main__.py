"""`python -m webapp` is the codebreaker command."""

from webapp.cli import main

if __name__ == "__main__":
    main(prog_name="codebreaker")
