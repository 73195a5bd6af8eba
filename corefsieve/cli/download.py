"""The `download` command."""


def command() -> None:
    """Fetch the default parser model ahead of time, and print its folder."""
    from corefsieve.syntax.models import default_model

    print(default_model())
